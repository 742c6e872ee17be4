#pragma once
// What every format's reader fills, and how it becomes a Mesh.

#include <tropism/adapters/detail/meshes/unit_comment.hpp>
#include <tropism/adapters/detail/meshes/welding.hpp>
#include <tropism/adapters/mesh_settings.hpp>
#include <tropism/geometry/detail/ears.hpp>
#include <tropism/io/detail/files/remarks.hpp>

namespace tropism::detail {

class MeshDraft {
 public:
  const FileRemarks& remarks;
  const MeshSettings& settings;
  double stated_unit = 1;  ///< in millimetres
  bool states_y_up = false;
  bool has_floats = false;  ///< its coordinates were rounded to 24 bits

  MeshDraft(const FileRemarks& file, const MeshSettings& given) : remarks(file), settings(given) {}

  /// Returns the index for add_face, which is the same for all at one place.
  std::uint32_t add_vertex(const Vec3& place) {
    if (++vertex_count_ > 3 * std::uint64_t{settings.max_triangles}) refuse_size();
    return vertices_.index_of(place, vertices_.hash_ahead(place));
  }

  /// The same for a few dozen, which is quicker. It appends their indices.
  void add_vertices(std::span<const Vec3> places, std::vector<std::uint32_t>& indices) {
    if ((vertex_count_ += places.size()) > 3 * std::uint64_t{settings.max_triangles}) refuse_size();
    const std::size_t first = indices.size();
    for (const Vec3& place : places) indices.push_back(vertices_.hash_ahead(place));
    for (std::size_t i = 0; i < places.size(); ++i)
      indices[first + i] = vertices_.index_of(places[i], indices[first + i]);
  }

  /// `line` is 0 in a file that has none.
  void add_face(std::span<const std::uint32_t> corners, std::size_t line) {
    if (corners.size() == 3) return add_triangle(corners[0], corners[1], corners[2]);
    corners_.clear();
    for (std::size_t i = 0; i < corners.size(); ++i)
      if (corners[i] != corners[i + 1 == corners.size() ? 0 : i + 1])
        corners_.push_back(corners[i]);
    if (corners_.size() < 3) return void(++collapsed_);
    const auto add = [this](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
      add_triangle(a, b, c);
    };
    const EarClipper::Outcome outcome = clipper_.clip(vertices_.list(), corners_, add);
    if (outcome == EarClipper::Outcome::crosses_itself && corners_.size() == 4) ++twisted_;
    if (outcome == EarClipper::Outcome::crosses_itself && corners_.size() > 4) crossed_.add(line);
    if (outcome == EarClipper::Outcome::too_intricate)
      remarks.refuse({line != 0 ? join({"line ", line, ": "}) : "", "a concave face of ",
                      corners.size(),
                      " corners is past the limit on size; export it as triangles"});
  }

  /// For a header's promise, so that too much is refused at once.
  void expect(std::uint64_t vertices, std::uint64_t faces) const {
    if (faces > settings.max_triangles || vertices / 3 > settings.max_triangles) refuse_size();
  }

  void read_comment(std::string_view text) {
    if (settings.unit != 0) return;
    const UnitComment comment(text);
    const std::vector<double> units = comment.units();
    if (units.empty() && comment.hints_at_unit() && !std::exchange(has_unclear_unit_, true))
      remarks.note({"passed over a comment that gives no plain unit: ", quoted_text(text)});
    for (const double unit : units) {
      if (!std::exchange(has_commented_unit_, true)) {
        stated_unit = unit;
        remarks.note({"a comment gives its unit as ", unit, " mm: ", quoted_text(text)});
      }
      if (unit != stated_unit) remarks.refuse({"its comments state different units; set `unit`"});
    }
  }

