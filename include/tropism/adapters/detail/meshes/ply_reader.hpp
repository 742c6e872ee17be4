#pragma once

#include <tropism/adapters/detail/meshes/draft.hpp>
#include <tropism/adapters/detail/meshes/stream.hpp>

namespace tropism::detail {

/// The header lists elements, and the properties that each item of them has, in text or binary.
class PlyReader {
 public:
  PlyReader(MeshStream& stream, MeshDraft& draft) : stream_(stream), draft_(draft) {}

  void read() {
    read_header();
    for (const Element& element : elements_) {
      element_ = &element;
      if (element.count == 0 || element.properties.empty()) continue;
      if (element.name != "vertex" && element.name != "face" && element.name != "material" &&
          element.name != "camera")
        draft_.remarks.note_loss({"passed over its element ", quoted_text(element.name)});
      for (item_ = 0; item_ < element.count; ++item_) read_item(element);
    }
    if (order_ ? stream_.drain() > 2 : next_filled_line())
      draft_.remarks.note_loss({"passed over what follows the items that its header counts"});
  }

 private:
  struct Type {
    std::string_view name, other_name;
    std::size_t size;
    double (*decode)(const char*, std::endian);
  };
  enum class Role { x, y, z, corners, none };
  struct Property {
    const Type *type, *count_type;  ///< only a list has a count
    Role role;
  };
  struct Element {
    std::string name;
    std::uint64_t count;
    std::vector<Property> properties = {};
  };

  template <class Number>
  static constexpr Type type(std::string_view name, std::string_view other_name) {
    return {name, other_name, sizeof(Number), [](const char* bytes, std::endian order) {
              return static_cast<double>(number_in_bytes<Number>(bytes, order));
            }};
  }

  const Type* type_named(std::string_view name) const {
    static const Type types[] = {
        type<std::int8_t>("char", "int8"),    type<std::uint8_t>("uchar", "uint8"),
        type<std::int16_t>("short", "int16"), type<std::uint16_t>("ushort", "uint16"),
        type<std::int32_t>("int", "int32"),   type<std::uint32_t>("uint", "uint32"),
        type<float>("float", "float32"),      type<double>("double", "float64")};
    for (const Type& each : types)
      if (name == each.name || name == each.other_name) return &each;
    stream_.refuse({quoted_text(name), " is not a type of PLY's"});
  }

  bool next_filled_line() {
    while (stream_.next_line(line_))
      if (!TextCursor{line_}.trim().at_end()) return true;
    return false;
  }

