// The GPU's back end on the host. tests/gpu/run makes the same checks on a GPU.
// Needs: libthrust-dev

#include <tropism/io/csv.hpp>
#include <tropism/io/html.hpp>
#include <tropism/io/recorder.hpp>

#include "model_checks.hpp"
#include "strict_system.hpp"
#include "support/helpers.hpp"
#include "world_checks.hpp"

namespace gpu_checks {

TEST_CASE("random mixed models give World's result") {
  CHECK_NOTHROW((random_models<StrictSystem, 2, double>(1)));
  CHECK_NOTHROW((random_models<StrictSystem, 3, float>(1)));
}

TEST_CASE("the built-ins give World's result") {
  CHECK_NOTHROW(built_ins_2d<StrictSystem>(1));
  CHECK_NOTHROW(built_ins_3d<StrictSystem>(1));
}

TEST_CASE("a run moves between the CPU and the device") {
  CHECK_NOTHROW(moving_midway<StrictSystem>());
}
TEST_CASE("sums are exact and stay on the device") {
  CHECK_NOTHROW(sums_and_storage<StrictSystem>());
}
TEST_CASE("a steady step allocates nothing and copies once") {
  CHECK_NOTHROW(steady_steps<StrictSystem>());
}
TEST_CASE("a full device loses nothing") {
  CHECK_NOTHROW(full_device<StrictSystem>());
  CHECK_NOTHROW(wanting_less<StrictSystem>());
}
TEST_CASE("a failed step names its cause and is undone") { CHECK_NOTHROW(errors<StrictSystem>()); }

TEST_CASE("writers, films and recorders write what they do for a World") {
  const ScratchFolder folder;
  const auto files_of = [&](auto world) {
    tp::Film film;
    tp::Recorder recorder(world, folder / "means.csv");
    recorder.add_count("stones", tp::kind<Stone>).add_mean("east", tp::kind<Grazer>, Eastward{});
    world.run(4, [&](const auto&) {
      recorder.record();
      film.record(world);
    });
    tp::write_html(folder / "film.html", film);
    tp::write_csv(folder / "world.csv", world);
    return read_file(folder / "means.csv") + read_file(folder / "film.html") +
           read_file(folder / "world.csv");
  };
  const bool are_the_same = files_of(on_gpu<StrictSystem>(pasture())) == files_of(pasture());
  CHECK(are_the_same);
}

TEST_CASE("a fault's message is the one that the host would have thrown") {
  tp::detail::Fault fault;
  const auto add = [&](auto... pieces) { (fault.add(pieces), ...); };
  add(-3, " then ", 0.1F, 0.1, " and #", std::uint64_t{1} << 40);
  CHECK(fault.message() == "-3 then 0.10.1 and #1099511627776");
  for (int i = 0; i < 100; ++i) add("too long ", i);
  CHECK(fault.message().starts_with("-3 then 0.10.1 and #1099511627776too long 0too long 1"));
}

}  // namespace gpu_checks
