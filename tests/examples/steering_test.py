"""The steering examples, judged by the trails that they write."""
import csv
import math
import tempfile
import unittest
from pathlib import Path

from programs import refusal, run


def shapes_of(name, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shapes.csv")
        run(name, "--out", path, *options)
        with path.open(newline="") as file:
            return list(csv.DictReader(file))


def points(rows, shape, *columns):
    return [tuple(float(row[column]) for column in columns) for row in rows if row["shape"] == shape]


class SteeringExamples(unittest.TestCase):
    def test_fish_pass_the_rocks_without_touching_them(self):
        for sense in ("feeler", "view"):
            rows = shapes_of("obstacles", "--sense", sense, "--count", 30, "--steps", 800)
            rocks = points(rows, "sphere", "x", "y", "radius")
            gap = min(math.dist(point, (x, y)) - radius
                      for point in points(rows, "segment", "x1", "y1") for x, y, radius in rocks)
            self.assertTrue(0 < gap < 25, (sense, gap))
            self.assertGreater(min(points(rows, "arrow", "x"))[0], 1200, sense)

    def test_seekers_end_at_the_target(self):
        ends = points(shapes_of("seek", "--count", 12, "--steps", 2000), "arrow", "x", "y")
        self.assertEqual(len(ends), 12)
        self.assertLess(max(math.dist(end, (90, 40)) for end in ends), 0.1)

    def test_bad_options_are_named(self):
        self.assertIn("mass", refusal("seek", "--mass", 0))
        self.assertIn("path's radius", refusal("crowd", "--road-radius", -1))
        self.assertIn("columns", refusal("flow-field", "--columns", 0))
        self.assertIn("view", refusal("boids-3d", "--view", 200))
        self.assertIn("alignment radius", refusal("boids", "--alignment-radius", 0))


if __name__ == "__main__":
    unittest.main()
