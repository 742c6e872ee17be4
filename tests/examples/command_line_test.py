"""The options that the examples share."""
import csv
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from programs import PROGRAMS, built, hash_of, refusal, run

# Steps, rows and column sums of the original iGeo models, run with seed 1.
REFERENCE = {
    "automaton-1d": (100, 5196, {"x": -48190, "y": -3414220}),
    "branch-3d": (150, 21725, {"x0": 165553.3616, "y1": -139825.197, "z1": 227433.1038}),
    "branch-hex": (120, 19707, {"x0": 493418, "y1": -380240.5779}),
    "branch-random": (250, 21341, {"x0": 439439.9065, "y1": 737103.2669}),
    "crossing-exact": (250, 71841, {"x0": -2527551.7911, "y1": 8563981.3427}),
    "crossing-tolerant": (250, 62274, {"x0": -2859782.5237, "y1": 8045253.8184}),
    "rect-shrinking": (500, 2773, {"x": 35439.1813, "width": 12361.1644, "height": 12872.2479}),
    "sphere-packing": (400, 134, {"x": -10307.6549, "z": -7220.8287, "radius": 1616.74}),
}


class CommandLine(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_the_java_stream_gives_the_reference_results(self):
        for name, (steps, count, sums) in REFERENCE.items():
            with self.subTest(name=name):
                run(name, "--rng", "java", "--seed", 1, "--steps", steps, "--out", self.folder / "a.csv")
                rows = list(csv.DictReader((self.folder / "a.csv").read_text().splitlines()))
                self.assertEqual(len(rows), count)
                for column, expected in sums.items():
                    self.assertAlmostEqual(sum(float(row[column]) for row in rows), expected, delta=0.05)

    def test_help_and_unknown_options(self):
        for name in built("hello"):
            with self.subTest(name=name):
                self.assertIn("--help", run(name, "--help"))
                self.assertIn("--nonsense", refusal(name, "--nonsense"))

    def test_a_bad_value_is_named(self):
        for option, value in [("--steps", "-1"), ("--steps", "1.5"), ("--seed", "x"), ("--rng", "c"),
                              ("--radius", "0"), ("--radius", "nan"), ("--extent", "-3"),
                              ("--count", "0"), ("--out", "a.doc"), ("--save-every", "3")]:
            self.assertIn(option[2:], refusal("flocking", option, value))
        for option in ("--out", "--save", "--resume"):
            self.assertIn("absent", refusal("flocking", option, self.folder / "absent/a.svg"))

    def test_resume_takes_the_model_from_the_file(self):
        saved = self.folder / "saved"
        options = ["--count", 50, "--seed", 4]
        expected = hash_of("flocking", *options, "--steps", 5, "--save", saved)
        self.assertEqual(hash_of("flocking", *options, "--resume", saved, "--steps", 0), expected)
        self.assertIn("--count", refusal("flocking", "--resume", saved, "--count", 51))
        self.assertIn("--seed", refusal("flocking", "--resume", saved, "--seed", 5))
        self.assertIn("another model", refusal("boids", "--resume", saved))

    def test_resume_compares_options_by_value(self):
        saved = self.folder / "saved"
        expected = hash_of("flocking", "--count", 9, "--count", 50, "--extent", 30, "--save", saved)
        same = ["--count", 50, "--extent", "30.0", "--speed", "1e0"]
        self.assertEqual(hash_of("flocking", *same, "--resume", saved, "--steps", 0), expected)
        self.assertIn("--extent", refusal("flocking", "--resume", saved, "--extent", 30.5))

    def test_resume_keeps_the_population_cap(self):
        saved = self.folder / "saved"
        hash_of("lotka-volterra", "--count", 10, "--predation", 0, "--prey-breeding", 50,
                "--steps", 1, "--save", saved)
        self.assertIn("max_population, 1000500",
                      refusal("lotka-volterra", "--resume", saved, "--steps", 80, "--no-output"))

    def test_output_never_replaces_a_checkpoint(self):
        saved = self.folder / "run.csv"
        expected = hash_of("flocking", "--count", 50, "--save", saved)
        for option in ("--save", "--resume"):
            self.assertIn("same file", refusal("flocking", option, saved, "--out", f"{self.folder}/./run.csv"))
        self.assertEqual(hash_of("flocking", "--resume", saved, "--steps", 0), expected)

    def test_ctrl_c_saves(self):
        for name in {"flocking", "flocking-mpi"} & set(built()):
            saved = self.folder / name
            options = ["--count", "200", "--steps", "1000000000", "--save-every", "50", "--no-output"]
            with subprocess.Popen([PROGRAMS / name, *options, "--save", saved], text=True,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
                while not saved.exists() and process.poll() is None:
                    time.sleep(0.01)
                process.send_signal(signal.SIGINT)
                message = process.communicate(timeout=120)[1]
            steps = message.split("interrupted after step ")[1].split(";")[0]
            self.assertEqual(hash_of("flocking", "--resume", saved, "--steps", 0),
                             hash_of("flocking", "--count", 200, "--steps", steps))


if __name__ == "__main__":
    unittest.main()
