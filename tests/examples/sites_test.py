"""inspect, panel, venation and coral, judged from the files that they write."""
import csv
import math
import struct
import tempfile
import unittest
import zlib
from pathlib import Path

from programs import ROOT, built, hash_of, refusal, results_of, run

# Two pieces, far from the origin: 100 x 60 with a hole of 20 x 20, and 30 x 30.
BOXES = [(5000, 0, 5100, 60), (5040, 20, 5060, 40), (5120, 0, 5150, 30)]
CUBE = "".join(f"v {1000 + i % 2 / 100} {i // 2 % 2 / 100} {i // 4 / 100}\n" for i in range(8))
FACES = ["f 1 3 4 2\n", "f 1 2 6 5\n", "f 3 7 8 4\n", "f 1 5 7 3\n", "f 2 4 8 6\n", "f 5 6 8 7\n"]


def depth(x, y):
    """How far a point is inside the site, or at least which side it is on."""
    plate, hole, island = (min(x - left, right - x, y - low, top - y) for left, low, right, top in BOXES)
    from_hole = -hole if hole > 0 else math.hypot(max(abs(x - 5050) - 10, 0), max(abs(y - 30) - 10, 0))
    return max(min(plate, from_hole), island)


def dxf_of(boxes):
    loops = "".join("0\nLWPOLYLINE\n90\n4\n70\n1\n" + "".join(f"10\n{x}\n20\n{y}\n" for x, y in ((a, b), (c, b), (c, d), (a, d)))
                    for a, b, c, d in boxes)
    return f"0\nSECTION\n2\nENTITIES\n{loops}0\nENDSEC\n0\nEOF\n"


def png_of(rows):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(b"".join(bytes([0, *row]) for row in rows))) + chunk(b"IEND", b""))


