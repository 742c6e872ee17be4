#pragma once

#include <map>
#include <tropism/core/detail/marks.hpp>
#include <tropism/io/detail/pictures/survey.hpp>
#include <tropism/io/detail/player/bits.hpp>
#include <tropism/io/detail/player/census.hpp>
#include <tropism/random/detail/mix.hpp>

namespace tropism::detail::player {

/// What a player needs to know besides the tracks.
struct Reel {
  std::vector<std::uint64_t> steps;  ///< of each frame
  Census census;
  std::vector<Curve> curves;
  std::vector<Layout> layouts;
  std::vector<std::string> kinds;
  Space space;
  Box3 bounds = empty_box();
  Vec3 anchor = Vec3::Zero();  ///< the first point seen, so that floats serve far from the origin
};

/// Equal for equal figures with equal fields; 0 if only reading them can tell. A member's fields
/// go with its first figure alone.
inline std::uint64_t fingerprint_of(const Figure& figure, const FigureOrigin& origin,
                                    bool is_first) {
  const bool has_fields = is_first && origin.values != nullptr;
  if (figure.form == Form::image || (has_fields && origin.digest == nullptr)) return 0;
  std::uint64_t bits = has_fields ? (*origin.digest)() : 0;
  const auto add = [&bits](auto word) {
    bits = mix(bits + golden_gamma + std::bit_cast<std::uint64_t>(word));
  };
  add(std::uint64_t{figure.style.colour.packed()} << 32 | origin.kind << 16 |
      static_cast<unsigned>(figure.dimension) << 8 | code_of(figure));
  add(static_cast<double>(figure.style.weight));
  add(figure.radius);
  if (figure.form == Form::tube) add(figure.end_radius);
  for (const std::uint64_t end : figure.loop_ends) add(end);
  for (const Vec3& point : figure.points)
    for (int axis = 0; axis < figure.dimension; ++axis) add(point[axis]);
  return bits;
}

/// Turns figures into tracks of one row, and keeps a Reel's layouts, kinds and bounds.
class FigureReader {
 public:
  /// Whether the figure is the first of its member, or of its maker's step.
  bool is_first() const { return place_ == 0; }
  /// How many came before it.
  std::uint64_t place() const { return place_; }
  void start_scene() { has_read_ = false; }

  /// Call for every figure, before any read() of it.
  void advance(const FigureOrigin& origin) {
    const bool goes_on = has_read_ && origin.key == last_.key && origin.step == last_.step &&
                         origin.is_mark == last_.is_mark;
    place_ = goes_on ? place_ + 1 : 0;
    has_read_ = true;
    last_ = origin;
  }

  const Track& read(Reel& reel, const Scene& scene, const Figure& figure,
                    const FigureOrigin& origin) {
    if (reel.layouts.empty()) reel.anchor = figure.points[0];
    enclose(reel.bounds, figure);

    row_.key = origin.key;
    row_.words.clear();
    row_.blobs.clear();
    columns_.clear();
    names_.clear();
    add_geometry(figure, reel.anchor);
    if (origin.values != nullptr && is_first())
      (*origin.values)([this](std::string_view name, const FieldValue& value) {
        names_.append(name.substr(0, name.find('\0'))) += '\0';
        add_value(value);
      });
    row_.layout = find_layout(reel, scene, figure, origin);
    return row_;
  }

 private:
  void add(char letter, std::uint32_t word) {
    columns_ += letter;
    row_.words.push_back(word);
  }

  void add_float(char letter, double number) {
    add(letter, std::bit_cast<std::uint32_t>(static_cast<float>(number)));
  }

  void add_blob(char letter, std::string blob) {
    add(letter, static_cast<std::uint32_t>(row_.blobs.size()));
    row_.blobs.push_back(std::move(blob));
  }

  void add_geometry(const Figure& figure, const Vec3& anchor) {
    add(column::integer, 0);
    add(column::colour, figure.style.colour.packed());
    add_float(column::real, static_cast<double>(figure.style.weight));
    for (std::size_t i = 0; i < figure.points.size(); ++i) {
      const bool is_direction = figure.form == Form::arrow && i == 1;
      for (int axis = 0; axis < figure.dimension; ++axis)
        add_float(column::length, figure.points[i][axis] - (is_direction ? 0 : anchor[axis]));
    }
    if (radius_count(figure.form) > 0) add_float(column::length, std::abs(figure.radius));
    if (radius_count(figure.form) > 1) add_float(column::length, std::abs(figure.end_radius));
    if (figure.form == Form::image) add_blob(column::image, packed_image(*figure.image));
  }

  /// A whole number that needs more than a word, such as a handle's key, becomes text.
  void add_value(const FieldValue& value) {
    const bool is_signed = value.type == FieldValue::Type::integer;
    if (value.type == FieldValue::Type::real || value.type == FieldValue::Type::single) {
      add_float(column::real, value.real);
    } else if (value.type == FieldValue::Type::text) {
      add_blob(column::text, std::string(value.text));
    } else if (value.bits >> 31 == 0 || (is_signed && ~value.bits >> 31 == 0)) {
      add(column::integer, static_cast<std::uint32_t>(value.bits));
    } else {
      add_blob(column::text,
               join({is_signed ? Piece(static_cast<std::int64_t>(value.bits)) : value.bits}));
    }
  }

  std::uint32_t find_layout(Reel& reel, const Scene& scene, const Figure& figure,
                            const FigureOrigin& origin) {
    const char head[] = {static_cast<char>(origin.kind), static_cast<char>(origin.kind >> 8),
                         static_cast<char>(code_of(figure)), static_cast<char>(figure.dimension),
                         static_cast<char>(origin.is_mark)};
    signature_.assign(head, sizeof head).append(columns_).append(1, '\0').append(names_);
    for (const std::uint32_t end : figure.loop_ends) signature_ += join({",", end});
    if (signature_ == last_signature_) return row_.layout;
    last_signature_ = signature_;
    const auto [entry, is_new] =
        known_.try_emplace(signature_, static_cast<std::uint32_t>(reel.layouts.size()));
    if (!is_new) return entry->second;

    std::vector<std::string> fields;
    for (std::size_t at = 0; at < names_.size(); at += fields.back().size() + 1)
      fields.emplace_back(&names_[at]);
    const std::vector<KindCount>& counts = scene.kind_counts();
    reel.layouts.push_back({origin.kind,
                            figure.form,
                            figure.dimension,
                            origin.is_mark,
                            figure.points.size(),
                            columns_,
                            std::move(fields),
                            figure.style.is_filled,
                            figure.is_of_solid,
                            {figure.loop_ends.begin(), figure.loop_ends.end()},
                            origin.kind < counts.size() && !counts[origin.kind].is_agent});
    distinct_kind_name(reel.kinds, scene, origin.kind);
    return entry->second;
  }

  Track row_;
  std::string columns_, names_, signature_, last_signature_;
  std::map<std::string, std::uint32_t> known_;
  FigureOrigin last_;
  bool has_read_ = false;
  std::uint64_t place_ = 0;
};

}  // namespace tropism::detail::player
