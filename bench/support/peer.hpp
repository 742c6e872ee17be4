#pragma once
// nanoflann at its best. peer.cpp is compiled with -O3 -march=native, and includes nothing of ours.

#include <cstddef>
#include <cstdint>

namespace bench {

/// Equal for two searches that found the same ordered pairs.
struct PairDigest {
  std::uint64_t count = 0, sum = 0;

  void add(std::uint64_t asker, std::uint64_t found) {
    ++count;
    sum += (asker * 0x9e3779b97f4a7c15 + 1) * (found * found + 1);
  }
  friend bool operator==(const PairDigest&, const PairDigest&) = default;
};

/// Builds a tree of leaf size 16, and lists each point's neighbours, unsorted, asking in tree
/// order. With `digest`, it digests the pairs too; without, it only counts them.
template <int Dim, class Scalar>
PairDigest nanoflann_search(const Scalar* coordinates, std::size_t count, Scalar radius,
                            bool digest);

/// Builds the same tree, and finds the `wanted` nearest others of each point, asking in tree order.
/// With `digest`, it digests each asker with the bits of its squared distances, which ties do not
/// change.
template <int Dim, class Scalar>
PairDigest nanoflann_nearest(const Scalar* coordinates, std::size_t count, std::size_t wanted,
                             bool digest);

}  // namespace bench
