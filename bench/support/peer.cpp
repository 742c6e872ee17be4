#include "peer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <nanoflann.hpp>
#include <vector>

namespace bench {
namespace {

template <int Dim, class Scalar>
struct Cloud {
  const Scalar* coordinates;
  std::size_t count;

  std::size_t kdtree_get_point_count() const { return count; }
  Scalar kdtree_get_pt(std::size_t index, std::size_t axis) const {
    return coordinates[index * Dim + axis];
  }
  bool kdtree_get_bbox(auto&) const { return false; }

  /// Rounded as ours is.
  Scalar distance2(std::size_t from, std::size_t to) const {
    Scalar sum = 0;
    for (int axis = 0; axis < Dim; ++axis) {
      const Scalar along = kdtree_get_pt(to, axis) - kdtree_get_pt(from, axis);
      const volatile Scalar square = along * along;  // not fused
      sum += square;
    }
    return sum;
  }
};

template <int Dim, class Scalar>
using KdTree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<Scalar, Cloud<Dim, Scalar>>,
                                        Cloud<Dim, Scalar>, Dim, std::uint32_t>;

const auto& order_of(const auto& tree) {
#if NANOFLANN_VERSION >= 0x150
  return tree.vAcc_;
#else
  return tree.vAcc;
#endif
}

}  // namespace

template <int Dim, class Scalar>
PairDigest nanoflann_search(const Scalar* coordinates, std::size_t count, Scalar radius,
                            bool digest) {
  const Cloud<Dim, Scalar> cloud{coordinates, count};
  const KdTree<Dim, Scalar> tree(Dim, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(16));
#if NANOFLANN_VERSION >= 0x150
  std::vector<nanoflann::ResultItem<std::uint32_t, Scalar>> found;
  const nanoflann::SearchParameters unsorted(0, false);
#else
  std::vector<std::pair<std::uint32_t, Scalar>> found;
  const nanoflann::SearchParams unsorted(32, 0, false);
#endif
  // Its radius is exclusive and its pruning rounds, so to compare pairs it looks a little farther,
  // and our inclusive test picks from what it finds.
  const Scalar radius2 = radius * radius;
  PairDigest pairs;
  for (const std::uint32_t asker : order_of(tree)) {
    tree.radiusSearch(coordinates + std::size_t{asker} * Dim,
                      digest ? radius2 * Scalar{1.001F} : radius2, found, unsorted);
    if (!digest) {
      pairs.count += found.size() - 1;
      continue;
    }
    for (const auto& item : found)
      if (item.first != asker && cloud.distance2(asker, item.first) <= radius2)
        pairs.add(asker, item.first);
  }
  return pairs;
}

template <int Dim, class Scalar>
PairDigest nanoflann_nearest(const Scalar* coordinates, std::size_t count, std::size_t wanted,
                             bool digest) {
  const Cloud<Dim, Scalar> cloud{coordinates, count};
  const KdTree<Dim, Scalar> tree(Dim, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(16));
  // It finds the asker too. Its distances round otherwise, so to compare them it finds some more.
  const std::size_t asked = wanted + (digest ? 4 : 1);
  std::vector<std::uint32_t> found(asked);
  std::vector<Scalar> distances2(asked);
  PairDigest pairs;
  for (const std::uint32_t asker : order_of(tree)) {
    const std::size_t size = tree.knnSearch(coordinates + std::size_t{asker} * Dim, asked,
                                            found.data(), distances2.data());
    if (!digest) {
      pairs.count += size - 1;
      continue;
    }
    for (std::size_t i = 0; i < asked; ++i) distances2[i] = cloud.distance2(asker, found[i]);
    std::sort(distances2.begin(), distances2.end());
    for (std::size_t i = 1; i <= wanted; ++i)
      pairs.add(asker, std::bit_cast<std::uint64_t>(double{distances2[i]}) >> 16);
  }
  return pairs;
}

template PairDigest nanoflann_nearest<2>(const double*, std::size_t, std::size_t, bool);
template PairDigest nanoflann_nearest<3>(const float*, std::size_t, std::size_t, bool);
template PairDigest nanoflann_search<2>(const double*, std::size_t, double, bool);
template PairDigest nanoflann_search<3>(const float*, std::size_t, float, bool);

}  // namespace bench
