"""What happens in hunt, bugs and braitenberg."""
import csv
import re
import tempfile
import unittest
from pathlib import Path

from programs import refusal, run


def figures(name, *options):
    """The numbers on each line that the example prints, by the line's label."""
    lines = (line.split(": ") for line in run(name, "--no-output", *options).splitlines())
    return {label: [float(number) for number in re.findall(r"[\d.]+", rest)] for label, rest in lines}


class Hunt(unittest.TestCase):
    def test_each_prey_is_eaten_once(self):
        # Crowded, so that several predators often reach one prey in the same step.
        for count, predators, steps in ((150, 6, 800), (600, 600, 60)):
            seen = figures("hunt", "--count", count, "--predators", predators, "--steps", steps)
            alive, born, starved, _ = seen["prey"]
            meals = seen["predators"][3]
            self.assertGreater(meals, 50)
            self.assertEqual(count + born - starved - alive, meals)

    def test_without_food_everything_starves(self):
        seen = figures("hunt", "--food", 0, "--steps", 4000)
        self.assertEqual((seen["prey"][0], seen["predators"][0]), (0, 0))
        self.assertLessEqual(seen["prey"][3], 600)


class Bugs(unittest.TestCase):
    def test_turning_away_ends_contacts(self):
        def mean_length(*options):
            seen = figures("bugs", "--steps", 300, *options)
            return seen["steps in contact"][0] / seen["contacts"][0]

        self.assertLess(mean_length(), mean_length("--ignore-others") / 3)

    def test_only_the_smaller_yields_and_all_stay_in_the_tray(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "bugs.csv")
            run("bugs", "--count", 50, "--steps", 1500, "--out", path)
            rows = csv.DictReader(path.read_text().splitlines())
            sides = [row for row in rows if row["shape"] == "polygon"]
        bugs = sorted({(float(row["size"]), int(row["yields"])) for row in sides})
        self.assertEqual(len(bugs), 50)
        self.assertEqual(bugs[-1][1], 0)
        self.assertTrue(all(yields > 0 for _, yields in bugs[:10]))
        self.assertTrue(all(0 <= float(row["x0"]) <= 1200 and 0 <= float(row["y0"]) <= 800 for row in sides))


class Braitenberg(unittest.TestCase):
    def gain(self, *options):
        seen = figures("braitenberg", *options)
        return seen["last generation's light"][0] / seen["founders' light"][0]

    def test_evolved_vehicles_beat_their_ancestors(self):
        for seed in (1, 2, 3):
            self.assertGreater(self.gain("--seed", seed), 2)

    def test_without_selection_they_do_not(self):
        self.assertLess(self.gain("--parents", 1), 1.5)


class Options(unittest.TestCase):
    def test_bad_values_are_named(self):
        for name, option, value in (
            ("hunt", "prey-speed", 0),
            ("bugs", "top-speed", "nan"),
            ("bugs", "count", 0),
            ("braitenberg", "parents", 0),
            ("braitenberg", "lifetime", 0),
        ):
            self.assertIn(option, refusal(name, "--" + option, value))


if __name__ == "__main__":
    unittest.main()
