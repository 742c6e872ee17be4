"""--strut, --scale and the formats that every example can write, read back by inspect and ffprobe."""
# Needs: ffmpeg
import math
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import attempt, built, refusal, results_of, run

LINE = ["koch", "--curve", "--rounds", 0, "--side", 10]  # one segment


@unittest.skipUnless("inspect" in built(), "the readers' libraries are not installed")
class Making(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def outs(self, extensions):
        return [f"--out={self.folder}/a.{extension}" for extension in extensions.split()]

    def inspect(self, extension):
        return results_of("inspect", self.folder / f"a.{extension}")

    def test_a_strut_is_a_stadium_or_a_capsule_at_true_scale(self):
        printed = results_of(*LINE, "--strut", 2, "--scale", 3, *self.outs("dxf svg stl 3mf obj glb"))
        self.assertEqual((printed["pieces"], printed["shells"]), ("1", "1"))
        for extension in ("dxf", "svg"):
            self.assertAlmostEqual(float(self.inspect(extension)["area"]) / 9 / (20 + math.pi), 1, delta=0.005)
        for extension in ("stl", "3mf", "obj", "glb"):
            self.assertAlmostEqual(float(self.inspect(extension)["volume"]) / 27 / (34 / 3 * math.pi), 1, delta=0.02)

    def test_a_scale_replaces_fitting_the_page(self):
        run(*LINE, "--strut", 2, "--page", "a4", *self.outs("svg"))
        self.assertAlmostEqual(float(self.inspect("svg")["width"]), 267, delta=0.01)
        run(*LINE, "--strut", 2, "--page", "a4", "--scale", 1, *self.outs("svg"))
        self.assertAlmostEqual(float(self.inspect("svg")["width"]), 12, delta=0.01)
        self.assertIn("page", attempt(*LINE, "--page", "a4", "--scale", 50, *self.outs("svg")).stderr)

    def test_a_plate_at_survey_coordinates_becomes_a_solid(self):
        (self.folder / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><rect x="5e9" y="5e9" width="20" height="10"/></svg>')
        run("inspect", self.folder / "a.svg", "--unit", 1, "--strut", 2, *self.outs("stl"))
        self.assertAlmostEqual(float(self.inspect("stl")["volume"]) / (400 + 30 * math.pi + 4 / 3 * math.pi), 1, delta=0.05)

    def test_a_growth_is_one_piece(self):
        self.assertEqual(results_of("branch-hex", "--steps", 25, "--strut", 0.5, *self.outs("dxf"))["pieces"], "1")
        self.assertEqual(self.inspect("dxf")["pieces"], "1")
        result = attempt("branch-3d", "--steps", 12, *self.outs("stl"))
        self.assertIn("no --strut", result.stderr)
        self.assertIn("shells: 1\n", result.stdout)
        self.assertEqual(self.inspect("stl")["closed"], "yes")

    def test_trails_can_be_polylines_and_say_whose_they_are(self):
        run("wander", "--count", 3, "--steps", 5, "--join-lines", "--csv-origin", *self.outs("dxf csv"))
        self.assertNotIn("\nLINE\n", (self.folder / "a.dxf").read_text())
        self.assertIn(",agent,step,", (self.folder / "a.csv").read_text())

    @unittest.skipUnless(shutil.which("ffprobe"), "FFmpeg is not installed")
    def test_a_video_has_each_step_and_holds_the_last_for_a_second(self):
        run("branch-hex", "--steps", 24, "--picture-size", 64, *self.outs("mp4 gif"))
        for extension in ("mp4", "gif"):
            seconds = subprocess.check_output(["ffprobe", "-v", "error", "-show_entries", "format=duration",
                                               "-of", "csv=p=0", self.folder / f"a.{extension}"])
            self.assertAlmostEqual(float(seconds), 2, delta=0.05)

    def test_refusals_name_the_cause(self):
        for options in (["--strut", 0], ["--scale", -1], ["--strut", 1, *self.outs("csv")], ["--video-turns", 1],
                        ["--scale", 2, *self.outs("html")], ["--tube-radius", 1, "--strut", 1, *self.outs("obj")]):
            self.assertIn(options[0], refusal("branch-hex", *options))
        self.assertIn("too fine", refusal("branch-hex", "--steps", 30, "--strut", 1e-6, *self.outs("stl csv")))
        self.assertTrue((self.folder / "a.csv").exists())


if __name__ == "__main__":
    unittest.main()
