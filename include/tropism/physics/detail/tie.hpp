#pragma once
// What springs and links have in common.

#include <limits>
#include <tropism/core/handle.hpp>
#include <tropism/random/random.hpp>

namespace tropism::detail {

/// The way from one end of a tie to the other.
template <class End>
struct Stretch {
  typename End::Vec direction;
  typename End::Scalar length;

  /// Ends on one spot part in a direction that follows from their keys.
  TROPISM_INLINE Stretch(const End& a, const End& b, const typename End::Vec& offset)
      : direction(offset), length(tropism::length(offset)) {
    if (length > 0) {
      direction *= 1 / length;
    } else {
      direction = parting_direction<End::dimension, typename End::Scalar>(b.key(), a.key());
    }
  }
};

/// Across a periodic edge, each end gets its own half.
template <class Tie>
void show_tie(const Tie& tie, auto& canvas, const Style& style) {
  const auto* a = canvas.find(tie.a);
  const auto* b = canvas.find(tie.b);
  if (a == nullptr || b == nullptr) return;
  const auto offset = canvas.space().offset(a->position, b->position);
  if (offset == b->position - a->position)
    return canvas.draw(Segment{a->position, b->position}, style);
  canvas.draw(Segment{a->position, a->position + offset / 2}, style);
  canvas.draw(Segment{b->position, b->position - offset / 2}, style);
}

}  // namespace tropism::detail
