"""Drives the player in headless Chromium, with a mouse, fingers and the keyboard."""
# Needs: chromium
import math
import tempfile
import time
import unittest
from pathlib import Path

from specimens import AWKWARD, BLUE, FLAT_COLOURS, PART_COLOURS, WHITE, write_specimens
from browser import Browser, find_chromium

# Chromium warns of a canvas that is read again and again.
COPY = """(pen => (pen.drawImage(stage, 0, 0), pen))(
    new OffscreenCanvas(stage.width, stage.height).getContext('2d', {willReadFrequently: true}))"""


@unittest.skipUnless(find_chromium(), "Chromium is not installed")
class Player(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        write_specimens(cls.folder)
        cls.tab = Browser(find_chromium())
        cls.addClassCleanup(cls.tab.close)

    def tearDown(self):
        problems, self.tab.problems = self.tab.problems, []
        self.assertEqual(problems, [])
        self.assertEqual([url for url in self.tab.requests[1:] if not url.startswith(("data:", "blob:"))], [])

    def open(self, name, **size):
        self.tab.open(self.folder / f"{name}.html", **size)

    def place(self, x, y):
        """Of a point of the flat scene, which takes 92% of the stage's width."""
        width, height = self.tab.evaluate("[stage.clientWidth, stage.clientHeight]")
        return width / 2 + (x - 50) * width * 0.0092, height / 2 - (y - 25) * width * 0.0092

    def colour(self, place):
        x, y = (f"{value} * devicePixelRatio" for value in place)
        return tuple(self.tab.evaluate(f"[...{COPY}.getImageData({x}, {y}, 1, 1).data]")[:3])

    def card(self):
        return dict(self.tab.evaluate(
            "[...document.querySelectorAll('#values tr')].map(row => [...row.cells].map(cell => cell.textContent))"))

    def test_it_opens_on_the_last_frame(self):
        for name in ("film", "flat", "thinned"):
            self.open(name)
            self.assertEqual(self.tab.text("#step"), "step 10 · 11 shapes")
            self.assertEqual({point: self.colour(self.place(*point)) for point in FLAT_COLOURS}, FLAT_COLOURS)
        self.assertRegex(self.tab.text("#notice"), r"Thinned to \d of 11 frames")

    def test_holes_tubes_polylines_and_outlines_are_drawn_and_picked(self):
        self.open("parts")
        self.assertEqual({point: self.colour(self.place(*point)) for point in PART_COLOURS}, PART_COLOURS)
        for point, layer in (((45, 5), "cut"), ((62, 16), AWKWARD), ((2, 30), "cut")):
            self.tab.drag(self.place(*point), self.place(*point))
            self.assertEqual(self.tab.text("#values caption"), layer + " (a mark)")
        self.tab.drag(self.place(15, 25), self.place(15, 25))
        self.assertTrue(self.tab.evaluate("$('agent').hidden"))

    def test_meshes_are_lit_and_have_no_seams(self):
        self.open("mesh")
        row = self.tab.evaluate(f"[...{COPY}.getImageData(stage.width / 2 - 150, stage.height / 2, 300, 1).data]")[2::4]
        self.assertLess(max(abs(a - b) for a, b in zip(row, row[1:])), 4)
        self.assertLess(max(row), 200)
        self.open("organs")
        reds = self.tab.evaluate(f"""[...new Set({COPY}.getImageData(0, 0, stage.width, stage.height).data.filter(
            (value, i, all) => i % 4 === 0 && value > all[i + 1] + 90))]""")
        self.assertGreater(max(reds) - min(reds), 80)

    def test_scrubbing_and_playing(self):
        self.open("film")
        self.tab.click("#scrub", along=0.2)
        self.assertEqual(self.tab.text("#step"), "step 2 · 11 shapes")
        self.assertEqual([self.colour(self.place(*point)) for point in ((96, 12), (60, 20), (25, 42.5))],
                         [BLUE, WHITE, WHITE])
        self.assertIn("population 4", self.tab.text("#legend"))
        self.assertNotIn("Garden", self.tab.text("#legend"))
        self.assertIn(AWKWARD + " 3", self.tab.text("#legend"))
        self.tab.click("#play")
        self.tab.wait_for("$('step').textContent.startsWith('step 10') && $('play').textContent === 'Play'")
        self.assertIn("population 3", self.tab.text("#legend"))

    def test_picking_follows_an_agent_and_text_stays_text(self):
        self.open("film")
        self.tab.drag(self.place(72, 20), self.place(72, 20))
        self.assertEqual((self.card()["energy"], self.card()[AWKWARD]), ("-2", AWKWARD))
        self.tab.press("ArrowLeft")
        self.assertEqual(self.card()["energy"], "-1.75")
        self.assertEqual([self.tab.text(part) for part in ("title", "h1", "#values caption")], [AWKWARD] * 3)
        self.assertEqual(self.tab.evaluate("document.images.length"), 0)

    def test_the_keyboard_alone(self):
        self.open("film")
        for key, step in (("Home", 0), ("ArrowRight", 1), ("End", 10), ("PageUp", 0)):
            self.tab.press(key)
            self.assertRegex(self.tab.text("#step"), f"^step {step} ")
        self.tab.press("]")
        self.assertEqual(self.tab.evaluate("$('speed').value"), "2")
        self.tab.press(" ")
        self.tab.wait_for("$('step').textContent.startsWith('step 10')")
        behind = self.place(72, 13)
        self.assertEqual(self.colour(behind), WHITE)
        self.tab.press("t")
        self.assertNotEqual(self.colour(behind), WHITE)
        for key, hidden in (("n", False), ("Escape", True)):
            self.tab.press(key)
            self.assertEqual(self.tab.evaluate("$('agent').hidden"), hidden)

    def test_panning_zooming_and_fitting(self):
        self.open("film")
        beetle, gap = self.place(60, 20), self.place(60, 30)
        self.tab.drag(beetle, gap)
        self.assertEqual((self.colour(gap), self.colour(beetle)), (BLUE, WHITE))
        self.tab.send("Input.dispatchMouseEvent", type="mouseWheel", x=gap[0], y=gap[1], deltaX=0, deltaY=-600)
        self.tab.wait_for("view.zoom > 1")
        self.assertEqual((self.colour(gap), self.colour(beetle)), (BLUE, BLUE))
        self.tab.click("#fit")
        self.assertEqual((self.colour(gap), self.colour(beetle)), (WHITE, BLUE))

    def test_half_an_orbit_swaps_left_and_right(self):
        sphere_to_box = """(() => {
            const {data, width} = """ + COPY + """.getImageData(0, 0, stage.width, stage.height);
            const first = channel => data.findIndex((value, i) => i % 4 === channel && value > data[i ^ 1] + 90);
            return (first(1) >> 2) % width - (first(0) >> 2) % width;
        })()"""
        self.open("solid")
        self.assertGreater(self.tab.evaluate(sphere_to_box), 100)
        self.tab.drag((100, 300), (100 + 160 * math.pi, 300))
        self.assertLess(self.tab.evaluate(sphere_to_box), -100)

    def test_saving_a_frame(self):
        self.open("film")
        self.tab.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder / "saved"))
        self.tab.click("#save")
        deadline = time.monotonic() + 60
        while not (files := list(self.folder.glob("saved/*-10.png"))) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(int.from_bytes(files[0].read_bytes()[16:20], "big"), 900)  # its width

    def test_a_phone(self):
        self.open("film", width=360, height=640, mobile=True)
        self.assertTrue(self.tab.evaluate("""[...document.querySelectorAll('button, select, input')].every(control => {
            const box = control.getBoundingClientRect();
            return box.left >= 0 && box.right <= 360 && box.bottom <= 640 && box.height >= 24;
        })"""))
        x, y = self.place(84, 20)
        self.tab.touch([(x, y)])
        self.assertEqual(self.card()["energy"], "-2")
        self.tab.touch([(160, 200), (200, 200)], [(140, 200), (220, 200)])
        self.assertAlmostEqual(self.tab.evaluate("view.zoom"), 2)

    def test_an_empty_world_and_a_lattice(self):
        self.open("empty")
        for key in (" ", "n", "t", "+", "f"):
            self.tab.press(key)
        self.assertEqual(self.tab.text("#step"), "step 0 · 0 shapes")
        self.open("lattice")
        x, y = self.place(50, 25)
        self.assertEqual([self.colour((x + dx, y + 9)) for dx in (-9, 9)], [(255, 0, 0), BLUE])


if __name__ == "__main__":
    unittest.main()
