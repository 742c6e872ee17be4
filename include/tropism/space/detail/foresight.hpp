#pragma once
// One task's batches of answers about one index: lists of neighbours, and sums over them. An
// asker's first question goes to the first batch, its second to the second, and so on.

#include <tropism/space/detail/lane_sums.hpp>
#include <tropism/space/detail/regrids.hpp>
#include <tropism/space/detail/reordering.hpp>

namespace tropism::detail {

/// The ids that a search found, and whether their offsets can cross a periodic edge.
struct Listed {
  const Id *begin, *end;
  bool near_seam;
};

/// Unlike an Eigen expression or a Map.
template <class Value>
inline constexpr bool holds_its_numbers = Arithmetic<Value>;
template <int Dim, class Scalar>
inline constexpr bool holds_its_numbers<Eigen::Matrix<Scalar, Dim, 1>> = true;
template <class Item, std::size_t Count>
inline constexpr bool holds_its_numbers<std::array<Item, Count>> = holds_its_numbers<Item>;

template <int Dim, class Scalar>
class Foresight {
 public:
  using Question = AskedOf<Dim, Scalar>;

  /// Where askers go through their lists anyway, a sum is quicker from the list.
  TROPISM_INLINE void note_listing(std::uint64_t ticket) { last_listing_ = ticket; }
  TROPISM_INLINE bool expects_listing(std::uint64_t ticket) const {
    return ticket - last_listing_ < 2;
  }

  /// Returns whether it has an answer, which lasts until the next asker.
  TROPISM_INLINE bool list(const auto& index, const Question& question, Listed& found) {
    Answers& answers = next_answers(question.askers.ticket);
    Id at = answers.batch.find(question.askers.ticket, this, question.radius);
    if (at == no_id) [[unlikely]] {
      if (!start_lists(answers, index, question.askers, question.are_among, question.radius))
        return false;
      at = 0;
    }
    answers.batch.count_use();
    const Listing listing = answers.listings[at];
    found = {answers.ids.data() + listing.begin, answers.ids.data() + listing.end,
             listing.near_seam};
    return true;
  }

  /// The row of the asker's first total, or null if it has none.
  template <class Call, class Term, class... Values>
  TROPISM_INLINE const Scalar* sum(const auto& index, const Question& question, const auto others,
                                   const Term& term, const Values&... values) {
    constexpr std::size_t argument_count = Call::Arguments::size;
    Answers& answers = next_answers(question.askers.ticket);
    Id at = answers.batch.find(question.askers.ticket, &tag<Call>, question.radius);
    if (at == no_id) [[unlikely]] {
      if (!start_sums<Call>(answers, index, question.askers, question.are_among, question.radius,
                            others, term, values...))
        return nullptr;
      at = 0;
    }
    const Scalar* const rows = answers.rows.data() + at;
    if constexpr (argument_count != 0) {
      Scalar given[argument_count];
      Call::Arguments::write_each(given, 1, values...);
      WholeOf<Scalar> difference = 0;
      TROPISM_UNROLL
      for (std::size_t i = 0; i < argument_count; ++i)
        difference |= std::bit_cast<WholeOf<Scalar>>(given[i]) ^
                      std::bit_cast<WholeOf<Scalar>>(rows[i * batch_row]);
      if (difference != 0) [[unlikely]]
        return nullptr;
    }
    answers.batch.count_use();
    return rows + argument_count * batch_row;
  }

 private:
  static constexpr Id most_questions = 8;
  template <class Call>
  static inline char tag = 0;  ///< its address stands for the type

  struct Answers {
    Batch batch;
    Buffer<Id> ids;
    Listing listings[batch_row];
    Buffer<Scalar> rows;
  };

  TROPISM_INLINE Answers& next_answers(std::uint64_t ticket) {
    if (std::exchange(last_asker_, ticket) != ticket) {
      asked_ = 0;
      return answers_[0];
    }
    return answers_[asked_ += asked_ < most_questions ? 1 : 0];
  }

  bool may_start(Answers& answers, const auto& index, bool has_regrid, std::uint64_t ticket,
                 double radius) const {
    return asked_ < most_questions && index.is_all_sorted() &&
           (has_regrid || suits(index.grid, radius)) && answers.batch.may_start(ticket);
  }

  TROPISM_NOINLINE bool start_lists([[maybe_unused]] Answers& answers,
                                    [[maybe_unused]] const auto& index,
                                    [[maybe_unused]] const Askers<Dim, Scalar>& askers,
                                    [[maybe_unused]] bool are_among,
                                    [[maybe_unused]] double radius) {
#if defined(TROPISM_X86_KERNELS)
    if (index.kernel < Kernel::avx2) return false;
    const auto* const regrid = index.regrid_for(radius);
    if (!may_start(answers, index, regrid != nullptr, askers.ticket, radius)) return false;
    const Id count = groups_.list_each(index.haystack(regrid), {askers, are_among, radius},
                                       answers.ids, answers.listings);
    for (Id i = 0; regrid != nullptr && i < count; ++i) {
      const Listing& own = answers.listings[i];
      order_by_rank({&answers.ids[own.begin], own.end - own.begin}, index.regrids.ranks(),
                    index.first_sorted, index.kernel, ranking_);
    }
    return answers.batch.start(askers.ticket, this, radius, count);
#else
    return false;
#endif
  }

  /// Guesses that a member of the asker will be the same member of the others, and that any other
  /// value will not change.
  template <class Value>
  TROPISM_INLINE static const Value& guess(const Value& value, const Askers<Dim, Scalar>& askers,
                                           Id i) {
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(&value) -
        reinterpret_cast<std::uintptr_t>(askers.agents + *askers.next * askers.agent_size);
    if (offset >= askers.agent_size || !holds_its_numbers<Value>) return value;
    return *reinterpret_cast<const Value*>(askers.agents + askers.next[i] * askers.agent_size +
                                           offset);
  }

  template <class Call, class Term, class... Values>
  TROPISM_NOINLINE bool start_sums(Answers& answers, const auto& index,
                                   const Askers<Dim, Scalar>& shared_askers, bool are_among,
                                   double radius, const auto others, const Term& term,
                                   const Values&... values) {
    if (index.kernel < lane_kernel) return false;
    constexpr bool needs_order = !std::is_same_v<typename Call::Total, std::size_t>;
    const auto* const regrid = needs_order ? nullptr : index.regrid_for(radius);
    const Askers<Dim, Scalar> askers = shared_askers;
    if (!may_start(answers, index, regrid != nullptr, askers.ticket, radius)) return false;
    constexpr std::size_t numbers = (Call::Arguments::size + Call::Result::size) * batch_row;
    if (answers.rows.size() < numbers) answers.rows.assign(numbers, 0);
    for (Id i = 0, count = askers.count(); i < count; ++i)
      Call::Arguments::write_each(answers.rows.data() + i, batch_row, guess(values, askers, i)...);
    return answers.batch.start(
        askers.ticket, &tag<Call>, radius,
        sum_ahead<Call>(groups_, index.haystack(regrid), {askers, are_among, radius}, others, term,
                        answers.rows.data()));
  }

  std::uint64_t last_asker_ = 0, last_listing_ = 0;
  Id asked_ = 0;
  Answers answers_[most_questions + 1];  ///< the last is never started
  Groups<Dim, Scalar> groups_;
  Ranking<std::uint64_t> ranking_;
};

}  // namespace tropism::detail
