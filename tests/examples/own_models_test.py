"""What aggregation, slime and differential-growth grow, from their CSV."""
import csv
import itertools
import math
import statistics
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from programs import refusal, run


def rows_of(name, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shapes.csv")
        run(name, "--out", path, *options)
        return list(csv.DictReader(path.read_text().splitlines()))


def segments_of(name, *options):
    return [(complex(float(row["x0"]), float(row["y0"])), complex(float(row["x1"]), float(row["y1"])))
            for row in rows_of(name, *options)]


def cross(a, b):
    return (a.conjugate() * b).imag


def straddles(side, other):
    return math.prod(cross(other[1] - other[0], end - other[0]) for end in side) < 0


def crossings(sides):
    cells = defaultdict(list)
    for a, b in sides:
        spans = [range(math.floor(min(ends)), math.floor(max(ends)) + 1)
                 for ends in ((a.real, b.real), (a.imag, b.imag))]
        for cell in itertools.product(*spans):
            cells[cell].append((a, b))
    return {(p, q) for cell in cells.values() for p, q in itertools.combinations(cell, 2)
            if straddles(p, q) and straddles(q, p)}


class Aggregation(unittest.TestCase):
    def test_each_grain_touches_an_earlier_one(self):
        grains = segments_of("aggregation")
        self.assertGreater(len(grains), 10000)
        earlier = {0j}
        for root, grain in grains:
            self.assertIn(complex(round(root.real, 6), round(root.imag, 6)), earlier)
            self.assertLess(abs(grain - root), 1.05)
            earlier.add(complex(round(grain.real, 6), round(grain.imag, 6)))

    def test_its_fractal_dimension_is_near_1_71(self):
        """The count grows as the radius of gyration to that power."""
        clusters = [segments_of("aggregation", "--count", 1, "--steps", 1200000, "--seed", seed)
                    for seed in (1, 2, 3)]
        log_radii, log_counts = [], []
        for grains, halvings in itertools.product(clusters, range(6)):
            points = [grain for _, grain in grains[:len(grains) >> halvings]]
            centre = sum(points) / len(points)
            log_radii.append(math.log(statistics.fmean(abs(point - centre) ** 2 for point in points)) / 2)
            log_counts.append(math.log(len(points)))
        self.assertAlmostEqual(statistics.linear_regression(log_radii, log_counts).slope, 1.71, delta=0.07)


class Slime(unittest.TestCase):
    @staticmethod
    def scents(*options):
        """Each cell's scent, weakest first, read back from the green of its colour."""
        rows = rows_of("slime", "--size", 120, "--count", 3000, "--steps", 100, "--fade", 0.2, *options)
        glows = [(int(row["colour"][3:5], 16) / 255 - 0.07) / 0.95 for row in rows]
        return sorted(6 * glow / (1 - glow) for glow in glows)

    def test_the_scent_settles_at_what_is_laid_over_what_fades(self):
        scents = self.scents()
        self.assertEqual(len(scents), 120 * 120)
        self.assertAlmostEqual(sum(scents) / (3000 * 0.8 / 0.2), 1, delta=0.02)

    def test_following_the_scent_gathers_it_into_veins(self):
        def share_of_the_strongest_fifth(scents):
            return sum(scents[-len(scents) // 5:]) / sum(scents)

        self.assertGreater(share_of_the_strongest_fifth(self.scents()), 0.7)
        self.assertLess(share_of_the_strongest_fifth(self.scents("--turn", 0)), 0.45)


class DifferentialGrowth(unittest.TestCase):
    def test_the_curve_folds_and_stays_closed_and_simple(self):
        for options in (("--steps", 500), ("--steps", 300, "--room", 3, "--count", 60, "--seed", 2),
                        ("--steps", 1200, "--room", 10, "--seed", 3)):
            with self.subTest(options=options):
                sides = segments_of("differential-growth", *options)
                self.assertEqual([b for _, b in sides], [a for a, _ in sides[1:] + sides[:1]])
                self.assertEqual(crossings(sides), set())
                lengths = [abs(b - a) for a, b in sides]
                area = sum(cross(a, b) for a, b in sides) / 2
                self.assertLess(max(lengths), 1.5)
                self.assertGreater(sum(lengths), 3 * math.sqrt(4 * math.pi * area))

    def test_the_check_finds_a_figure_of_eight(self):
        self.assertEqual(len(crossings([(0j, 3 + 3j), (3 + 3j, 3 + 0j), (3 + 0j, 3j), (3j, 0j)])), 1)


class Options(unittest.TestCase):
    def test_a_bad_value_is_named(self):
        for name, option, value in [("aggregation", "--count", 0), ("slime", "--fade", 2),
                                    ("slime", "--size", 0), ("slime", "--sniff-distance", "nan"),
                                    ("differential-growth", "--room", 0),
                                    ("differential-growth", "--count", 2)]:
            self.assertIn(option[2:], refusal(name, option, value))


if __name__ == "__main__":
    unittest.main()
