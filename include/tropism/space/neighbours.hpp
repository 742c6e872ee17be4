#pragma once

#include <bit>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <tropism/space/detail/verbs.hpp>
#include <tropism/space/detail/workspace.hpp>

namespace tropism {

/// One result of a query. `other` is an agent in a world, and an index in a standalone hash.
template <class Other, int Dim, class Scalar>
struct Neighbour {
  Other other;
  Vec<Dim, Scalar> offset;  ///< from the asker, the shortest way
  Scalar distance2;         ///< squared
};

/// What one query found, by cell and then by key. The search is done once, however many verbs are
/// used on it. Use it where it was made: it borrows memory from the asker's thread.
///
///     for (const auto& [other, offset, distance2] : around.within(5)) ...
template <class Source>
class Neighbours {
  using Id = detail::Id;
  using Seam = detail::Seam<Source::dimension, typename Source::Scalar>;

 public:
  static constexpr int dimension = Source::dimension;
  using Scalar = typename Source::Scalar;
  using Vec = tropism::Vec<dimension, Scalar>;
  using value_type = Neighbour<typename Source::Other, dimension, Scalar>;

  class iterator {
   public:
    using value_type = Neighbours::value_type;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;
    using reference = value_type;
    using pointer = void;

    iterator() = default;
    iterator(const Neighbours* owner, const Id* at) : owner_(owner), at_(at) {}

    TROPISM_INLINE value_type operator*() const { return owner_->neighbour(*at_); }
    iterator& operator++() {
      ++at_;
      return *this;
    }
    iterator operator++(int) { return {owner_, at_++}; }
    friend bool operator==(const iterator& a, const iterator& b) { return a.at_ == b.at_; }

   private:
    const Neighbours* owner_ = nullptr;
    const Id* at_ = nullptr;
  };

  /// Made by queries. `seam` is null when no offset can cross a periodic edge.
  TROPISM_INLINE Neighbours(Source source, detail::Workspace::Lease found, const Vec& origin,
                            std::uint64_t key, const Seam* seam)
      : source_(source), found_(std::move(found)), origin_(origin), key_(key), seam_(seam) {}

  iterator begin() const { return {this, ids().begin()}; }
  iterator end() const { return {this, ids().end()}; }
  value_type operator[](std::size_t index) const { return neighbour(ids()[index]); }
  std::size_t count() const { return ids().size(); }
  bool any() const { return !ids().empty(); }

  /// A standalone hash's results, as indices into the span that it was built from.
  std::span<const std::uint32_t> indices()
      const requires std::is_integral_v<typename Source::Other> {
    return {ids().data(), ids().size()};
  }

  /// Calls `visit(other, offset, distance2)`, which may return false to stop.
  template <class Visit>
  TROPISM_INLINE void for_each(Visit&& visit) const {
    static_assert(takes_a_neighbour<Visit>,
                  "for_each takes a function of three arguments: (other, offset, distance2).");
    if constexpr (takes_a_neighbour<Visit>) {
      if (seam_ != nullptr) return visit_each(visit, seam_);
      visit_each(visit, nullptr);  // a loop of its own, without the test for an edge
    }
  }

  /// The mean position, by shortest offsets, so it may lie across a periodic edge. With nobody
  /// there, the asker's own.
  Vec centre() const { return origin_ + detail::mean_over(*this, detail::OffsetOf{}); }

  /// The mean of the others' `velocity` members, or zero.
  Vec mean_velocity() const { return detail::mean_over(*this, detail::VelocityOf{}); }

  /// The sum of -offset / distance^2. Two on one spot get opposite unit pushes.
  Vec separation() const { return detail::separation_from<Source>(*this, key_); }

  /// Ties go to the lower key.
  std::optional<value_type> nearest() const { return detail::nearest_among<Source>(*this); }

  /// Up to `limit` of them, nearest first. Ties go to the lower key.
  Neighbours nearest(std::size_t limit) const {
    Neighbours result = sorted([this](Id id) {
      const auto distance2 = static_cast<double>(neighbour(id).distance2);
      return std::pair(std::bit_cast<std::uint64_t>(distance2), Source::key_of(source_.other(id)));
    });
    if (limit < count()) result.ids().truncate(limit);
    return result;
  }

  /// Those for which `keep(other, offset, distance2)` is true.
  template <class Keep>
  Neighbours where(const Keep& keep) const {
    static_assert(takes_a_neighbour<const Keep>,
                  "where takes a function of three arguments: (other, offset, distance2).");
    Neighbours result = copy();
    if constexpr (takes_a_neighbour<const Keep>) {
      detail::filter_ids(result.ids(), [&](Id id) {
        const value_type next = neighbour(id);
        return keep(next.other, next.offset, next.distance2);
      });
    }
    return result;
  }

  /// Those within `half_angle` radians of `direction`. See Cone.
  Neighbours ahead(const Vec& direction, double half_angle) const {
    require_non_negative("half_angle", half_angle);
    const Cone<dimension, Scalar> cone(direction, half_angle);
    return where([&](const auto&, const Vec& offset, Scalar) { return cone.contains(offset); });
  }
  Neighbours ahead(const detail::OtherThan<Vec> auto& direction, double half_angle) const {
    return ahead(detail::refuse_vector<Vec>(direction), half_angle);
  }

  Neighbours in_creation_order() const {
    return sorted([this](Id id) { return std::pair(source_.serial(id), std::uint64_t{0}); });
  }

 private:
  template <class Visit>
  static constexpr bool takes_a_neighbour =
      std::is_invocable_v<Visit&, const typename Source::Other&, const Vec&, const Scalar&>;

  detail::Buffer<Id>& ids() const { return found_.ids(); }

  TROPISM_INLINE value_type neighbour(Id id) const { return neighbour(id, seam_); }

  TROPISM_INLINE value_type neighbour(Id id, const Seam* seam) const {
    Vec offset = source_.position(id) - origin_;
    if (seam != nullptr) [[unlikely]]
      offset = seam->shortest(offset);
    return {source_.other(id), offset, squared_length(offset)};
  }

  template <class Visit>
  TROPISM_INLINE void visit_each(Visit& visit, const Seam* seam) const {
    for (const Id id : ids()) {
      const value_type next = neighbour(id, seam);
      if (!detail::goes_on(visit, next.other, next.offset, next.distance2)) return;
    }
  }

  Neighbours copy() const {
    Neighbours result(source_, detail::Workspace::Lease(found_.owner()), origin_, key_, seam_);
    result.ids().resize_raw(count());
    if (any()) std::memcpy(result.ids().data(), ids().data(), count() * sizeof(Id));
    return result;
  }

  template <class Rank>
  Neighbours sorted(const Rank& rank) const {
    Neighbours result = copy();
    detail::sort_ids(result.ids(), found_.owner().ranking, rank);
    return result;
  }

  Source source_;
  detail::Workspace::Lease found_;
  Vec origin_;
  std::uint64_t key_;
  const Seam* seam_;
};

}  // namespace tropism
