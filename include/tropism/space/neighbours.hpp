#pragma once

#include <bit>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <tropism/space/detail/question.hpp>
#include <tropism/space/detail/verbs.hpp>
#include <tropism/space/detail/workspace.hpp>

namespace tropism {

namespace detail {

/// For a caller of sum() that has a loop of its own for when there are no lanes to sum in.
struct SumDoor {
  /// Whether a query would wait for its verb. Otherwise it searches at once.
  TROPISM_INLINE static bool may_sum(const auto& around) {
    return around.actor().askers != nullptr;
  }

  /// Returns whether it has called `use(total)`, and that has returned true.
  template <class Found, class Term, class... Values>
  TROPISM_INLINE static bool sums_ahead(const Found& found, const auto& use, const Term& term,
                                        const Values&... values) {
    typename Found::template Sum<Term, Values...>::Total total;
    return found.sums_ahead(total, term, values...) && use(total);
  }
};

}  // namespace detail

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
      : source_(source), found_(std::move(found)), origin_(origin), key_(key), seam_(seam) {
    show(found_.ids());
  }

  /// The same for a source with a question, which is put when a verb needs the answer.
  TROPISM_INLINE Neighbours(Source source, detail::Workspace& workspace, const Vec& origin,
                            std::uint64_t key)
      : source_(source), found_(workspace), origin_(origin), key_(key), is_listed_(false) {}

  iterator begin() const { return {this, ids().data()}; }
  iterator end() const { return {this, ids().data() + ids().size()}; }
  value_type operator[](std::size_t index) const {
    const Id id = ids()[index];
    return neighbour(id);
  }
  TROPISM_INLINE std::size_t count() const {
    std::size_t total = 0;
    if (sums_ahead(total, detail::OneEach{})) return total;
    list();
    return static_cast<std::size_t>(end_ - begin_);
  }
  TROPISM_INLINE bool any() const { return count() != 0; }

  /// A standalone hash's results, as indices into the span that it was built from.
  std::span<const std::uint32_t> indices()
      const requires std::is_integral_v<typename Source::Other> {
    return ids();
  }

  /// Calls `visit(other, offset, distance2)`, which may return false to stop.
  template <class Visit>
  TROPISM_INLINE void for_each(Visit&& visit) const {
    static_assert(takes_a_neighbour<Visit>,
                  "for_each takes a function of three arguments: (other, offset, distance2).");
    if constexpr (takes_a_neighbour<Visit>) {
      ids();
      Listed{*this}.for_each(visit);
    }
  }

  /// Adds up `term(other, offset, distance2, values...)`, in order. The term captures nothing,
  /// takes all but `other` as `auto`, and returns a number, a vector, a condition to count, or
  /// terms() of several. It is run for several askers at once, and also for some agents that are
  /// out of range.
  ///
  ///     mates.sum([](const Bird& other, auto, auto distance2, auto own) {
  ///       return tp::only_if(distance2 < 4, other.velocity - own);
  ///     }, velocity);
  template <class Term, class... Values>
  TROPISM_INLINE auto sum(const Term& term, const Values&... values) const {
    typename Sum<Term, Values...>::Total total;
    if (sums_ahead(total, term, values...)) [[likely]]
      return total;
    list();
    return Sum<Term, Values...>::over(Listed{*this}, term, values...);
  }

  /// The mean position, by shortest offsets, so it may lie across a periodic edge. With nobody
  /// there, the asker's own.
  Vec centre() const { return origin_ + detail::mean_over(*this, detail::OffsetOf{}); }

  /// The mean of the others' `velocity` members, or zero.
  Vec mean_velocity() const { return detail::mean_over(*this, detail::VelocityOf{}); }

  /// The sum of -offset / distance^2. Two on one spot get opposite unit pushes.
  Vec separation() const {
    Vec total;
    if (sums_ahead(total, detail::PushOf{}) && detail::is_finite(total)) return total;
    list();
    return detail::separation_from<Source>(Listed{*this}, key_);
  }

  /// Ties go to the lower key.
  std::optional<value_type> nearest() const { return detail::nearest_among<Source>(*this); }

  /// Up to `limit` of them, nearest first. Ties go to the lower key.
  Neighbours nearest(std::size_t limit) const {
    const auto rank = [this](Id id) {
      const auto distance2 = static_cast<double>(neighbour(id).distance2);
      return std::pair(std::bit_cast<std::uint64_t>(distance2), Source::key_of(source_.other(id)));
    };
    Neighbours result = copy();
    detail::keep_least_ids(result.found_.ids(), limit, found_.owner().ranking, rank);
    result.show(result.found_.ids());
    return result;
  }

