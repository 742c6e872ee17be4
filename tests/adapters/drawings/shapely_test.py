"""Shapely calls the outlines for cutting valid, and makes the same shapes itself."""
# Needs: python3-shapely
import ast
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

try:
    from shapely.geometry import MultiPoint, MultiPolygon, Point, Polygon, box
    from shapely.ops import unary_union
    from shapely.validation import explain_validity
except ImportError:
    Polygon = None

ROOT = Path(__file__).resolve().parents[3]
TOLERANCE = 0.005  # half of that which the specimens ask for, as it is a mean
SEGMENT, SPHERE, BOX, POLYGON, TUBE = 2, 3, 4, 5, 7


def specimens():
    program = Path(os.environ.get("PROGRAM_FOLDER", ROOT / "build/tests/bin")) / "test-adapters-drawings"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([program, "cutting specimens"], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return [ast.literal_eval(line) for line in (Path(folder) / "specimens.txt").read_text().splitlines()]


def thickened(width, form, points, *radii):
    if form == SPHERE:
        return Point(points[0]).buffer(radii[0])
    if form == BOX:
        return box(*points[0], *points[1]).buffer(0)
    if form == POLYGON:
        return Polygon(points)
    assert form in (SEGMENT, TUBE), form
    discs = [Point(point).buffer(max(radius, width / 2)) for point, radius in zip(points, radii)]
    return MultiPoint([point for disc in discs for point in disc.exterior.coords]).convex_hull


def shape_of(loops):
    """Each clockwise loop is a hole in the least outline round it."""
    rings = sorted(map(Polygon, loops), key=lambda ring: ring.area)
    pieces = [(ring, []) for ring in rings if ring.exterior.is_ccw]
    for hole in (ring for ring in rings if not ring.exterior.is_ccw):
        next(holes for outline, holes in pieces if outline.covers(hole)).append(hole.exterior)
    return MultiPolygon([Polygon(outline.exterior, holes) for outline, holes in pieces])


@unittest.skipUnless(Polygon, "shapely is not installed")
class Cutting(unittest.TestCase):
    def judge(self, region, expected, stray):
        """The two may differ by a band as wide as `stray`."""
        area, pieces, loops = region
        shape = shape_of(loops)
        self.assertEqual(explain_validity(shape), "Valid Geometry")
        self.assertEqual(len(shape.geoms), pieces)
        self.assertAlmostEqual(shape.area, area, delta=1e-7 * area)
        self.assertLessEqual(shape.symmetric_difference(expected).area, stray * expected.length)
        return shape

    def test_every_operation(self):
        cases = specimens()
        self.assertEqual(len(cases), 10)
        for number, (width, figures, site, thick, *results) in enumerate(cases):
            with self.subTest(number):
                site = shape_of(site[2])
                thick = self.judge(thick, unary_union([thickened(width, *figure) for figure in figures]), TOLERANCE)
                expected = [(thick.union(site), 1e-6), (thick.intersection(site), 1e-6),
                            (thick.difference(site), 1e-6), (thick.buffer(0.5), TOLERANCE), (thick.buffer(-0.25), TOLERANCE),
                            (thick.difference(thick.buffer(-0.125)), TOLERANCE)]
                for result, (shape, stray) in zip(results, expected, strict=True):
                    self.judge(result, shape, stray)


if __name__ == "__main__":
    unittest.main()
