"""What a GPU cannot run is refused in one sentence."""
import unittest

from mistakes_test import LOOKS, errors_of
from programs import built

INCLUDE = "#include <tropism/core/network.hpp>\n#include <tropism/gpu/world.hpp>\n"

# The members of an agent A besides its position, and what the compiler must say.
MISTAKES = [
    ("void update(auto&) {}", "An in-place kind cannot run on a GPU"),
    (LOOKS + "std::vector<int> past;", "no member may own memory"),
    (LOOKS + "using Links = tp::Undirected<>;", "A GPU keeps no links"),
    (LOOKS + "struct Shared { std::string name; };", "Settings and Shared values on a GPU"),
    (LOOKS + "void update(auto& step) { step.request([](auto&) {}); }", "Requests run one at a time"),
    (LOOKS + "void update(auto& step) { step.sleep_for(3); }", "Nothing wakes on a GPU"),
    ("void interact(const auto& around) const { around.overlapping(tp::Box2{}); }", "not by overlapping()"),
    ("void interact(const auto& around) const { around.nearest(7); }", "no nearest() at any distance"),
    ("void interact(const auto& around) const { around.within(1).nearest(7).centre(); }", "no nearest(k)"),
    ("auto interact(const auto& around) const { return around.within(1).nearest(); }"
     "void update(const auto&, auto&) {}", "not a way to another member"),
    ("int interact(const auto&) const { return 1; } void update(auto&) {}",
     "update must take what interact returns"),
]


@unittest.skipUnless("flocking-gpu" in built(), "Thrust is not installed")
class GpuMistakes(unittest.TestCase):
    def test_each_is_explained(self):
        errors = errors_of(INCLUDE + "".join(
            f"namespace model_{number} {{ struct A : tp::IAgent<A> {{ tp::Vec2 position; {members} }};\n"
            "void run(tp::HostGpuWorld<A>& world) { world.step(); } }\n"
            for number, (members, _) in enumerate(MISTAKES)))
        for _, advice in MISTAKES:
            self.assertEqual(sum(advice in error for error in errors), 1, (advice, errors))
        self.assertLessEqual(len(errors), len(MISTAKES) + 1, errors)

    def test_another_compiler_asks_for_nvcc(self):
        (error,) = errors_of(INCLUDE + "void run() { tp::GpuWorld<tp::Boid>().step(); }")
        self.assertIn("A GpuWorld needs nvcc", error)


if __name__ == "__main__":
    unittest.main()
