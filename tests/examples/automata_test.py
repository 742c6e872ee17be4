"""The automaton examples, and the life example against Golly and its pattern collection."""
# Needs: golly
import csv
import gzip
import math
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import ROOT, attempt, hash_of, refusal, run

CASES = ROOT / "tests/data/life"
COLLECTION = Path("/usr/share/golly/Patterns")
SLOW = ("hexadecimal", "linear-propagator", "metapixel")


def figures(name, *options):
    silent = () if "--out" in options else ("--no-output",)
    lines = run(name, *silent, *options).splitlines()
    return {label: int(value) for label, value in (line.split(": ") for line in lines)}


def population(*options):
    return figures("life", "--threads", 1, *options)["population"]


def golly_population(path, steps, rule):
    """At generation `steps`, which counts those before the file was saved."""
    algorithm = "HashLife" if ".mc" in path.suffixes else "QuickLife" if rule[0] in "BW" else "Generations"
    command = ["bgolly", "-a", algorithm, "-m", str(steps), "-i", str(math.gcd(steps, 50)), str(path)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"^[\d,]+: ([\d,]+)", output, re.M)[-1].replace(",", ""))


class WithFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class Life(WithFolder):
    def test_pattern_files(self):
        for row in csv.DictReader((CASES / "expected.csv").read_text().splitlines()):
            options = ("--pattern", CASES / row["file"], "--steps", row["steps"])
            with self.subTest(row["file"]):
                if row["population"]:
                    self.assertEqual(population(*options), int(row["population"]))
                else:
                    self.assertIn(row["file"], refusal("life", *options))

    def test_a_packed_pattern(self):
        packed = self.folder / "a.rle.gz"
        data = gzip.compress(b"bo$3bo$2o2b3o!")
        packed.write_bytes(data)
        self.assertEqual(population("--pattern", packed, "--steps", 5206), 633)
        for damaged in (data[:-3], data[:-8] + bytes(8)):
            packed.write_bytes(damaged)
            self.assertIn("a.rle.gz: the gzip file is damaged", refusal("life", "--pattern", packed))
        packed.write_bytes(gzip.compress(bytes(1 << 20)) * 300)
        self.assertIn("256000000 bytes", refusal("life", "--pattern", packed))

    def test_rule_replaces_the_files(self):
        self.assertEqual(population("--pattern", CASES / "plain.rle", "--rule", "B3/S23:T21,13"), 16)

    def test_ages_change_no_cell(self):
        for rule in ("B3/S23", "345/2/4", "B2/S34H"):
            soup = ("--rule", rule, "--size", 70, "--steps", 30)
            self.assertEqual(population(*soup, "--colour-by-age", 5), population(*soup))

    def test_without_births_or_deaths_a_soup_stands_still(self):
        still = population("--birth-chance", 0, "--death-chance", 0, "--steps", 5)
        self.assertEqual(still, population("--steps", 0))
        self.assertAlmostEqual(still, 20_000, delta=400)

    def test_bad_options_are_named(self):
        for options in (("--size", 0), ("--density", 2), ("--birth-chance", -1), ("--rule", "B9/S"),
                        ("--size", 9, "--rule", "23/3:T5"), ("--size", 9, "--pattern", CASES / "plain.rle")):
            self.assertIn(re.split("-+", options[0])[1], refusal("life", *options))


@unittest.skipUnless(shutil.which("bgolly") and COLLECTION.is_dir(), "needs Debian's golly")
class AgainstGolly(WithFolder):
    def test_golly_goes_on_from_the_rle_that_we_write(self):
        saved = self.folder / "saved.rle"
        for rule in ("B3/S23:T67,41", "B36/S23:P40,65", "B2/S34H:T31,30", "B13/S012V:P9,70",
                     "345/2/4:T50,33", "23/2/60H:P45,45", "1/1/3V:T20,21", "W110:T70,90"):
            with self.subTest(rule):
                population("--rule", rule, "--density", 0.3, "--steps", 35, "--out", saved)
                self.assertEqual(golly_population(saved, 55, rule),
                                 population("--rule", rule, "--density", 0.3, "--steps", 55))

    def test_every_file_of_the_collection_agrees_or_is_refused_for_its_rule(self):
        saved = self.folder / "saved.rle"
        agreed = 0
        for path in sorted(COLLECTION.rglob("*")):
            if path.suffix not in (".rle", ".lif", ".mc", ".gz") or path.name.startswith(SLOW):
                continue
            with self.subTest(path.name):
                result = attempt("life", "--threads", 1, "--pattern", path, "--steps", 50, "--out", saved)
                if result.returncode != 0:
                    self.assertRegex(result.stderr, r"line \d+: (the rule .* unsupported|.* B0 )")
                    continue
                rule = re.search(r"rule = (.*)", saved.read_text())[1]
                ours = population("--pattern", path, "--steps", 100)
                self.assertEqual(golly_population(path, 100, rule), ours)
                self.assertEqual(golly_population(saved, 100, rule), ours)
                agreed += 1
        self.assertGreater(agreed, 175)


class Others(unittest.TestCase):
    def test_elementary(self):
        # Row n of rule 90 has 2 to the number of ones in n.
        self.assertEqual(figures("elementary", "--rule", 90, "--steps", 1023)["population"], 1024)
        self.assertEqual(figures("elementary", "--rule", 255, "--width", 77)["population"], 77)
        self.assertIn("rule", refusal("elementary", "--rule", 256))

    def test_life_3d(self):
        one_cube = ("--soup", 1, "--density", 1, "--size", 9, "--states", 2, "--steps", 1)
        self.assertEqual(figures("life-3d", *one_cube, "--birth", 1)["population"], 26)
        self.assertIn("4-", refusal("life-3d", "--birth", "4-"))

    def test_contagion(self):
        self.assertEqual(figures("contagion", "--count", 300, "--infection", 0)["susceptible"], 295)
        everyone = ("--count", 300, "--infection", 1, "--recovery", 0, "--radius", 150)
        self.assertEqual(figures("contagion", *everyone)["infected"], 300)

    def test_watercolour(self):
        small = ("--width", 90, "--height", 60, "--steps", 200)
        self.assertEqual(hash_of("watercolour", *small, "--threads", 1),
                         hash_of("watercolour", *small, "--threads", 3))
        self.assertIn("drying", refusal("watercolour", "--drying", 2))


if __name__ == "__main__":
    unittest.main()
