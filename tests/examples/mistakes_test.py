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
    ("void interact(const auto& around) const { around.linked(); }", "To have links, a kind declares"),
    ("void update(auto& turn) { turn.parallel_for(9, [](std::size_t) {}); }", "work(begin, end)"),
    ("void update(auto& turn) { turn.within(2).for_each([](const auto&) {}); }",
     "for_each takes a function of three arguments"),
    ("void update(auto& turn) { turn.within(2).where([](const A&) { return true; }); }",
     "where takes a function of three arguments"),
    ("void update(auto& turn) { turn.within(2).sum([this](const A&, auto, auto) { return position; }); }",
     "captures nothing"),
    ("void update(auto& turn) { turn.within(2).sum([](const A&, const tp::Vec2&, double) { return 1; }); }",
     "takes (other, auto offset, auto distance2)"),
    ("void update(auto& turn) { turn.within(2).sum([](const A&, auto, auto d2) { return d2 < 1 ? 1 : 0; }); }",
     "use tp::only_if(condition, value)"),
    ("void update(auto& turn) { turn.at(tp::Vec3(1, 2, 3)).within(2).count(); }",
     "a vector of the same dimension and scalar"),
    ("tp::Order order = tp::Order::shuffled; void update(auto&) {}", "must be `static constexpr`"),
    ("void update(auto&) { std::map<tp::Handle<A>, int> scores; scores[handle()] = 1; }",
     "use an unordered container"),
]

SEES = "auto interact(const auto& around) const {{ return {}; }} void update(const auto&, auto&) {{}}"

# The same, for what compiles, since it could be meant.
DOUBTS = [
    (SEES.format("0.1 * (around.within(5).centre() - position)"), "returns an Eigen expression"),
    (SEES.format("std::pair(1, around.within(5).centre() - position)"), "returns an Eigen expression"),
    (SEES.format("around.within(5).nearest()"), "a way to another member"),
    (SEES.format("around.find(handle())"), "a way to another member"),
    ("struct Seen { tp::Vec2 pull; const A* mate; };" + SEES.format("Seen{position, around.find(handle())}"),
     "a way to another member"),
    ("void interact(const auto&) {}", "is not const itself"),
    ("auto Update(auto& step) { return step.now(); }", "`Update` is never called"),
    ("void interract(const auto&) const {}", "`interract` is never called"),
    ("void Show(auto&) const {}", "`Show` is never called"),
    ("void updates(auto&) {}", "`updates` is never called"),
    ("tp::Box2 Bounds() const;", "`Bounds` is never called"),
    ("struct settings {};", "it is spelt `Settings`"),
    ("using shared = int;", "it is spelt `Shared`"),
    ("struct Settings { void validate() {} };", "as it is not const"),
    ("struct Settings { void Validate() const {} };", "`Validate` is never called"),
]

# What resembles those, and must compile quietly.
INNOCENT = [
    "static constexpr bool silence_warnings = true; void Update(auto&) {} void interact(const auto&) {}",
    "struct Settings { static constexpr bool silence_warnings = true; void validate() {} };",
    "int updates; double field(double) const; struct Show {}; void Update(auto&) {} void update(auto&) {}",
    "auto interact(auto&& turn) { return turn.within(5).nearest(); } void update(const auto&, auto&) {}",
    "tp::Vec2 field(const auto&) const; double interaction(double), interaction(tp::Vec2); private: int shows;",
    SEES.format("tp::Vec2::Zero()"),
    SEES.format("Eigen::Matrix<double, 2, 1, Eigen::DontAlign>(position)"),
    SEES.format("std::pair(handle(), around.within(5).centre())"),
]

FLAT = """struct Deep : tp::IAgent<Deep, 3> {
  tp::Vec3 position;
  void update(auto& step) { position.head<2>() += step.random().direction(); }
};
void run(tp::World<Deep>& world) { world.step(); }
"""

# Five functions whose result dangles, and two that are never called.
STEERS = """#include <tropism/behaviors/steering.hpp>
struct Half {
  auto steer(const auto& self, const auto&) const { return tp::unit(self.position) / 2; }
  void after_move(const auto&, auto&) {}
  void show(const auto&, auto&) {}
};
struct Push {
  double radius = 5;
  auto sense(const auto&, const auto&, const tp::Vec2& offset, double) const { return -tp::unit(offset); }
  const tp::Vec2& steer(const auto&, const auto&, const auto& tally) const { return tally.sum; }
};
constexpr auto huddle = [](const auto& self, const auto& mates) { return mates.centre() - self.position; };
constexpr auto whirl = [](const tp::Vec2& point) { return tp::Vec2(-point.y(), point.x()) / 9; };
using Unlucky = tp::Vehicle<Half, Push, tp::Brain<decltype(huddle)>, tp::FollowFlow<decltype(whirl)>>;
void run(tp::World<Unlucky>& world) { world.step(), tp::write_svg("a.svg", world); }
const tp::FlowGrid grid(tp::Box2{{0, 0}, {1, 1}}, {2, 2}, [](const tp::Vec2& point) { return -tp::unit(point); });
"""


