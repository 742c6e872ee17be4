"""Vicsek's flock against its closed forms, and the files of a sweep."""
import csv
import math
import statistics
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

from programs import PROGRAMS, ROOT, hash_of, refusal, run

SMALL = ("--count", 100, "--side", 5, "--seeds", 2, "--steps", 200)


class Vicsek(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def rows(self, name):
        return list(csv.DictReader((self.folder / name).read_text().splitlines()))

    def curves(self, *options):
        """The mean order at each noise, for metric neighbours and for the nearest."""
        run("vicsek", *SMALL, *options, "--out", self.folder / "a.csv")
        orders = {"metric": {}, "nearest": {}}
        for row in self.rows("a.csv"):
            orders[row["neighbours"]].setdefault(row["noise"], []).append(float(row["order"]))
        return [[statistics.mean(seeds) for seeds in curve.values()] for curve in orders.values()]

    def test_order_falls_from_one_to_that_of_random_headings(self):
        for curve in self.curves("--points", 4, "--out", self.folder / "a.svg"):
            self.assertEqual(curve, sorted(curve, reverse=True))
            self.assertGreater(curve[0], 0.99)
            self.assertAlmostEqual(curve[-1], math.sqrt(math.pi / 400), delta=0.012)
        self.assertEqual(len(ElementTree.parse(self.folder / "a.svg").findall("{*}polyline")), 2)

    def test_if_all_see_all_the_order_is_the_mean_cosine_of_the_noise(self):
        for (order,) in self.curves("--noise", 3, "--radius", 5, "--k", 99):
            self.assertAlmostEqual(order, math.sin(1.5) / 1.5, delta=0.012)

    def test_each_rule_has_its_own_reach(self):
        (metric,), (nearest,) = self.curves("--noise", 1, "--radius", 0.001)
        self.assertTrue(metric < 0.2 and nearest > 0.9)
        (metric,), (nearest,) = self.curves("--noise", 1, "--k", 0)
        self.assertTrue(nearest < 0.2 and metric > 0.9)

    def test_the_result_is_the_mean_of_the_second_half_of_the_series(self):
        run("vicsek", *SMALL, "--noise", 2, "--neighbours", "nearest", "--series", self.folder / "series.csv",
            "--out", self.folder / "a.csv", "--out", self.folder / "a.svg")
        series = [row for row in self.rows("series.csv") if row["seed"] == "2"]
        self.assertEqual([int(row["step"]) for row in series], list(range(1, 201)))
        self.assertAlmostEqual(statistics.mean(float(row["order"]) for row in series[100:]),
                               float(self.rows("a.csv")[1]["order"]), places=14)
        (line,) = ElementTree.parse(self.folder / "a.svg").findall("{*}polyline")
        self.assertEqual(len(line.get("points").split()), 200)

    def test_a_killed_sweep_resumes_on_other_threads(self):
        journal = self.folder / "journal.csv"
        options = [*SMALL, "--points", 6, "--journal", journal]
        with subprocess.Popen([PROGRAMS / "vicsek", *map(str, options), "--no-output", "--threads", "1"],
                              stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (journal.exists() and ",end," in journal.read_text()):
                time.sleep(0.005)
            process.kill()
        self.assertEqual(hash_of("vicsek", *options, "--threads", 3, "--series", self.folder / "a.csv"),
                         hash_of("vicsek", *options[:-2], "--threads", 1, "--series", self.folder / "b.csv"))
        self.assertTrue(self.rows("a.csv") == self.rows("b.csv"))
        whole = journal.read_text()
        self.assertEqual(whole.count(",end,"), 24)
        for change in (("--steps", 100), ("--speed", 1), ("--seed", 2)):
            self.assertIn("another sweep", refusal("vicsek", *options, *change))
        for output in ("--out", "--series"):
            self.assertIn("same file", refusal("vicsek", *options, output, journal))
        self.assertTrue(journal.read_text() == whole)

    def test_the_model_is_short(self):
        source = (ROOT / "examples/vicsek.cpp").read_text()
        self.assertLess(source[:source.index("int main")].count("\n"), 60)

    def test_a_bad_value_is_named(self):
        for option, value in [("--count", 0), ("--side", 0), ("--speed", -1), ("--radius", "nan"), ("--k", -1),
                              ("--points", 1), ("--noise", -1), ("--steps", 0), ("--neighbours", "all"),
                              ("--series", self.folder / "absent/a.csv")]:
            self.assertIn(option, refusal("vicsek", option, value))


if __name__ == "__main__":
    unittest.main()
