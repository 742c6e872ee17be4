"""The example `live`, on a display of its own."""
# Needs: xvfb xdotool
import math
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

from programs import PROGRAMS, hash_of, refusal, run

WIDTH, HEIGHT = 1280, 720


@unittest.skipUnless((PROGRAMS / "live").exists(), "SDL2 is not installed")
class Live(unittest.TestCase):
    def start(self, *command, **options):
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options))
        self.addCleanup(process.terminate)
        return process

    def enterContext(self, manager):  # unittest has its own from Python 3.11
        self.addCleanup(manager.__exit__, None, None, None)
        return manager.__enter__()

    def open_display(self):
        """Returns the file in which Xvfb keeps its screen."""
        if not (shutil.which("Xvfb") and shutil.which("xdotool")):
            self.skipTest("Xvfb or xdotool is not installed")
        folder = self.enterContext(tempfile.TemporaryDirectory())
        server = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
                            "-fbdir", folder, "-screen", "0", f"{WIDTH}x{HEIGHT}x24", stderr=subprocess.DEVNULL)
        self.enterContext(mock.patch.dict(os.environ, DISPLAY=":" + server.stdout.readline().strip(),
                                          SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="software",
                                          SDL_FRAMEBUFFER_ACCELERATION="0"))
        return Path(folder) / "Xvfb_screen0"

    def wait_until(self, condition, what):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, what)
            time.sleep(0.1)

    def test_boids_appear_and_escape_quits(self):
        screen = self.open_display()

        def count_lit():
            pixels = screen.read_bytes()[-4 * WIDTH * HEIGHT:]
            return sum(green > 50 for green in pixels[1::4])

        self.assertEqual(count_lit(), 0)
        live = self.start(PROGRAMS / "live", "--no-output")
        self.wait_until(lambda: 30_000 < count_lit() < WIDTH * HEIGHT / 2, "no flock is drawn")
        subprocess.run(["xdotool", "key", "Escape"], check=True)
        self.assertRegex(live.communicate(timeout=120)[0], r"^frames: [1-9]")
        self.assertEqual(live.returncode, 0)

    def test_boids_flee_the_mouse(self):
        table = self.open_display().with_name("boids.csv")
        subprocess.run(["xdotool", "mousemove", "300", "200"], check=True)
        self.assertRegex(run("live", "--frames", 100, "--out", table), r"^frames: 100,")
        places = [tuple(map(float, line.split(",")[:2])) for line in table.read_text().splitlines()[1:]]
        self.assertEqual(len(places), 40_000)
        self.assertEqual(sum(math.dist(place, (300, HEIGHT - 200)) < 90 for place in places), 0)
        self.assertGreater(sum(math.dist(place, (300, 200)) < 90 for place in places), 300)

    @mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy")
    def test_without_a_display(self):
        hashes = [hash_of("live", "--frames", frames, "--threads", threads)
                  for frames, threads in ((5, 1), (5, 3), (6, 1))]
        self.assertEqual(hashes[0], hashes[1])
        self.assertNotEqual(hashes[0], hashes[2])
        self.assertIn("--frames", refusal("live"))
        self.assertIn("--steps", refusal("live", "--steps", 5))


if __name__ == "__main__":
    unittest.main()
