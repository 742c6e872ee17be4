"""What the examples of springs, the classic models and sweeps print and write."""
import csv
import math
import re
import statistics
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from programs import PROGRAMS, ROOT, hash_of, refusal, run


def printed(name, *options):
    return dict(line.split(": ") for line in run(name, "--no-output", *options).splitlines())


def rows_of(name, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.csv")
        run(name, "--out", path, *options)
        return list(csv.DictReader(path.read_text().splitlines()))


def length(row):
    return math.dist(*([float(row[axis + end]) for axis in "xy"] for end in "01"))


class Springs(unittest.TestCase):
    def test_the_rope_keeps_its_length(self):
        strings = [row for row in rows_of("rope") if row["kind"] == "Spring"]
        self.assertEqual(len(strings), 39)
        self.assertAlmostEqual(sum(map(length, strings)), 160, delta=8)

    def test_the_cloth_rests_on_the_ball(self):
        sides = rows_of("cloth", "--side", 15, "--steps", 150)
        knots = {tuple(float(row[axis + "0"]) for axis in "xyz") for row in sides}
        self.assertEqual(len(knots), 15 * 15)
        self.assertAlmostEqual(min(math.hypot(*knot) for knot in knots), 22)
        self.assertLess(min(z for _, _, z in knots), -10)

    def test_the_graph_is_a_tree_whose_nodes_keep_apart(self):
        rows = rows_of("graph", "--count", 60, "--steps", 400)
        nodes = [(float(row["x"]), float(row["y"])) for row in rows if row["kind"] == "Node"]
        self.assertEqual((len(nodes), len(rows)), (60, 60 + 59 + 1))  # and the gardener
        self.assertGreater(min(math.dist(a, b) for a in nodes for b in nodes if a is not b), 0.4)

    @unittest.skipUnless((PROGRAMS / "box2d-toys").exists(), "needs Box2D")
    def test_box2d_keeps_the_fish_in_and_its_toys_recolour_them(self):
        fish = [row for row in rows_of("box2d-toys") if row["kind"] == "Fish"]
        self.assertEqual(len(fish), 300)
        self.assertTrue(all(0 < float(row["x"]) < 40 and 0 < float(row["y"]) < 24 for row in fish))
        self.assertEqual({row["colour"] for row in fish} - {"#9aa5b1"}, {"#d8433b", "#1d8a8a", "#e8a33a"})


class Models(unittest.TestCase):
    def test_sizes(self):
        for size, residents, sheep, wolves in (("small", 1000, 60, 40), ("large", 8000, 1000, 500)):
            self.assertTrue(printed("schelling", "--size", size)["content"].endswith(f" of {residents}"))
            self.assertEqual(printed("predator-prey", "--size", size, "--steps", 0),
                             {"sheep": str(sheep), "wolves": str(wolves)})

    def test_a_full_town_and_an_extinct_meadow_end_cleanly(self):
        full = ("schelling", "--side", 10, "--count", 100)
        self.assertEqual(printed(*full), printed(*full, "--steps", 0))
        self.assertIn("count", refusal("schelling", "--side", 10, "--count", 101))
        self.assertEqual(printed("predator-prey", "--sheep", 0), {"sheep": "0", "wolves": "0"})

    def test_the_equations_reach_the_known_point(self):
        self.assertEqual(printed("lotka-volterra", "--count", 300)["equations"], "1.026345 0.909691")

    def test_the_manual_counts_its_programs_lines(self):
        page = (ROOT / "docs/models.md").read_text().split("## Writing them yourself")[1]
        programs = re.findall(r"```cpp\n(.*?)```", page, re.S)
        counts = [2 + len(re.findall(r"^ *(?!//)\S", program, re.M)) for program in programs]
        self.assertIn("| The whole programs below | {} | {} | {} |".format(*counts), page)


class Sweep(unittest.TestCase):
    QUICK = ("--points", 3, "--seeds", 2, "--seed", 5, "--steps", 20)

    def test_the_table_is_in_order_and_follows_the_curve(self):
        rows = rows_of("sweep", *self.QUICK)
        self.assertEqual([(row["radius"], row["tolerance"], row["seed"]) for row in rows],
                         [(r, t, s) for r in "123" for t in ("0", "0.5", "1") for s in "56"])
        for tolerance, expected in (("0", 0.5), ("0.5", 0.9), ("1", 0.5)):
            shares = [float(row["segregation"]) for row in rows if row["tolerance"] == tolerance]
            self.assertAlmostEqual(statistics.mean(shares), expected, delta=0.05)

    def test_a_row_is_the_run_that_schelling_makes(self):
        (row,) = [row for row in rows_of("sweep", *self.QUICK)
                  if (row["radius"], row["tolerance"], row["seed"]) == ("2", "0.5", "6")]
        alone = printed("schelling", "--count", 1400, "--radius", 2, "--tolerance", 0.5, "--seed", 6)
        self.assertEqual(alone, {"content": f"{row['content']} of 1400",
                                 "segregation": f"{float(row['segregation']):.3f}"})

    def test_threads_change_nothing(self):
        one = hash_of("sweep", *self.QUICK, "--threads", 1)
        self.assertEqual(hash_of("sweep", *self.QUICK, "--threads", 3), one)
        self.assertNotEqual(hash_of("sweep", *self.QUICK, "--seed", 6), one)

    def test_the_chart_has_a_line_for_each_radius(self):
        with tempfile.TemporaryDirectory() as folder:
            run("sweep", *self.QUICK, "--out", Path(folder, "a.svg"))
            chart = ElementTree.parse(Path(folder, "a.svg"))
        self.assertEqual(len(chart.findall("{*}polyline")), 3)

    def test_bad_options_are_named(self):
        for options in (("--out", "a.obj"), ("--points", 1), ("--seeds", 0), ("--count", 1601), ("--rng", "java")):
            self.assertIn(options[0].lstrip("-"), refusal("sweep", *options))


if __name__ == "__main__":
    unittest.main()
