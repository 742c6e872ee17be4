#pragma once
// A scene's geometry in glTF's terms: floats, in metres, with y up.

#include <array>
#include <bit>
#include <string>
#include <tropism/geometry/vector.hpp>
#include <tropism/random/detail/mix.hpp>
#include <utility>
#include <vector>

namespace tropism::detail {

using Float3 = std::array<float, 3>;

inline Vec3 with_y_up(const Vec3& v) { return {v[0], v[2], -v[1]}; }

/// `v` must fit. There is no -0.
inline Float3 as_floats(const Vec3& v) {
  return {static_cast<float>(v[0]) + 0.0F, static_cast<float>(v[1]) + 0.0F,
          static_cast<float>(v[2]) + 0.0F};
}

/// What becomes one primitive.
class GlbBatch {
 public:
  enum Sort : std::uint8_t {
    rounded,  ///< closed, with normals
    faceted,  ///< closed; without normals, viewers shade each triangle flat
    sheets,   ///< seen from both sides
    lines,
    points,
    sort_count
  };

  struct Vertex {
    Float3 at;
    std::uint32_t rgba;

    bool operator==(const Vertex&) const = default;
  };

  std::vector<Vertex> vertices;
  std::vector<Float3> normals;
  std::vector<std::uint32_t> indices;  ///< points have none

  std::uint32_t add(const Vertex& vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
  }

  /// The same, unless an equal one was welded before.
  std::uint32_t weld(const Vertex& vertex) {
    if (2 * welded_ >= table_.size()) grow();
    std::uint32_t& slot = slot_of(vertex);
    if (slot == vacant) {
      slot = add(vertex);
      ++welded_;
    }
    return slot;
  }

  /// Declines if two corners are one.
  bool add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (a == b || b == c || c == a) return false;
    indices.insert(indices.end(), {a, b, c});
    return true;
  }

  /// The least that it will take in the file.
  std::uint64_t bytes() const {
    return std::uint64_t{12} * (vertices.size() + normals.size()) + 2 * indices.size();
  }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  std::uint32_t& slot_of(const Vertex& vertex) {
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(vertex);
    const std::size_t mask = table_.size() - 1;
    auto index = static_cast<std::size_t>(mix(mix(low) + high) & mask);
    while (table_[index] != vacant && vertices[table_[index]] != vertex) index = (index + 1) & mask;
    return table_[index];
  }

  void grow() {
    const std::size_t size = table_.empty() ? 16 : 2 * table_.size();
    for (const std::uint32_t index : std::exchange(table_, std::vector(size, vacant)))
      if (index != vacant) slot_of(vertices[index]) = index;
  }

  std::vector<std::uint32_t> table_;  ///< an open hash table, at most half full
  std::size_t welded_ = 0;
};

/// All that one kind draws.
struct GlbLayer {
  struct Ball {
    Float3 centre;
    float radius;
    std::uint32_t rgba;
  };

  struct Picture {
    GlbBatch rectangle;  ///< its corners run counter-clockwise from cell (0, 0)
    std::string png;
    bool is_translucent;
  };

  std::array<GlbBatch, GlbBatch::sort_count> opaque, translucent;
  std::vector<Ball> balls;
  std::vector<Picture> pictures;
};

}  // namespace tropism::detail
