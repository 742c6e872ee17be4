"""What the colony grows, and where it starves."""
import csv
import math
import statistics
import tempfile
import unittest
from pathlib import Path

from programs import ROOT, refusal, results_of

SMALL = ("--size", 30, "--rate", 1.5, "--steps", 170)


class Colony(unittest.TestCase):
    def test_a_living_rim_surrounds_a_dead_core(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "cells.csv")
            results = results_of("colony", *SMALL, "--out", path)
            rows = list(csv.DictReader(path.read_text().splitlines()))
        self.assertGreater(int(results["dead"]), 100)
        self.assertGreater(int(results["living"]), 1000)
        self.assertTrue(0 < float(results["least oxygen"]) < 0.3)
        distances = {True: [], False: []}
        for row in rows:
            distances[row["colour"] == "#46506b"].append(math.hypot(*(float(row[axis]) for axis in "xyz")))
        self.assertLess(max(distances[True]), statistics.median(distances[False]))

        # They push each other apart: a full ball of them is about as dense as packed spheres.
        reach = statistics.median(distances[False])
        inside = sum(distance < reach for side in distances.values() for distance in side)
        self.assertTrue(0.8 < inside / (math.pi * reach ** 3) < 2)

    def test_none_starves_without_uptake_or_with_quick_diffusion(self):
        for option in (("--uptake", 0), ("--rate", 1e9)):
            results = results_of("colony", "--size", 16, "--steps", 100, "--no-output", *option)
            self.assertEqual((results["dead"], results["least oxygen"]), ("0", "1.000"))
            self.assertGreater(int(results["living"]), 1000)

    def test_without_diffusion_all_starve(self):
        self.assertEqual(results_of("colony", "--rate", 0, "--size", 8, "--steps", 2000, "--no-output")["living"], "0")

    def test_the_model_is_short(self):
        source = (ROOT / "examples/colony.cpp").read_text()
        self.assertLess(source[source.index("using Oxygen"):source.index("int main")].count("\n"), 60)

    def test_a_bad_value_is_named(self):
        for option, value in [("--count", 0), ("--size", 1), ("--rate", -1), ("--uptake", 2), ("--need", "nan")]:
            self.assertIn(option[2:], refusal("colony", option, value))


if __name__ == "__main__":
    unittest.main()