  /// Those for which `keep(other, offset, distance2)` is true.
  template <class Keep>
  Neighbours where(const Keep& keep) const {
    static_assert(takes_a_neighbour<const Keep>,
                  "where takes a function of three arguments: (other, offset, distance2).");
    Neighbours result = copy();
    if constexpr (takes_a_neighbour<const Keep>) {
      detail::filter_ids(result.found_.ids(), [&](Id id) {
        const value_type next = neighbour(id);
        return keep(next.other, next.offset, next.distance2);
      });
      result.show(result.found_.ids());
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
    Neighbours result = copy();
    detail::sort_ids(result.found_.ids(), found_.owner().ranking,
                     [this](Id id) { return std::pair(source_.serial(id), std::uint64_t{0}); });
    return result;
  }

 private:
  template <class Visit>
  static constexpr bool takes_a_neighbour =
      std::is_invocable_v<Visit&, const typename Source::Other&, const Vec&, const Scalar&>;

  friend struct detail::SumDoor;

  template <class Term>
  using OtherFor = std::conditional_t<std::is_base_of_v<detail::Impersonal, Term>, detail::Anybody,
                                      std::remove_cvref_t<typename Source::Other>>;
  template <class Term, class... Values>
  using Sum = detail::Sum<dimension, Scalar, OtherFor<Term>, Term, Values...>;

  /// Goes through the list, which must be there.
  struct Listed {
    static constexpr int dimension = Neighbours::dimension;
    using Scalar = Neighbours::Scalar;
    using Vec = Neighbours::Vec;

    const Neighbours& all;

    TROPISM_INLINE void for_each(auto&& visit) const {
      if (all.seam_ != nullptr) return all.visit_each(visit, all.seam_);
      all.visit_each(visit, nullptr);  // a loop of its own, without the test for an edge
    }
  };

  TROPISM_INLINE void show(const detail::Buffer<Id>& found) const {
    begin_ = found.begin();
    end_ = found.end();
  }

  TROPISM_INLINE void list() const {
    if constexpr (Source::has_question) {
      if (std::exchange(is_listed_, true)) return;
      const detail::Listed found = source_.question.list(origin_, found_);
      begin_ = found.begin;
      end_ = found.end;
      seam_ = found.near_seam ? &source_.question.index->grid.seam : nullptr;
    }
  }

  /// For a verb that cannot do without the list.
  TROPISM_INLINE std::span<const Id> ids() const {
    if constexpr (Source::has_question) source_.question.note_listing();
    list();
    return {begin_, end_};
  }

  /// Returns whether it has set `total` without a list.
  template <class Term, class... Values>
  TROPISM_INLINE bool sums_ahead([[maybe_unused]] auto& total, [[maybe_unused]] const Term& term,
                                 [[maybe_unused]] const Values&... values) const {
    if constexpr (Source::has_question) {
      using Call = Sum<Term, Values...>;
      if (is_listed_) return false;
      const detail::Strided<OtherFor<Term>> others(
          reinterpret_cast<const OtherFor<Term>*>(source_.members), sizeof *source_.members);
      if (const Scalar* row = source_.question.template sum<Call>(others, term, values...))
          [[likely]] {
        total = Call::Result::total(row, detail::batch_row);
        return true;
      }
    }
    return false;
  }

  TROPISM_INLINE value_type neighbour(Id id) const { return neighbour(id, seam_); }

  TROPISM_INLINE value_type neighbour(Id id, const Seam* seam) const {
    Vec offset = source_.position(id) - origin_;
    if (seam != nullptr) [[unlikely]]
      offset = seam->shortest(offset);
    return {source_.other(id), offset, squared_length(offset)};
  }

  template <class Visit>
  TROPISM_INLINE void visit_each(Visit& visit, const Seam* seam) const {
    for (const Id id : std::span(begin_, end_)) {
      const value_type next = neighbour(id, seam);
      if (!detail::goes_on(visit, next.other, next.offset, next.distance2)) return;
    }
  }

  Neighbours copy() const {
    const std::span<const Id> own = ids();
    detail::Workspace::Lease found(found_.owner());
    found.ids().resize_raw(own.size());
    if (!own.empty()) std::memcpy(found.ids().data(), own.data(), own.size_bytes());
    return {source_, std::move(found), origin_, key_, seam_};
  }

  Source source_;
  mutable detail::Workspace::Lease found_;
  Vec origin_;
  std::uint64_t key_;
  mutable const Seam* seam_ = nullptr;
  mutable const Id *begin_ = nullptr, *end_ = nullptr;
  mutable bool is_listed_ = true;
};

}  // namespace tropism
