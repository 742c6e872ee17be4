"""The examples that make one drawing: koch, tree and l-system."""
import csv
import math
import re
import tempfile
import unittest
from pathlib import Path

from programs import hash_of, refusal, run


def rows_of(name, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shapes.csv")
        run(name, "--out", path, *options)
        return list(csv.DictReader(path.read_text().splitlines()))


def segments_of(name, *options):
    return [[float(row[column]) for column in ("x0", "y0", "x1", "y1")] for row in rows_of(name, *options)]


class Fractals(unittest.TestCase):
    def test_the_snowflake_has_its_known_area(self):
        sides = segments_of("koch", "--rounds", 3)
        self.assertEqual(len(sides), 192)
        self.assertAlmostEqual(sum(x1 * y0 - x0 * y1 for x0, y0, x1, y1 in sides) / 2, 0.670011, places=6)

    def test_rules_from_the_command_line_draw_the_koch_curve(self):
        traced = segments_of("l-system", "--axiom", "F", "--rule", "F -> F+F--F+F", "--angle", 60,
                             "--heading", 0, "--rounds", 3)
        direct = segments_of("koch", "--curve", "--side", 27, "--rounds", 3)
        self.assertEqual(len(traced), 64)
        self.assertLess(max(map(math.dist, traced, direct)), 1e-9)

    def test_rules_may_be_repeated(self):
        printed = run("l-system", "--axiom", "A", "--rule", "A=AB", "--rule", "B=A", "--rounds", 10, "--no-output")
        self.assertIn("symbols: 144\n", printed)

    def test_a_word_may_look_like_an_option_or_a_list(self):
        printed = run("l-system", "--axiom", "-X", "--rule", "X=[F][F]", "--rounds", 1, "--print", "--no-output")
        self.assertIn("word: -[F][F]\n", printed)

    def test_a_word_that_pitches_is_drawn_in_3d(self):
        (row,) = rows_of("l-system", "--axiom", "&F", "--angle", 90, "--rounds", 0)
        self.assertEqual([float(row[column]) for column in ("x1", "y1", "z1")], [0, 1, 0])

    def test_a_tree_has_a_leaf_at_each_tip(self):
        for options in ((), ("--3d",)):
            rows = rows_of("tree", *options)
            ends = {(row["x1"], row["y1"]) for row in rows if row["shape"] == "segment"}
            tips = ends - {(row["x0"], row["y0"]) for row in rows}
            self.assertEqual((len(ends), len(tips)), (1023, 512))
            self.assertEqual({(row["x"], row["y"]) for row in rows if row["shape"] == "sphere"}, tips)

    def test_the_hash_follows_the_seed(self):
        for example in (("tree",), ("l-system", "--axiom", "F", "--rule", "F=F+F; F=F-F")):
            self.assertEqual(hash_of(*example, "--seed", 2), hash_of(*example, "--seed", 2))
            self.assertNotEqual(hash_of(*example, "--seed", 2), hash_of(*example, "--seed", 3))

    def test_options_for_a_world_are_refused_by_name(self):
        for name in ("koch", "tree", "l-system"):
            listed = re.findall(r"--[\w-]+", run(name, "--help"))
            for option in ("--steps", "--threads", "--count", "--save", "--save-every", "--resume"):
                self.assertIn(option, refusal(name, option, 1))
                self.assertNotIn(option, listed)
        self.assertIn("--seed", refusal("koch", "--seed", 1))

    def test_bad_input_is_named(self):
        self.assertIn("limit", refusal("l-system", "--rounds", 40))
        self.assertIn("unbalanced bracket", refusal("l-system", "--axiom", "F", "--rule", "F=F[+F"))
        self.assertIn("--axiom", refusal("l-system", "--rule", "F=FX"))
        self.assertIn("rounds", refusal("koch", "--rounds", 30))
        self.assertIn("limit", refusal("tree", "--levels", 40))


if __name__ == "__main__":
    unittest.main()
