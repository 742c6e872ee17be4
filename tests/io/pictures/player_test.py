"""Drives the player in headless Chromium, with a mouse, fingers and the keyboard."""
# Needs: chromium
import base64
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
CHECKSUM = """(async src => {
    const image = Object.assign(new Image(), {src}), pen = new OffscreenCanvas(900, 700).getContext('2d');
    await image.decode();
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, 900, 700).data.reduce((sum, value) => sum * 31 + value | 0);
})"""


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

    def projected(self, *point):
        return self.tab.evaluate(f"project(...inQuanta({list(point)})), [px, py]")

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
            self.assertEqual(self.tab.text("#name"), layer + " (a mark)")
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
        self.assertIn("beetles 4", self.tab.text("#plots"))
        self.assertNotIn("Garden", self.tab.text("#plots"))
        self.assertIn(AWKWARD + " 3", self.tab.text("#plots"))
        self.tab.evaluate("$('speed').value = 8")
        self.tab.click("#play")
        self.tab.wait_for("$('step').textContent.startsWith('step 10') && $('play').textContent === 'Play'")
        self.assertIn("beetles 3", self.tab.text("#plots"))

    def test_picking_follows_an_agent_and_text_stays_text(self):
        self.open("film")
        self.tab.drag(self.place(72, 20), self.place(72, 20))
        self.assertEqual((self.card()["energy"], self.card()[AWKWARD]), ("-2", AWKWARD))
        self.tab.press("ArrowLeft")
        self.assertEqual(self.card()["energy"], "-1.75")
        self.assertEqual([self.tab.text(part) for part in ("title", "h1", "#name")], [AWKWARD] * 3)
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
        self.tab.click("#fit")
        self.assertLess(self.tab.evaluate(sphere_to_box), -100)
        self.tab.press("r")
        self.assertGreater(self.tab.evaluate(sphere_to_box), 100)

    def test_orbiting_keeps_everything_in_sight(self):
        self.open("solid")
        for _ in range(6):
            self.tab.drag((100, 300), (160, 340))
            self.assertEqual(self.tab.evaluate(f"""(pen => [...new Set([
                [0, 0, stage.width, 3], [0, stage.height - 3, stage.width, 3], [0, 0, 3, stage.height],
                [stage.width - 3, 0, 3, stage.height]].flatMap(edge => [...pen.getImageData(...edge).data]))])({COPY})"""),
                [255])

    def test_a_large_scene_has_real_depth_and_falls_back_on_the_canvas(self):
        def strongest(*point):
            colour = self.colour(self.projected(*point))
            return colour.index(max(colour)) if max(colour) - min(colour) > 80 else None

        self.open("large")
        self.assertEqual(self.tab.evaluate("webgl.uploaded.count"), 6005)
        # The skewer is hidden inside the sphere and the box, even where it is nearer than their middles.
        self.assertEqual([strongest(x, 0, 0) for x in (-1, 1.5, 5.7)], [0, 0, 1])
        self.assertLess(max(self.colour(self.projected(7.5, 0, 0))), 130)
        self.tab.evaluate("webgl = null")
        self.tab.press("f")
        self.assertEqual([strongest(x, 0, 0) for x in (-1, 1.5)], [0, None])
        self.assertLess(max(self.colour(self.projected(7.5, 0, 0))), 130)

    def test_webgl_draws_flat_figures_as_the_canvas_does(self):
        self.open("film")
        self.tab.evaluate("film.isLarge = true, render()")
        self.assertEqual(self.tab.evaluate("webgl.uploaded.count"), 10)
        self.assertEqual({point: self.colour(self.place(*point)) for point in FLAT_COLOURS}, FLAT_COLOURS)

    def test_a_click_picks_the_cube_or_the_cell_under_it(self):
        self.open("cubes")
        self.tab.drag(*[self.projected(2.5, 0.5, 0.5)] * 2)
        cube = {"x": "2.5", "y": "0.5", "z": "0.5", "colour": "#ff0000"}
        self.assertEqual(self.card(), cube)
        self.tab.press("Home")  # where it was the second cube
        self.assertEqual(self.card(), cube)
        self.open("film")
        self.tab.drag(*[self.place(65, 42)] * 2)  # an arrow
        self.assertEqual(self.card()["colour"], "#008080")
        self.tab.drag(*[self.place(97, 33)] * 2)
        self.assertEqual(self.card(), {"cell": "1, 0", "x": "95", "y": "35", "colour": "#ffff00"})

    def test_keys_pick_only_agents_in_sight_and_the_view_follows(self):
        self.open("film")
        x, y = self.place(84, 20)
        self.tab.send("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=-1200)
        self.tab.wait_for("view.zoom > 10")
        for key in ("n", "n", "p", "Home"):
            self.tab.press(key)
            self.assertLess(math.dist(self.tab.evaluate("(ring => [ring.x, ring.y])(ringOf(findPicked()))"), (x, y)), 15)
        self.assertEqual((self.card()["energy"], self.colour((x + 30, y))), ("0.5", BLUE))
        self.tab.click("#follow")
        self.tab.press("End")
        self.assertEqual(self.colour((x + 30, y)), WHITE)

    def test_series_take_the_pictures_colours_and_counts_share_a_scale(self):
        self.open("film")
        self.assertEqual(self.tab.evaluate("[...$('plots').children].map(plot => plot.textContent)"),
                         ["beetles 3", AWKWARD + " 15"])
        self.assertEqual(self.tab.evaluate("$('plots').querySelector('i').style.background"), "rgb(0, 0, 255)")
        self.tab.evaluate("""window.written = [];
            CanvasRenderingContext2D.prototype.fillText = text => written.push(text);
            paintPlot(plots[0], 0)""")
        self.assertEqual(self.tab.evaluate("written.join(' ')"), "0 1 2 3 4 step 0 2 4 6 8 10")
        self.tab.evaluate("""film.series.push({name: 'more', values: Array(11).fill(10)}); makePlots()""")
        self.assertEqual(self.tab.evaluate("plots.map(plot => plot.list.length)"), [2, 1])
        for last_tick in ("4", "10"):  # alone, and together again
            self.tab.click("#plots button")
            self.tab.evaluate("written = [], paintPlot(plots[0], 0)")
            self.assertEqual(self.tab.evaluate("written[written.indexOf('step') - 1]"), last_tick)
        self.tab.evaluate("film.series.push({name: 'most', values: Array(11).fill(20)}); makePlots()")
        self.assertEqual(self.tab.evaluate("plots.map(plot => plot.list.length)"), [2, 1, 1])
        self.assertEqual(self.tab.evaluate("[...$('plots').children].map(plot => plot.hidden)"), [False, False, True])

    def test_space_plays_after_a_click_and_presses_after_tab(self):
        self.open("film")
        self.tab.click("#trails")
        self.tab.press(" ")
        self.assertEqual(self.tab.evaluate("[state.playing, state.trails]"), [True, True])
        fitted = self.tab.evaluate("view.zoom")
        x, y = self.place(84, 20)
        self.tab.send("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=-1200)
        self.tab.wait_for("view.zoom > 10")
        self.tab.press("Tab")
        self.tab.evaluate("$('fit').focus()")
        self.tab.press(" ")
        self.assertAlmostEqual(self.tab.evaluate("view.zoom"), fitted)
        self.assertTrue(self.tab.evaluate("state.playing"))

    def test_after_back_the_slider_and_the_picture_agree(self):
        self.open("film")
        self.tab.click("#scrub", along=0.2)
        self.open("empty")
        self.tab.go_back()
        self.assertRegex(self.tab.text("#step"), f"^step {self.tab.evaluate('scrub.value')} · 11")

    def test_a_thinned_film_takes_its_time_and_its_notice_is_off_the_picture(self):
        self.open("thinned")
        self.assertAlmostEqual(self.tab.evaluate("lastFrame() / framesASecond()"), 3)
        self.assertGreaterEqual(self.tab.evaluate("$('notice').getBoundingClientRect().top - stage.clientHeight"), 0)

    def test_saving_a_frame(self):
        self.open("film")
        self.tab.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder / "saved"))
        self.tab.drag(*[self.place(72, 20)] * 2)
        seen = self.tab.evaluate("stage.toDataURL()")
        self.tab.click("#save")
        deadline = time.monotonic() + 60
        while not (files := list(self.folder.glob("saved/*-10.png"))) and time.monotonic() < deadline:
            time.sleep(0.05)
        saved = "data:image/png;base64," + base64.b64encode(files[0].read_bytes()).decode()
        self.assertEqual(int.from_bytes(files[0].read_bytes()[16:20], "big"), 900)  # its width
        self.assertEqual(self.tab.evaluate(f"{CHECKSUM}('{saved}')"), self.tab.evaluate(f"{CHECKSUM}('{seen}')"))

    def test_a_phone(self):
        self.open("film", width=360, height=640, mobile=True)
        self.assertTrue(self.tab.evaluate("""[...document.querySelectorAll('#buttons > :not(span), #scrub')].every(control => {
            const box = control.getBoundingClientRect();
            return box.left >= 0 && box.right <= 360 && box.bottom <= 640 && box.height >= 44;
        })"""))
        x, y = self.place(84, 20)
        self.tab.touch([(x, y)])
        self.assertEqual(self.card()["energy"], "-2")
        self.tab.click("#drop")
        self.assertTrue(self.tab.evaluate("$('agent').hidden"))
        self.tab.touch([(160, 200), (200, 200)], [(140, 200), (220, 200)])
        self.assertAlmostEqual(self.tab.evaluate("view.zoom"), 2)
        self.open("film", width=740, height=360, mobile=True)
        self.assertEqual(self.tab.evaluate("[stage.clientHeight, stage.clientWidth > 500]"), [360, True])

    def test_an_empty_world_and_a_lattice(self):
        self.open("empty")
        for key in (" ", "n", "t", "+", "f"):
            self.tab.press(key)
        self.assertEqual(self.tab.text("#step"), "0 shapes")
        self.open("lattice")
        x, y = self.place(50, 25)
        self.assertEqual([self.colour((x + dx, y + 9)) for dx in (-9, 9)], [(255, 0, 0), BLUE])

    def open_live(self):
        """The script plays the model's part, from the frames that are in the page."""
        self.open("live")
        self.tab.evaluate("""let made = 0;
            const send = how => player[how](sent[made][0], new Uint8Array(sent[made][1]));
            send('replace');
            player.onwant = () => setTimeout(() => {
              ++made, send('append');
              if (made === 10) player.onwant = null;
            });""")

    def test_frames_that_arrive_are_asked_for_played_and_kept(self):
        self.open_live()
        self.tab.drag(self.place(72, 10), self.place(72, 10))
        self.tab.press("ArrowRight")
        self.tab.wait_for("$('step').textContent.startsWith('step 1 ')")
        self.tab.press(" ")
        self.tab.wait_for("made === 10 && !player.isPlaying")
        self.assertEqual((self.tab.text("#step"), self.card()["energy"]), ("step 10 · 11 shapes", "-2"))
        self.assertNotEqual(self.colour(self.place(72, 12)), WHITE)  # its path
        self.tab.press("Escape")
        self.assertEqual({point: self.colour(self.place(*point)) for point in FLAT_COLOURS}, FLAT_COLOURS)
        self.assertIn("half 0.5", self.tab.text("#plots"))
        self.tab.press("Home")
        self.assertEqual(self.colour(self.place(96, 10)), BLUE)

    def test_old_frames_are_dropped_and_the_pointer_is_told(self):
        self.open_live()
        self.tab.evaluate("for (let i = 0; i < 1100; ++i) made = 1 + i % 10, send('append')")
        self.tab.wait_for("true")  # the plots have appeared, and the stage has shrunk
        self.tab.evaluate("player.onpointer = place => window.told = place")
        self.tab.drag(self.place(30, 40), self.place(30, 40))
        self.assertLess(math.dist(self.tab.evaluate("told"), (30, 40, 0)), 0.2)
        self.assertEqual(self.tab.evaluate("[$('scrub').max, $('scrub').value]"), ["999"] * 2)

    def test_plots_outlast_frames_that_are_dropped_for_memory(self):
        self.open_live()
        self.tab.evaluate("for (made = 1; made <= 10; ++made) film.bytes += made === 8 ? MOST_BYTES : 0, send('append')")
        self.tab.wait_for("true")
        self.assertEqual(self.tab.evaluate("[film.frames.length, film.steps.length]"), [1, 11])
        self.assertIn("half 0.5", self.tab.text("#plots"))

    def test_a_count_that_misses_the_first_frame_has_its_colour(self):
        self.open("film")
        self.assertEqual(self.tab.evaluate("""countedColour({values: [0, ...Array(10).fill(5)]},
            [0, 10].map(frame => ({frame, all: new Map([[255, 5]])})))"""), 255)


if __name__ == "__main__":
    unittest.main()
