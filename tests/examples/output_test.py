"""The examples' output options, and their players at full size."""
# Needs: chromium
import re
import sys
import tempfile
import unittest
from pathlib import Path

from programs import PROGRAMS, ROOT, attempt, refusal, run

sys.path.append(str(ROOT / "tests/support"))
from browser import Browser, find_chromium


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def rows(self, name):
        return len((self.folder / name).read_text().splitlines()) - 1


class Options(InFolder):
    def test_the_extension_picks_the_format(self):
        starts = {"svg": b"<svg", "HTML": b"<!doctype", "obj": b"# ", "dxf": b"0\nSECTION", "csv": b"x0,"}
        if ".png" in run("branch-hex", "--help"):
            starts |= {"png": b"\x89PNG", "pdf": b"%PDF"}
        run("branch-hex", "--steps", 20, *(f"--out={self.folder}/a.{extension}" for extension in starts))
        for extension, start in starts.items():
            self.assertTrue((self.folder / f"a.{extension}").read_bytes().startswith(start), extension)
        self.assertEqual((self.folder / "a.obj").read_text().count("\nl "), self.rows("a.csv"))
        self.assertEqual((self.folder / "a.dxf").read_text().count("\nLINE\n"), self.rows("a.csv"))

    def test_pages_and_tubes(self):
        run("branch-hex", "--steps", 20, "--page", "a3", "--pens", 1, "--tube-radius", 0.2,
            *(f"--out={self.folder}/a.{extension}" for extension in ("svg", "obj", "csv")))
        plot = (self.folder / "a.svg").read_text()
        self.assertIn('width="420mm" height="297mm"', plot)
        self.assertLess(plot.count("<polyline"), self.rows("a.csv") / 2)
        self.assertEqual((self.folder / "a.obj").read_text().count("\nf "), 10 * self.rows("a.csv"))

    def test_refusals_name_the_cause(self):
        for cause, options in {
            "a.doc": ["--out", "a.doc"], "absent": ["--out", "absent/a.svg"], "--page": ["--page", "a9"],
            "--tube-radius": ["--tube-radius", 1], "--taper": ["--taper", 2], "--picture-size": ["--picture-size", 0],
            "--pens": ["--pens", 2], "--html-budget": ["--html-budget", 5],
            "--line-width": ["--page", "a4", "--line-width", 2],
        }.items():
            self.assertIn(cause, refusal("branch-hex", *options))

    def test_the_default_seeds_grow(self):
        for name in ("branch-hex", "branch-random", "branch-3d", "crossing-exact", "crossing-tolerant"):
            run(name, "--out", self.folder / "a.csv")
            self.assertGreater(self.rows("a.csv"), 3000, name)
        attempt("hello", cwd=self.folder)
        self.assertGreater((self.folder / "twigs.svg").read_text().count("L"), 3000)

    def test_a_thinned_player_is_reported(self):
        page = self.folder / "a.html"
        result = attempt("boids", "--count", 300, "--steps", 200, "--out", page, "--html-budget", 0.2)
        self.assertRegex(result.stderr, r"Thinned to \d+ of 201 frames")
        self.assertLessEqual(page.stat().st_size, 200_000)


@unittest.skipUnless(find_chromium(), "Chromium is not installed")
class Pages(InFolder):
    @classmethod
    def setUpClass(cls):
        cls.tab = Browser(find_chromium())
        cls.addClassCleanup(cls.tab.close)

    def tearDown(self):
        self.assertEqual(self.tab.problems, [])

    def play(self, name, *options):
        page = self.folder / "a.html"
        run(name, *options, "--out", page, "--out", self.folder / "a.csv")
        self.assertLess(page.stat().st_size, 25e6)
        self.tab.open(page)
        self.assertEqual(self.tab.text("#notice"), "")

    def test_a_hundred_thousand_segments(self):
        self.play("branch-3d", "--steps", 62, "--clearance", 1.5)
        self.assertGreater(self.rows("a.csv"), 100_000)
        self.assertEqual(self.tab.text("#step"), f"step 62 · {self.rows('a.csv'):,} shapes")

    def test_three_hundred_frames_of_five_thousand_boids(self):
        self.play("boids", "--count", 5000, "--steps", 300, "--width", 3600, "--height", 2400)
        self.tab.press("n")
        first = dict(zip(*(line.split(",") for line in (self.folder / "a.csv").read_text().splitlines()[:2])))
        for field in ("position_x", "velocity_y"):
            shown = re.search(field + r"(-?[\d.]+)", self.tab.text("#values"))[1]
            self.assertAlmostEqual(float(shown) / float(first[field]), 1, places=3)
        self.tab.click("#scrub")
        self.assertEqual(self.tab.text("#step"), "step 150 · 5,000 shapes")


if __name__ == "__main__":
    unittest.main()