def models_of(kinds):
    """They share one file, as the headers take most of the time."""
    return "".join(
        f"namespace model_{number} {{ struct A : tp::IAgent<A> {{ tp::Vec2 position; {members} }};\n"
        "void run(tp::World<A>& world) { world.step(); } }\n" for number, members in enumerate(kinds))


def messages_of(source, *flags):
    """The library is among the system's headers, as it is under CMake."""
    compiler = [re.sub("^-I", "-isystem", word) for word in shlex.split(os.environ["COMPILE"])]
    command = [*compiler, *flags, "-fsyntax-only", "-x", "c++", "-"]
    text = "#include <tropism/tropism.hpp>\n#include <map>\nnamespace tp = tropism;\n" + source
    return subprocess.run(command, input=text, text=True, capture_output=True, check=False).stderr


def errors_of(source, *flags):
    return re.findall(r"error: (.*)", messages_of(source, "-w", *flags))


class Mistakes(unittest.TestCase):
    def test_each_is_explained(self):
        errors = errors_of(models_of(members for members, _ in MISTAKES))
        for _, advice in MISTAKES:
            self.assertEqual(sum(advice in error for error in errors), 1, (advice, errors))
        self.assertLess(len(errors), 2 * len(MISTAKES), errors)

    def test_what_could_be_meant_gets_one_warning(self):
        messages = messages_of(models_of([members for members, _ in DOUBTS] + INNOCENT) + FLAT)
        self.assertNotIn("error:", messages)
        warnings = re.findall(r"warning: (.*)", messages)
        expected = [advice for _, advice in DOUBTS] + ["use direction_like(position)"]
        for advice in expected:
            self.assertEqual(sum(advice in text for text in warnings), expected.count(advice), (advice, warnings))
        self.assertEqual(len(warnings), len(expected), warnings)

    def test_the_mistakes_of_policies_are_warned_of(self):
        messages = messages_of(STEERS)
        self.assertNotIn("error:", messages)
        warnings = "\n".join(re.findall(r"warning: (.*)", messages))
        self.assertEqual(warnings.count("returns an Eigen expression"), 5, warnings)
        self.assertEqual(warnings.count("is never called, as it is not const"), 2, warnings)

    def test_a_macro_silences_every_warning(self):
        self.assertEqual(messages_of(models_of([DOUBTS[0][0]]) + FLAT, "-DTROPISM_SILENCE_WARNINGS"), "")

    @unittest.skipUnless(os.environ.get("HAS_MPI", "").upper() == "TRUE", "MPI is not installed")
    def test_ranks_refuse_what_they_cannot_run(self):
        errors = errors_of("""#include <tropism/adapters/mpi.hpp>
            #include <tropism/core/network.hpp>
            struct Looks : tp::IAgent<Looks> { tp::Vec2 position; void interact(auto&) {} };
            struct Acts : tp::IAgent<Acts> { tp::Vec2 position; void update(auto&) {} };
            struct Clock : tp::IDynamics<Clock> {};
            void run(tp::MpiWorld<Looks>& a, tp::MpiWorld<Acts>& b, tp::MpiWorld<Clock>& c) {
              a.now(), b.now(), c.now();
            }
            struct Node : tp::IAgent<Node> { using Links = tp::Undirected<>; tp::Vec2 position; };
            void run(tp::MpiWorld<Node>& world) { world.now(); }""")
        self.assertIn("An in-place kind cannot run across ranks", errors[0])
        self.assertIn("An in-place kind cannot run across ranks", errors[1])
        self.assertIn("a kind without a position belongs to no rank", errors[2])
        self.assertTrue(any("a kind that declares Links needs a World" in error for error in errors), errors)

    def test_an_offset_names_the_header_that_it_needs(self):
        errors = errors_of("""#include <tropism/geometry/region.hpp>
            tp::Region grown(const tp::Region& site) { return site.offset(1); }""")
        self.assertIn("need <tropism/adapters/cutting.hpp>", errors[0])

    def test_an_older_standard_stops_at_once(self):
        errors = errors_of("", "-std=c++17")
        self.assertIn("compile with -std=c++20", errors[0])
        self.assertLessEqual(len(errors), 2)


if __name__ == "__main__":
    unittest.main()
