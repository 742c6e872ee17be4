#pragma once

#include <tropism/adapters/detail/meshes/draft.hpp>
#include <tropism/adapters/detail/meshes/stream.hpp>

namespace tropism::detail {

class ObjReader {
 public:
  ObjReader(MeshStream& stream, MeshDraft& draft) : stream_(stream), draft_(draft) {}

  void read() {
    for (std::string_view line; next_statement(line);) {
      const std::string_view keyword = take_mesh_word(line);
      if (keyword == "v") {
        read_vertex(line);
      } else if (keyword == "f" || keyword == "fo") {
        read_face(line);
      } else if (!keyword.empty()) {
        pass_over(keyword);
      }
    }
    add_waiting_vertices();
    for (const EarlyFace& face : early_faces_) add_face(face.indices, face.line);
    if (vertices_.empty() && unknown_)
      draft_.remarks.refuse_line(unknown_.first, {quoted_text(first_unknown_), " is not OBJ"});
    if (unknown_)
      draft_.remarks.note_loss({"passed over ", unknown_.of("unknown statement"), ", such as ",
                                quoted_text(first_unknown_)});
    if (strokes_ && has_faces_)
      draft_.remarks.note_loss({"passed over ", strokes_.of("point or line statement")});
    if (free_forms_ && !has_faces_)
      draft_.remarks.refuse_line(free_forms_.first, {"it has free-form geometry and no faces; "
                                                     "export it as a polygon mesh"});
    if (free_forms_) draft_.remarks.note_loss({"passed over ", free_forms_.of("free-form shape")});
  }

 private:
  /// It uses vertices that come later in the file.
  struct EarlyFace {
    std::vector<std::int64_t> indices;
    std::size_t line;
  };

  /// Without its comment, and with the lines that a backslash joins to it.
  bool next_statement(std::string_view& statement) {
    joined_.clear();
    while (stream_.next_line(statement)) {
      if (const std::size_t hash = statement.find('#'); hash != std::string_view::npos) {
        if (vertices_.empty() && waiting_.empty()) draft_.read_comment(statement.substr(hash));
        statement = statement.substr(0, hash);
      }
      statement = TextCursor{statement}.trim().rest;
      const bool continues = statement.ends_with('\\') && !names_something(statement);
      if (!continues && joined_.empty()) return true;
      joined_.append(statement.substr(0, statement.size() - (continues ? 1 : 0))) += ' ';
      if (joined_.size() > MeshStream::max_line_bytes)
        stream_.refuse({"it is past the limit on size, ", MeshStream::max_line_bytes, " bytes"});
      if (!continues) break;
    }
    statement = joined_;
    return !joined_.empty();
  }

  /// A name or a Windows path may end in a backslash, which must not swallow the next line.
  bool names_something(std::string_view statement) const {
    const std::string_view keyword = take_mesh_word(statement);
    return joined_.empty() && !statement.ends_with(" \\") &&
           is_one_of(keyword, " o g usemtl mtllib ");
  }

  /// A weight or a colour may follow the coordinates.
  void read_vertex(std::string_view line) {
    Vec3 place;
    for (int axis = 0; axis < 3; ++axis) place[axis] = stream_.coordinate(take_mesh_word(line));
    int count = 3;
    for (std::string_view word; !(word = take_mesh_word(line)).empty(); ++count)
      if (!real_in_mesh_word(word)) stream_.refuse({quoted_text(word), " is not a number"});
    if (count == 5 || count > 7) stream_.refuse({"a vertex has 3, 4, 6 or 7 numbers, not ", count});
    waiting_.push_back(place);
    if (waiting_.size() == 64) add_waiting_vertices();
  }

  void add_waiting_vertices() {
    draft_.add_vertices(waiting_, vertices_);
    waiting_.clear();
  }

  /// A corner is 7, 7/2, 7//3 or 7/2/3.
  void read_face(std::string_view line) {
    add_waiting_vertices();
    const auto count = static_cast<std::int64_t>(vertices_.size());
    bool is_early = false;
    indices_.clear();
    for (std::string_view word; !(word = take_mesh_word(line)).empty();) {
      std::int64_t index = 0;
      const char* const last = word.data() + word.size();
      const auto [end, error] =
          std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), last, index);
      const auto is_index_part = [](char c) { return (c >= '/' && c <= '9') || c == '-'; };
      if (error != std::errc() || (end != last && *end != '/') ||
          !std::all_of(end, last, is_index_part))
        stream_.refuse({quoted_text(word), " is not the number of a vertex"});
      if (index == 0) stream_.refuse({"a face uses vertex 0, but they count from 1"});
      if (index < -count)
        stream_.refuse({"a face uses vertex ", index, ", but only ", count, " come before it"});
      is_early |= index > count;
      indices_.push_back(index < 0 ? count + index : index - 1);
    }
    if (indices_.size() < 3) stream_.refuse({"a face needs three corners, not ", indices_.size()});
    has_faces_ = true;
    if (!is_early) return add_face(indices_, stream_.line());
    early_faces_.push_back({indices_, stream_.line()});
    draft_.expect(0, early_faces_.size());
  }

  void add_face(const std::vector<std::int64_t>& indices, std::size_t line) {
    corners_.clear();
    for (const std::int64_t index : indices) {
      if (index >= static_cast<std::int64_t>(vertices_.size()))
        draft_.remarks.refuse_line(
            line, {"a face uses vertex ", index + 1, ", but there are only ", vertices_.size()});
      corners_.push_back(vertices_[static_cast<std::size_t>(index)]);
    }
    draft_.add_face(corners_, line);
  }

  /// `list` has a space on both sides of each word.
  static bool is_one_of(std::string_view keyword, std::string_view list) {
    return list.find(' ' + std::string(keyword) + ' ') != std::string_view::npos;
  }

  void pass_over(std::string_view keyword) {
    if (keyword == "vn" || keyword == "vt") return;
    if (keyword == "p" || keyword == "l") return strokes_.add(stream_.line());
    if (keyword == "curv" || keyword == "surf") return free_forms_.add(stream_.line());
    if (is_one_of(
            keyword,
            " o g s usemtl mtllib mg vc vp usemap maplib bevel c_interp d_interp lod shadow_obj"
            " trace_obj ctech stech cstype deg bmat step curv2 parm trim hole scrv sp end con "))
      return;
    if (!unknown_) first_unknown_ = keyword;
    unknown_.add(stream_.line());
  }

  MeshStream& stream_;
  MeshDraft& draft_;
  std::vector<std::uint32_t> vertices_;  ///< the draft's index for each of the file's
  std::vector<Vec3> waiting_;            ///< read, and not yet in the draft
  std::vector<std::int64_t> indices_;
  std::vector<std::uint32_t> corners_;
  std::vector<EarlyFace> early_faces_;
  std::string joined_, first_unknown_;
  LineTally strokes_, free_forms_, unknown_;
  bool has_faces_ = false;
};

}  // namespace tropism::detail
