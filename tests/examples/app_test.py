"""What tp::App gives a user's own model, and that an example needs nothing else."""
import re
import tempfile
import unittest
from pathlib import Path

from programs import ROOT, hash_of, refusal, results_of, run


def twigs(*options):
    return results_of("own-app", "twigs", "--no-output", "--hash", *options)


def model_options(which):
    return re.findall(r"^  (--[\w-]+)", run("own-app", which, "--help").split("Model:")[1], re.M)


class Options(unittest.TestCase):
    def test_each_setting_has_one(self):
        names = model_options("twigs")
        self.assertEqual(names[:16], ["--tag", "--plan", "--reach", "--shape",
                                      "--length", "--model-scale", "--bend-max-angle", "--bend-limit",
                                      "--wind-x", "--wind-y", "--ink", "--draws", "--label", "--habit",
                                      "--forks-0", "--forks-1"])
        self.assertLessEqual({"--rules-separate-radius", "--rules-separate-2-radius", "--rules-follow-path-radius"},
                             set(names))
        self.assertEqual([name for name in names if re.search("history|copy|path-path", name)], [])
        self.assertIn("Of a twig; from 0.5 to 10 [2]", run("own-app", "twigs", "--help"))

    def test_they_reach_the_world(self):
        found = twigs("--length", 3, "--label", "a b", "--bend-limit", 7, "--ink", "#ff800040")
        self.assertEqual([found[name] for name in ("length", "label", "limit", "ink")], ["3", "a b", "7", "ff800040"])
        self.assertEqual(twigs("--ink", "1,0,1")["ink"], "ff00ffff")
        changes = [(), ("--seed", 2), ("--wind-y", 1), ("--model-scale", 1), ("--draws=false",), ("--forks-1", 3)]
        self.assertEqual(len({twigs(*change)["hash"] for change in changes}), len(changes))

    def test_several_kinds(self):
        found = results_of("own-app", "two-kinds", "--no-output", "--twig-length", 4, "--weather-rain", 9)
        self.assertEqual((found["length"], found["rain"]), ("4", "9"))

    def test_a_bad_value_is_named(self):
        self.assertEqual(refusal("own-app", "twigs", "--length", 11), "Twigs: --length must be from 0.5 to 10, not 11")
        for option, value in [("--length", "nan"), ("--ink", "red"), ("--ink", "1,1"), ("--ink", "1,1,1,1,1"),
                              ("--ink", "255,128,0"), ("--wind-y", "nan"),
                              ("--habit", 256), ("--bend-limit", 1.5), ("--model-scale", "1e99")]:
            self.assertIn(option, refusal("own-app", "twigs", option, value))
        self.assertIn("--draws", refusal("own-app", "twigs", "--draws=perhaps"))
        self.assertIn("--draws=false", refusal("own-app", "twigs", "--draws", "false"))
        self.assertIn("a.png is not an option", refusal("own-app", "twigs", "--draws", "a.png"))
        self.assertIn("--count cannot be negative", refusal("own-app", "named-habit", "--count", -4))

    def test_an_enum_has_words(self):
        self.assertEqual(results_of("own-app", "named-habit"), {"habit": "1"})
        self.assertEqual(results_of("own-app", "named-habit", "--habit", "upright"), {"habit": "0"})
        self.assertIn("--habit needs one of upright|weeping", refusal("own-app", "named-habit", "--habit", 7))
        self.assertIn("no word for the default of --habit", refusal("own-app", "unnamed-habit"))

    def test_help_has_the_programs_own_defaults(self):
        usage = " ".join(run("own-app", "named-habit", "--help").split())
        for text in ("to their root [0.25]", "degrees round [30]", "--habit upright|weeping [weeping]", "--out FILE"):
            self.assertIn(text, usage)

    def test_the_default_is_never_a_bad_value(self):
        self.assertEqual(twigs("--reach", "3.4028235e+38", "--wind-x", "0.0", "--shape", ""), twigs())
        for option, value in [("--reach", "3.4028236e+38"), ("--wind-x", 0.5), ("--shape", "square")]:
            self.assertIn(option, refusal("own-app", "twigs", option, value))

    def test_a_flag_takes_what_cli11_does(self):
        for expected, words in [(twigs(), "2 enable + 10 ON"), (twigs("--draws=false"), "0 Disable - -3")]:
            for word in words.split():
                self.assertEqual(twigs(f"--draws={word}"), expected, word)

    def test_the_authors_mistake_is_named(self):
        self.assertIn("--lenght", refusal("own-app", "misspelt"))
        self.assertIn("slider() gives --shape a range", refusal("own-app", "word-slider"))
        self.assertIn("two options named --seed", refusal("own-app", "clash"))
        self.assertIn("--seed has no effect", refusal("own-app", "deaf", "--seed", 2))

    def test_they_can_change_while_it_runs(self):
        self.assertEqual(run("own-app", "tune").splitlines()[:7],
                         ["applied", "--length needs a number, not 'x'", "length must be positive and finite, not -1",
                          "applied", "needs a restart", "now: 1", "length: 6"])