  /// Frees all else before the Mesh is built, which needs the room.
  Mesh finish() {
    std::vector<Vec3> vertices = vertices_.release();
    if (triangles_.empty())
      remarks.refuse({"it has no faces", vertices.empty() ? "" : ", only points or lines"});
    const double unit = settings.unit != 0 ? settings.unit : stated_unit;
    const bool turns = settings.y_is_up.value_or(states_y_up);
    for (Vec3& vertex : vertices) {
      vertex = (turns ? Vec3(vertex[0], 0 - vertex[2], vertex[1]) : vertex) * unit;
      if (!vertex.allFinite()) remarks.refuse({"a coordinate is not finite"});
    }
    const std::size_t given = vertices.size();
    drop_unused_vertices(vertices, triangles_);
    if (vertices.size() != given)
      remarks.note({"passed over vertices that no face uses: ", given - vertices.size()});
    mend_seams(vertices);
    if (collapsed_ != 0) remarks.note({"passed over faces whose corners coincide: ", collapsed_});
    if (twisted_ != 0) remarks.note({"chose a diagonal for twisted quadrilaterals: ", twisted_});
    if (crossed_)
      remarks.note_loss(
          {"guessed at the triangles of faces that cross themselves: ", crossed_.count,
           crossed_.first != 0 ? join({", from line ", crossed_.first}) : ""});
    vertices.shrink_to_fit();
    triangles_.shrink_to_fit();
    try {
      return {std::move(vertices), std::move(triangles_)};
    } catch (const Error& error) {
      remarks.refuse({error.what()});
    }
  }

 private:
  [[noreturn]] void refuse_size() const {
    remarks.refuse({"the mesh is past the limit on size, ", settings.max_triangles,
                    " triangles (`max_triangles`)"});
  }

  static bool is_collapsed(const Mesh::Triangle& corners) {
    return corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
  }

  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (is_collapsed({a, b, c})) return void(++collapsed_);
    if (triangles_.size() == settings.max_triangles) refuse_size();
    triangles_.push_back({a, b, c});
  }

  /// What rounding could explain, but well short of a typical triangle.
  double usual_gap(const std::vector<Vec3>& vertices) const {
    Vec3 low = vertices[0], high = low;
    for (const Vec3& vertex : vertices) low = low.cwiseMin(vertex), high = high.cwiseMax(vertex);
    const double reach = (std::max)(-low.minCoeff(), high.maxCoeff());
    const double rounding = (std::max)(1e-5 * length(high - low), has_floats ? 0x1p-22 * reach : 0);
    std::vector<double> sizes;
    for (std::size_t i = 0; i < triangles_.size(); i += triangles_.size() / 1000 + 1) {
      const auto [a, b, c] = triangles_[i];
      sizes.push_back(
          (std::max)(length(vertices[b] - vertices[a]), length(vertices[c] - vertices[a])));
    }
    std::sort(sizes.begin(), sizes.end());
    return (std::min)(rounding, sizes[sizes.size() / 2] / 100);
  }

  void mend_seams(std::vector<Vec3>& vertices) {
    const std::vector<std::uint32_t> open = vertices_on_open_edges(vertices.size(), triangles_);
    if (open.empty()) return;
    const double gap = settings.gap != 0 ? settings.gap : usual_gap(vertices);
    if (!(gap > 0 && std::isfinite(gap))) return;
    const SeamRepair repair = close_seams(vertices, triangles_, open, gap);
    if (repair.moved == 0) return;
    remarks.note({"welded seams, moving vertices by up to ", static_cast<float>(repair.furthest),
                  ": ", repair.moved});
    collapsed_ += std::erase_if(triangles_, is_collapsed);
    if (triangles_.empty()) remarks.refuse({"`gap` is wider than every triangle"});
    drop_unused_vertices(vertices, triangles_);
  }

  DistinctVertices vertices_;
  std::vector<Mesh::Triangle> triangles_;
  std::uint64_t vertex_count_ = 0;
  std::vector<std::uint32_t> corners_;
  EarClipper clipper_;
  std::size_t collapsed_ = 0, twisted_ = 0;
  LineTally crossed_;
  bool has_commented_unit_ = false, has_unclear_unit_ = false;
};

}  // namespace tropism::detail
