#pragma once

#include <tropism/space/detail/index.hpp>

namespace tropism::detail {

/// A radius query from the position of a parallel asker, which has yet to be put to the index.
template <int Dim, class Scalar, bool Sized>
struct Question {
  const Index<Dim, Scalar, Sized>* index = nullptr;
  Searcher<Dim, Scalar>* searcher = nullptr;
  const Askers<Dim, Scalar>* askers = nullptr;
  Id self = no_id;
  double radius = 0;

  TROPISM_INLINE void note_listing() const {
    if (askers != nullptr) searcher->foresight.note_listing(askers->ticket);
  }

  TROPISM_INLINE Listed list(const Vec<Dim, Scalar>& centre, Workspace::Lease& spare) const {
    Listed found;
    if (searcher->foresight.list(*index, {*askers, self != no_id, radius}, found)) [[likely]]
      return found;
    Buffer<Id>& ids = spare.ids();
    const bool near_seam =
        index->within(*searcher, Vec<Dim, Scalar>(centre), radius, self, ids).seam != nullptr;
    return {ids.begin(), ids.end(), near_seam};
  }

  /// As Foresight::sum().
  template <class Call>
  TROPISM_INLINE const Scalar* sum(const auto others, const auto& term,
                                   const auto&... values) const {
    if (searcher->foresight.expects_listing(askers->ticket)) return nullptr;
    return searcher->foresight.template sum<Call>(*index, {*askers, self != no_id, radius}, others,
                                                  term, values...);
  }
};

}  // namespace tropism::detail