class SettingsFiles(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "settings.txt"

    def test_a_picture_is_made_again(self):
        first, second = self.folder / "a.svg", self.folder / "b.svg"
        expected = run("own-app", "twigs", "--seed", 9, "--steps", 7, "--length", 1.1, "--line-width", 3,
                       "--label", 'C:\\new "x" # y\nz', "--tag", "a", "--tag", "b", "--hash", "--out", first,
                       "--save-settings", self.file)
        self.assertEqual(run("own-app", "twigs", "--settings", self.file, "--hash", "--out", second), expected)
        self.assertEqual(first.read_bytes(), second.read_bytes())
        self.assertIn("bend-max-angle = 0.5  # default\n", self.file.read_text())
        self.assertEqual(run("own-app", "twigs", "--settings", self.file, "--hash", "--no-output"), expected)

    def test_the_command_line_wins(self):
        self.file.write_text("length = 3\nseed = 4\n")
        self.assertEqual(twigs("--length", 5, "--settings", self.file), twigs("--length", 5, "--seed", 4))

    def test_a_resumed_run_writes_none(self):
        saved = self.folder / "saved"
        twigs("--length", 4, "--draws=2", "--save", saved, "--save-settings", self.file)
        before = self.file.read_text()
        self.assertIn("--resume", refusal("own-app", "two-kinds", "--resume", saved, "--save-settings", self.file))
        self.assertEqual(self.file.read_text(), before)
        self.assertEqual(twigs("--resume", saved, "--steps", 2), twigs("--settings", self.file, "--steps", 7))

    def test_only_what_was_given_is_given_again(self):
        for options, given in [((), "no"), (("--length", 2), "yes")]:
            expected = twigs(*options, "--save-settings", self.file)
            self.assertEqual([expected[f"given --{name}"] for name in ("length", "label", "steps")], [given, "no", "no"])
            self.assertEqual(twigs("--settings", self.file), expected)
        self.file.write_text("length = 3  # default\n")
        self.assertEqual(twigs("--settings", self.file), twigs("--length", 3))

    def test_none_turns_a_strut_and_a_page_off(self):
        first, second = self.folder / "a.svg", self.folder / "b.svg"
        self.file.write_text("strut = 0.5\nkerf = 0.1\npage = a4\n")
        run("own-app", "twigs", "--line-width", 3, "--out", first)
        run("own-app", "twigs", "--line-width", 3, "--out", second, "--settings", self.file,
            "--strut", "none", "--page", "none", "--save-settings", self.file)
        self.assertEqual(first.read_bytes(), second.read_bytes())
        self.assertNotRegex(self.file.read_text(), "strut|page")

    def test_as_people_type_it(self):
        expected = twigs("--bend-max-angle", 1, "--ink", "102030", "--label", "é", "--draws=false")
        text = "# mine\r\n\r\n  Bend.max_angle=1  # wide\r\n--ink = #102030\r\nlabel\t=\u00a0'é' # x\r\ndraws = No"
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.file.write_bytes(text.encode(encoding))
            self.assertEqual(twigs("--settings", self.file), expected)

    def test_a_mistake_gives_its_line(self):
        for text, words in [("\nlenght = 3", "line 2: there is no option named 'lenght'"),
                            ("length = 1,5", "line 1: --length needs a number"), ("length 3", "name = value"),
                            ("seed = 1\nseed = 2", "line 2: --seed was already set on line 1"),
                            ('label = "a', "never closed"), ('label = "a" b', "follows"), ("# none", "no settings"),
                            ("out = a.svg", "command line"), ("a\0b", "not a text file")]:
            self.file.write_text(text)
            self.assertIn(words, refusal("own-app", "twigs", "--settings", self.file))

    def test_nothing_is_lost(self):
        self.file.write_text("length = 3\n")
        self.assertIn("same file", refusal("own-app", "twigs", "--settings", self.file, "--save", self.file))
        self.assertIn("length", refusal("own-app", "two-kinds", "--twig-length", -1, "--save-settings", self.file))
        self.assertEqual(self.file.read_text(), "length = 3\n")
        self.assertIn("absent", refusal("own-app", "twigs", "--save-settings", self.folder / "absent/a"))

    def test_each_sort_of_example(self):
        """Schelling's options contradict each other if all are given."""
        cases = {"schelling": ["--tolerance", 0.5, "--steps", 2], "flocking": ["--count", 30, "--shuffled"],
                 "l-system": ["--axiom", "F", "--rule", "F -> F+G", "--rule", "G -> F-G"],
                 "sweep": ["--points", 2, "--seeds", 1, "--steps", 2]}
        for name in cases:
            with self.subTest(name=name):
                expected = hash_of(name, *cases[name], "--save-settings", self.file)
                self.assertEqual(hash_of(name, "--settings", self.file), expected)


class Inputs(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_nothing_replaces_one(self):
        data, saved = self.folder / "data.csv", self.folder / "saved"
        data.write_text("mine")
        twigs("--plan", data, "--save", saved)
        for command, writers in [(("twigs", "--plan", data), "--out --save --save-settings"),
                                 (("twigs", "--resume", saved), "--out --save"),
                                 (("sweep", "--data", data), "--out --series --journal --save-settings")]:
            for writer in writers.split():
                self.assertIn("same file", refusal("own-app", *command, writer, f"{self.folder}/./data.csv"))
        self.assertEqual(data.read_text(), "mine")

    def test_nor_does_a_sweeps_default_table(self):
        table = ROOT / "build/pictures/trials.csv"
        self.assertIn("same file", refusal("own-app", "sweep", "--data", table))
        run("own-app", "sweep", "--data", table, "--no-output")

    def test_only_out_replaces_lifes_pattern(self):
        pattern, blinker = self.folder / "a.rle", "x = 3, y = 1\n3o!\n"
        pattern.write_text(blinker)
        for writer in ("--save", "--save-settings"):
            self.assertIn("same file", refusal("life", "--pattern", pattern, writer, pattern))
        self.assertEqual(pattern.read_text(), blinker)
        run("life", "--pattern", pattern, "--steps", 1, "--out", pattern)
        self.assertIn("o$o$o!", pattern.read_text())


class Examples(unittest.TestCase):
    def test_each_stands_alone(self):
        """It has no header of its own, and the build defines no macro that it must have."""
        for source in (ROOT / "examples").glob("*.cpp"):
            with self.subTest(name=source.stem):
                self.assertNotRegex(source.read_text(), r'#\s*include\s*(?:"|<[^>]*/detail/)|detail::|_FOLDER|MPIEXEC')


if __name__ == "__main__":
    unittest.main()
