#include <atomic>
#include <tropism/core/detail/link_rows.hpp>

#include "support/helpers.hpp"

namespace allocation_test {
extern std::atomic<std::size_t> allocations;  // NOLINT(readability-redundant-declaration)
}

namespace links_memory_test {

using Rows = tp::detail::LinkRows<float, 1>;

void lengthen(Rows& rows, std::size_t row, tp::detail::Id count) {
  for (tp::detail::Id other = 0; other < count; ++other) {
    rows.make_room(row, other);
    rows.insert(row, other, static_cast<float>(other));
  }
}

double sum_of(const Rows& rows) {
  double sum = 0;
  for (std::size_t row = 0; row < 3; ++row)
    rows.for_each(row, [&](auto, float value) { sum += static_cast<double>(value); });
  return sum;
}

TEST_CASE("links are copied back and forth without allocating, as hubs come and go") {
  Rows many, few;
  for (tp::detail::Id slot = 0; slot < 1000; ++slot) many.open(slot, slot), few.open(slot, slot);
  for (std::size_t row = 0; row < 3; ++row) lengthen(many, row, 1000);
  lengthen(few, 1, 10);
  Rows copy;
  copy = many;
  copy = few;
  lengthen(copy, 2, 900);  // which packs it

  const std::size_t before = allocation_test::allocations;
  copy = few;
  const double of_few = sum_of(copy);
  copy = many;
  const std::size_t after = allocation_test::allocations;
  CHECK(after == before);
  CHECK((of_few == 45 && sum_of(copy) == 3 * 499'500 && copy.count() == 3000));
}

}  // namespace links_memory_test
