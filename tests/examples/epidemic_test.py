"""How far an epidemic spreads, on random networks and on those in files."""
import csv
import math
import tempfile
import unittest
from pathlib import Path

from programs import ROOT, attempt, refusal, results_of


def attack_rate(*options: object) -> float:
    return float(results_of("epidemic", "--no-output", *options)["attack rate"])


def final_size(r0: float) -> float:
    size = 1.0
    for _ in range(500):
        size = 1 - math.exp(-r0 * size)
    return size


class Epidemic(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_the_attack_rate_solves_the_final_size_equation(self) -> None:
        self.assertAlmostEqual(attack_rate(), 0.797, delta=0.012)
        for r0, period in [(3, 1), (0.5, 4)]:
            rate = attack_rate("--count", 20000, "--r0", r0, "--period", period, "--links", 6)
            self.assertAlmostEqual(rate, final_size(r0), delta=0.012)

    def test_a_certain_infection_fills_one_component_of_a_file(self) -> None:
        path, figures = self.folder / "rings.csv", self.folder / "figures.csv"
        rows = [f"{ring}{i},{ring}{(i + 1) % 12}" for ring in "abcd" for i in range(12)]
        path.write_text("\n".join(["source,target", *rows]))
        results = results_of("epidemic", "--network", path, "--out", figures)
        self.assertEqual([results[name] for name in ("nodes", "links", "attack rate")], ["48", "48", "0.2500"])
        self.assertEqual(results["steps"], "14")  # six links to the far side, and then one period

        # Each link is drawn once, and the layout keeps it short.
        lines = [row for row in csv.DictReader(figures.read_text().splitlines()) if row["x1"]]
        self.assertEqual(len(lines), 48)
        for line in lines:
            x0, y0, x1, y1 = (float(line[name]) for name in ("x0", "y0", "x1", "y1"))
            self.assertTrue(0.5 < math.hypot(x1 - x0, y1 - y0) < 4)

        notes = attempt("epidemic", "--network", path, "--count", 9, "--no-output").stderr
        self.assertIn("not --count", notes)
        self.assertIn("too few links for --r0", notes)

    def test_one_person_is_the_first_case(self) -> None:
        self.assertEqual(attack_rate("--count", 1), 1)

    def test_the_model_is_short(self) -> None:
        source = (ROOT / "examples/epidemic.cpp").read_text()
        self.assertLess(source[source.index("enum class Health"):source.index("using Town")].count("\n"), 60)

    def test_a_bad_value_is_named(self) -> None:
        for option, value in [("--count", 0), ("--links", -1), ("--r0", "nan"), ("--period", 0),
                              ("--first-cases", 10 ** 6)]:
            self.assertIn(option[2:], refusal("epidemic", option, value))
        self.assertIn("absent.txt", refusal("epidemic", "--network", self.folder / "absent.txt"))


if __name__ == "__main__":
    unittest.main()
