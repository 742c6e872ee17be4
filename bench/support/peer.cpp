#include "peer.hpp"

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
};

}  // namespace

template <int Dim, class Scalar>
PairDigest nanoflann_search(const Scalar* coordinates, std::size_t count, Scalar radius,
                            bool digest) {
  using Points = Cloud<Dim, Scalar>;
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<Scalar, Points>,
                                                   Points, Dim, std::uint32_t>;
  const Points cloud{coordinates, count};
  const Tree tree(Dim, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(16));
#if NANOFLANN_VERSION >= 0x150
  std::vector<nanoflann::ResultItem<std::uint32_t, Scalar>> found;
  const nanoflann::SearchParameters unsorted(0, false);
  const auto& tree_order = tree.vAcc_;
#else
  std::vector<std::pair<std::uint32_t, Scalar>> found;
  const nanoflann::SearchParams unsorted(32, 0, false);
  const auto& tree_order = tree.vAcc;
#endif
  // Its radius is exclusive and its pruning rounds, so to compare pairs it looks a little farther,
  // and our inclusive test picks from what it finds.
  const Scalar radius2 = radius * radius;
  PairDigest pairs;
  for (const std::uint32_t asker : tree_order) {
    tree.radiusSearch(coordinates + std::size_t{asker} * Dim,
                      digest ? radius2 * Scalar{1.001F} : radius2, found, unsorted);
    if (!digest) {
      pairs.count += found.size() - 1;
      continue;
    }
    for (const auto& item : found) {
      Scalar distance2 = 0;
      for (int axis = 0; axis < Dim; ++axis) {
        const Scalar along =
            cloud.kdtree_get_pt(item.first, axis) - cloud.kdtree_get_pt(asker, axis);
        const volatile Scalar square = along * along;  // not fused
        distance2 += square;
      }
      if (item.first != asker && distance2 <= radius2) pairs.add(asker, item.first);
    }
  }
  return pairs;
}

template PairDigest nanoflann_search<2>(const double*, std::size_t, double, bool);
template PairDigest nanoflann_search<3>(const float*, std::size_t, float, bool);

}  // namespace bench
