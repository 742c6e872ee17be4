#include "golden.hpp"

#include "other_unit.hpp"
#include "support/helpers.hpp"

namespace golden_test {

TEST_CASE("every family of models has its golden hash") {
  for (const golden::Run& run : golden::runs) {
    INFO(run.name);
    CHECK(run.hash() == run.expected);
  }
}

TEST_CASE("a world passes between translation units, though one is built for AVX2") {
  if (tp::is_available(tp::Kernel::avx2) || !other_unit_needs_avx2) {
    const tp::FlockingSettings settings{.count = 500, .extent = 50};
    Flock here(settings.world(), settings), both(settings.world(), settings);
    tp::Bird<>::populate(here), tp::Bird<>::populate(both);
    here.run(6);
    for (int i = 0; i < 3; ++i) step_in_other_unit(both), both.step();
    CHECK(both.hash() == here.hash());
  }
}

}  // namespace golden_test