  void read_header() {
    if (!next_filled_line() || in_lower_case(take_mesh_word(line_)) != "ply")
      draft_.remarks.refuse({"it does not start with 'ply'"});
    for (;;) {
      if (!next_filled_line()) stream_.refuse({"it ends with no 'end_header'"});
      if (stream_.line() > 100'000) stream_.refuse({"the header is past the limit on size"});
      const std::string_view keyword = take_mesh_word(line_);
      if (keyword == "end_header") break;
      if (keyword == "comment" || keyword == "obj_info") {
        draft_.read_comment(line_);
      } else if (keyword == "format") {
        read_format(take_mesh_word(line_));
      } else if (keyword == "element") {
        read_element();
      } else if (keyword == "property" && !elements_.empty()) {
        read_property(elements_.back());
      } else if (has_format_ && elements_.empty() && keyword != "property") {
        stray_.add(stream_.line());  // Some programs forget the word "comment".
      } else {
        stream_.refuse({quoted_text(keyword), " has no place in the header"});
      }
    }
    if (!has_format_) stream_.refuse({"the header gives no format"});
    if (stray_) draft_.remarks.note({"passed over ", stray_.of("unknown line")});
    for (const Element& element : elements_) check_roles(element);
  }

  void read_format(std::string_view name) {
    has_format_ = true;
    if (name == "binary_little_endian") order_ = std::endian::little;
    if (name == "binary_big_endian") order_ = std::endian::big;
    if (name != "ascii" && !order_)
      stream_.refuse({quoted_text(name), " is not a format of PLY's"});
  }

  void read_element() {
    const std::string name(take_mesh_word(line_));
    TextCursor rest{line_};
    const std::optional<std::int64_t> count = rest.trim().natural();
    if (!count || !rest.at_end()) stream_.refuse({"an element needs a name and a count"});
    elements_.push_back({name, static_cast<std::uint64_t>(*count)});
    if (name == "vertex") draft_.expect(elements_.back().count, 0);
    if (name == "face") draft_.expect(0, elements_.back().count);
  }

  void read_property(Element& element) {
    std::string_view word = take_mesh_word(line_);
    const Type* count_type = nullptr;
    if (word == "list") {
      count_type = type_named(take_mesh_word(line_));
      word = take_mesh_word(line_);
    }
    Property property{type_named(word), count_type, Role::none};
    const std::string name = in_lower_case(take_mesh_word(line_));
    if (element.name == "vertex" && count_type == nullptr &&
        (name == "x" || name == "y" || name == "z")) {
      property.role = static_cast<Role>(name[0] - 'x');
      draft_.has_floats = property.type->name == "float";
    }
    if (element.name == "face" && count_type != nullptr &&
        (name == "vertex_indices" || name == "vertex_index"))
      property.role = Role::corners;
    element.properties.push_back(property);
  }

  void check_roles(const Element& element) const {
    const auto has_one = [&](Role role) {
      return 1 == std::count_if(element.properties.begin(), element.properties.end(),
                                [&](const Property& each) { return each.role == role; });
    };
    if (element.name == "vertex" && !(has_one(Role::x) && has_one(Role::y) && has_one(Role::z)))
      stream_.refuse({"the header must give a vertex one each of x, y and z"});
    if (element.name == "face" && element.count != 0 && !has_one(Role::corners))
      stream_.refuse({"the header must give a face one list of vertex_indices"});
  }

  void read_item(const Element& element) {
    if (!order_ && !next_filled_line()) refuse({"is missing: the file is cut short"});
    Vec3 place = Vec3::Zero();
    corners_.clear();
    for (const Property& property : element.properties) {
      const double count = property.count_type != nullptr ? number(*property.count_type) : 1;
      if (!is_index_below(count, 1e9)) refuse({"has a list of length ", count});
      for (auto left = static_cast<std::size_t>(count); left != 0; --left) {
        const double value = number(*property.type);
        if (property.role < Role::corners) place[static_cast<int>(property.role)] = value;
        if (property.role != Role::corners) continue;
        if (!is_index_below(value, static_cast<double>(vertices_.size())))
          refuse({"uses vertex ", value, ", but ", vertices_.size(), " come before it"});
        corners_.push_back(vertices_[static_cast<std::size_t>(value)]);
      }
    }
    if (!order_ && !take_mesh_word(line_).empty())
      refuse({"has more numbers than its header lists"});
    if (element.name == "vertex") {
      if (!place.allFinite()) refuse({"has a coordinate that is not finite"});
      vertices_.push_back(draft_.add_vertex(place));
    } else if (element.name == "face") {
      if (corners_.size() < 3) refuse({"needs three corners, not ", corners_.size()});
      draft_.add_face(corners_, order_ ? 0 : stream_.line());
    }
  }

  static bool is_index_below(double value, double end) {
    return value >= 0 && value < end &&
           value == static_cast<double>(static_cast<std::int64_t>(value));
  }

  double number(const Type& type) {
    if (order_) {
      const std::string_view bytes = stream_.take(type.size);
      if (bytes.size() < type.size) refuse({"is missing: the file is cut short"});
      return type.decode(bytes.data(), *order_);
    }
    const std::string_view word = take_mesh_word(line_);
    if (const std::optional<double> value = real_in_mesh_word(word)) return *value;
    if (word.empty()) refuse({"has fewer numbers than its header lists"});
    refuse({"has ", quoted_text(word), ", which is not a number"});
  }

  [[noreturn]] void refuse(std::initializer_list<Piece> cause) const {
    draft_.remarks.refuse({order_ ? "" : join({"line ", stream_.line(), ": "}),
                           quoted_text(element_->name), " ", item_ + 1, " of ", element_->count,
                           " ", join(cause)});
  }

  MeshStream& stream_;
  MeshDraft& draft_;
  std::optional<std::endian> order_;  ///< none for text
  bool has_format_ = false;
  LineTally stray_;
  std::vector<Element> elements_;
  const Element* element_ = nullptr;
  std::uint64_t item_ = 0;
  std::string_view line_;
  std::vector<std::uint32_t> vertices_;  ///< the draft's index for each of the file's
  std::vector<std::uint32_t> corners_;
};

}  // namespace tropism::detail
