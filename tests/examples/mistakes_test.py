"""The first error for each of a newcomer's mistakes is one sentence that says what to do."""
import os
import re
import shlex
import subprocess
import unittest

LOOKS = "void interact(const auto&) const {}"

# The members of an agent A besides its position, and what the compiler must say.
MISTAKES = [
    ("int interact(const auto&) const { return 1; } void update(auto&) {}",
     "update must take what interact returns"),
    ("void update() {}", "update must take `auto& step` alone"),
    ("void interact(const auto& around) const { around.any_within(tp::kind<tp::Boid>, 1); }",
     "not one of those that the World lists"),
    ("void interact(const auto& around) const { around.random().uniform(); }",
     "use step.random() in update"),
    ("void interact(const auto& around) const { around.edit(handle())->position *= 2; }",
     "A const interact cannot edit()"),
    ("void interact(const auto& around) const { around.remove(); }", "act in update"),
    (LOOKS + "void update(auto& step) { step.within(2).count(); }", "look in interact"),
    (LOOKS + "void update(auto& step) { step.edit(handle())->position *= 2; }",
     "A parallel update cannot edit()"),
    ("void update(auto& turn) { turn.parallel_for(9, [](std::size_t) {}); }", "work(begin, end)"),
]


def errors_of(source, *flags):
    command = [*shlex.split(os.environ["COMPILE"]), *flags, "-w", "-fsyntax-only", "-x", "c++", "-"]
    text = "#include <tropism/tropism.hpp>\nnamespace tp = tropism;\n" + source
    result = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
    return re.findall(r"error: (.*)", result.stderr)


class Mistakes(unittest.TestCase):
    def test_each_is_explained(self):
        """They share one file, as the headers take most of the time."""
        errors = errors_of("".join(
            f"namespace mistake_{number} {{ struct A : tp::IAgent<A> {{ tp::Vec2 position; {members} }};\n"
            "void run(tp::World<A>& world) { world.step(); } }\n"
            for number, (members, _) in enumerate(MISTAKES)))
        for _, advice in MISTAKES:
            self.assertEqual(sum(advice in error for error in errors), 1, (advice, errors))
        self.assertLess(len(errors), 2 * len(MISTAKES), errors)

    @unittest.skipUnless(os.environ.get("HAS_MPI", "").upper() == "TRUE", "MPI is not installed")
    def test_ranks_refuse_what_they_cannot_run(self):
        errors = errors_of("""#include <tropism/adapters/mpi.hpp>
            struct Looks : tp::IAgent<Looks> { tp::Vec2 position; void interact(auto&) {} };
            struct Acts : tp::IAgent<Acts> { tp::Vec2 position; void update(auto&) {} };
            struct Clock : tp::IDynamics<Clock> {};
            void run(tp::MpiWorld<Looks>& a, tp::MpiWorld<Acts>& b, tp::MpiWorld<Clock>& c) {
              a.now(), b.now(), c.now();
            }""")
        self.assertIn("An in-place kind cannot run across ranks", errors[0])
        self.assertIn("An in-place kind cannot run across ranks", errors[1])
        self.assertIn("a kind without a position belongs to no rank", errors[2])

    def test_an_older_standard_stops_at_once(self):
        errors = errors_of("", "-std=c++17")
        self.assertIn("compile with -std=c++20", errors[0])
        self.assertLessEqual(len(errors), 2)


if __name__ == "__main__":
    unittest.main()