@unittest.skipUnless({"panel", "venation", "coral", "inspect"} <= set(built()), "the readers' libraries are not installed")
class Sites(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.site = self.folder / "site.dxf"
        self.site.write_text(dxf_of(BOXES))

    def results(self, name, shape, columns, *options):
        """What it prints, and those columns of each such shape."""
        printed = results_of(name, *options, "--out", self.folder / "a.csv")
        rows = csv.DictReader((self.folder / "a.csv").read_text().splitlines())
        return (printed,
                [[float(row[column]) for column in columns.split()] for row in rows if row["shape"] == shape])

    def test_a_panel_keeps_its_gap_and_margin_and_follows_its_image(self):
        image = self.folder / "ramp.png"
        image.write_bytes(png_of([[255 * x // 49 for x in range(50)]] * 20))
        printed, holes = self.results("panel", "sphere", "x y radius", "--site", self.site, "--image", image,
                                      "--radius", 3, "--smallest", 0.25, "--gap", 0.5, "--margin", 2)
        self.assertEqual(int(printed["holes"]), len(holes))
        for i, (x, y, radius) in enumerate(holes):
            self.assertAlmostEqual(radius, 0.75 + 2.25 * (x - 5001.5) / 147, delta=0.02)
            self.assertGreaterEqual(depth(x, y), radius + 2)
            self.assertTrue(all(math.hypot(x - u, y - v) >= radius + other + 0.5 for u, v, other in holes[:i]))
        self.assertGreater(sum(x > 5120 for x, _, _ in holes), 12)
        area = sum(math.pi * radius ** 2 for _, _, radius in holes)
        self.assertAlmostEqual(float(printed["open share"]), area / 6500, delta=0.001)
        self.assertGreater(area / 6500, 0.45)

    def test_veins_fill_both_pieces_and_cross_no_hole(self):
        printed, veins = self.results("venation", "tube", "x0 y0 x1 y1", "--site", self.site, "--count", 1000)
        self.assertEqual((printed["roots"], printed["finished"]), ("2", "yes"))
        self.assertEqual(len(veins) + 2, int(printed["nodes"]))
        self.assertEqual(len({(a, b) for a, b, _, _ in veins} - {(c, d) for _, _, c, d in veins}), 2)
        self.assertTrue(all(depth(a + (c - a) * t / 8, b + (d - b) * t / 8) >= 0 for a, b, c, d in veins for t in range(9)))
        for x, y in ((x, y) for x in range(5001, 5150, 7) for y in range(1, 60, 7) if depth(x, y) > 0):
            self.assertLess(min(math.hypot(x - c, y - d) for _, _, c, d in veins), 4.5)

    def test_coral_fills_a_closed_mesh_and_covers_an_open_one(self):
        mesh = self.folder / "box.obj"
        for faces, where in ((FACES, "inside"), (FACES[:5], "on the surface")):
            mesh.write_text(CUBE + "".join(faces))
            printed, balls = self.results("coral", "tube", "x1 y1 z1", "--mesh", mesh, "--count", 200)
            self.assertEqual((printed["grows"], printed["roots"], printed["finished"]), (where, "1", "yes"))
            balls = [((x - 1000) * 100, y * 100, z * 100) for x, y, z in balls]
            depths = [0.5 - max(abs(value - 0.5) for value in ball) for ball in balls]
            self.assertGreater(min(depths), -1e-6)
            self.assertEqual(max(depths) > 0.01, where == "inside")
            self.assertEqual(len({tuple(value > 0.5 for value in ball) for ball in balls}), 8)

    def test_inspect_describes_each_kind_of_file(self):
        self.assertEqual(results_of("inspect", self.site),
                         {"area": "6500", "width": "150", "height": "60", "pieces": "2", "holes": "1", "corner": "5000 0"})
        self.assertIn("(0, 0) and (0, 4)", refusal("inspect", ROOT / "tests/data/drawings/bad-gap.dxf"))
        mesh, table, image = (self.folder / name for name in ("box.OBJ", "points.csv", "ramp.png"))
        mesh.write_text(CUBE + "".join(FACES))
        found = results_of("inspect", mesh, "--unit", 100)
        self.assertEqual([found[name] for name in ("area", "triangles", "closed", "volume")], ["6", "12", "yes", "1"])
        mesh.write_text(CUBE + "".join(FACES[:5]))
        found = results_of("inspect", mesh, "--out", self.folder / "box.svg")
        self.assertEqual((found["closed"], "volume" in found, (self.folder / "box.svg").exists()), ("no", False, True))
        run("inspect", mesh, "--out", self.folder / "box.stl")
        self.assertEqual(results_of("inspect", self.folder / "box.stl")["triangles"], "10")
        table.write_text("x;y;z\r\n1,5;2;0\r\n2,5;4;1\r\n")
        self.assertEqual(results_of("inspect", table), {"points": "2", "mean": "2 3 0.5"})
        self.assertIn("--layer", refusal("inspect", table, "--layer", "a"))
        image.write_bytes(png_of([[0, 255, 0, 0]]))
        self.assertEqual(results_of("inspect", image), {"pixels": "4 1", "mean": "0.25"})

    def test_no_output_replaces_an_input(self):
        for command in (["inspect", self.site], ["panel", "--site", self.site], ["venation", "--site", self.site]):
            self.assertIn("same file", refusal(*command, "--out", self.site))
        self.assertEqual(self.site.read_text(), dxf_of(BOXES))

    def test_each_ends_in_a_part(self):
        cut, plot, solid = (self.folder / name for name in ("a.dxf", "a.svg", "a.stl"))
        printed = results_of("panel", "--site", self.site, "--count", 200, "--out", cut, "--out", plot)
        for path in (cut, plot):
            found = results_of("inspect", path)
            self.assertEqual((found["pieces"], int(found["holes"])), ("2", int(printed["holes"]) + 1))
            self.assertAlmostEqual(float(found["area"]) / 6500, 1 - float(printed["open share"]), delta=0.003)
        run("venation", "--site", self.site, "--count", 300, "--kerf", 0.2, "--scale", 0.5, "--out", cut)
        found = results_of("inspect", cut)
        self.assertEqual(found["pieces"], "2")
        self.assertAlmostEqual(float(found["width"]), 75.2, delta=0.001)
        run("panel", "--site", self.site, "--count", 20, "--strut", 6, "--out", solid)
        self.assertAlmostEqual(float(results_of("inspect", solid)["size"].split()[0]), 150, delta=1)
        self.assertEqual(results_of("coral", "--count", 60, "--out", solid)["shells"], "1")
        self.assertEqual(results_of("inspect", solid)["closed"], "yes")

    def test_a_finished_growth_resumes_as_it_is(self):
        saved = self.folder / "saved"
        self.assertEqual(hash_of("coral", "--count", 60, "--save", saved), hash_of("coral", "--resume", saved))

    def test_the_samples(self):
        self.assertAlmostEqual(int(run("panel", "--count", 1000, "--no-output").split()[1]), 1000, delta=200)
        self.assertNotEqual(hash_of("panel", "--count", 300), hash_of("panel", "--count", 300, "--invert"))
        for name in ("venation", "coral"):
            self.assertRegex(run(name, "--no-output"), r"(?s)roots: 1\n.*finished: yes")

    def test_what_makes_no_sense_is_refused_by_name(self):
        for name, *options in (("panel", "--steps", 3), ("panel", "--radius", 0), ("panel", "--radius", 1e-5),
                               ("panel", "--gap", -1), ("panel", "--count", 9, "--radius", 2), ("venation", "--count", 0),
                               ("venation", "--view-azimuth", 3), ("coral", "--influence", 0)):
            self.assertIn(options[0][2:], refusal(name, *options, "--no-output"))
        for name, option in (("panel", "--site"), ("panel", "--image"), ("venation", "--site"), ("coral", "--mesh")):
            self.assertIn("absent.obj", refusal(name, option, self.folder / "absent.obj", "--no-output"))


if __name__ == "__main__":
    unittest.main()
