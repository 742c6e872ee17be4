#pragma once

#include <tropism/adapters/detail/meshes/draft.hpp>
#include <tropism/adapters/detail/meshes/stream.hpp>

namespace tropism::detail {

/// Normals are not read: the order of the corners says the same, and more reliably.
class StlReader {
 public:
  StlReader(MeshStream& stream, MeshDraft& draft) : stream_(stream), draft_(draft) {}

  /// A binary file may start with "solid" too, but the high byte of its count is a control code.
  void read() {
    const std::string_view start = stream_.peek(header_size);
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"))
      draft_.remarks.refuse({"it is not plain text in ASCII or UTF-8"});
    draft_.has_floats = true;
    if (start.size() == header_size && static_cast<unsigned char>(start.back()) < '\t')
      return read_binary();
    read_text();
  }

 private:
  static constexpr std::size_t header_size = 84, facet_size = 50, batch_size = 96;

  void read_binary() {
    const std::string_view header = stream_.take(header_size);
    const auto count = number_in_bytes<std::uint32_t>(&header[80], std::endian::little);
    draft_.read_comment(header.substr(0, 80));
    draft_.expect(0, count);
    std::size_t done = 0;
    // A program that wrote to a pipe could not go back to fill in the count.
    for (; count == 0 ? !stream_.peek(1).empty() : done < count; ++done) {
      const std::string_view facet = stream_.take(facet_size);
      if (facet.size() < facet_size)
        draft_.remarks.refuse({"it is cut short in triangle ", done + 1, " of ", count});
      for (const char* next = &facet[12]; next != &facet[48];) {
        Vec3& place = waiting_.emplace_back();
        for (int axis = 0; axis < 3; ++axis, next += 4)
          place[axis] = number_in_bytes<float>(next, std::endian::little);
        if (!place.allFinite())
          draft_.remarks.refuse({"triangle ", done + 1, " has a coordinate that is not finite"});
      }
      if (waiting_.size() >= batch_size) add_waiting_triangles();
    }
    add_waiting_triangles();
    if (done != count) draft_.remarks.note({"its header counts no triangles, but it has ", done});
    if (const std::uint64_t extra = stream_.drain(); extra >= facet_size) {
      draft_.remarks.note_loss(
          {"passed over ", extra, " bytes after the ", count, " triangles that its header counts"});
    } else if (extra != 0) {
      draft_.remarks.note({"passed over padding at its end"});
    }
  }

  void add_waiting_triangles() {
    corners_.clear();
    draft_.add_vertices(waiting_, corners_);
    waiting_.clear();
    for (std::size_t i = 0; i < corners_.size(); i += 3) draft_.add_face({&corners_[i], 3}, 0);
  }

  void read_text() {
    for (advance(); !word_.empty();) {
      if (!is("solid")) refuse("'solid'");
      skip_name();
      while (is("facet") || is("color")) is("facet") ? read_facet() : skip_name();
      if (word_.empty())
        return draft_.remarks.note_loss(
            {"it ends at line ", stream_.line(), " with no 'endsolid', so it may be cut short"});
      if (!is("endsolid") && !(is("end") && TextCursor{line_}.trim().skip("solid")))
        refuse("'facet' or 'endsolid'");
      line_ = {};
      advance();
    }
  }

  /// It is the rest of the line, unless the whole file is on that.
  void skip_name() {
    const std::size_t facet = line_.find("facet normal");
    draft_.read_comment(line_.substr(0, facet));
    line_.remove_prefix((std::min)(facet, line_.size()));
    advance();
  }

  void read_facet() {
    advance();
    if (is("normal"))
      for (int i = 0; i < 4 && !is("outer"); ++i) advance();
    expect("outer");
    expect("loop");
    corners_.clear();
    for (; is("vertex"); advance()) {
      Vec3 place;
      for (int axis = 0; axis < 3; ++axis) place[axis] = stream_.coordinate(take_mesh_word(line_));
      corners_.push_back(draft_.add_vertex(place));
    }
    if (corners_.size() < 3) refuse("'vertex'");
    draft_.add_face(corners_, stream_.line());
    expect("endloop");
    expect("endfacet");
  }

  /// At the end of the file, the word is empty.
  void advance() {
    while ((word_ = take_mesh_word(line_)).empty() && stream_.next_line(line_)) {
    }
  }

  bool is(std::string_view keyword) const {
    return word_.size() == keyword.size() && (word_ == keyword || TextCursor{word_}.skip(keyword));
  }

  void expect(std::string_view keyword) {
    if (!is(keyword)) refuse(quoted_text(keyword));
    advance();
  }

  [[noreturn]] void refuse(std::string_view expected) const {
    stream_.refuse({"expected ", expected, ", not ",
                    word_.empty() ? "the end of the file" : quoted_text(word_)});
  }

  MeshStream& stream_;
  MeshDraft& draft_;
  std::string_view line_, word_;
  std::vector<Vec3> waiting_;  ///< corners of triangles that are not yet in the draft
  std::vector<std::uint32_t> corners_;
};

}  // namespace tropism::detail
