"""Who gets out of a building, and how fast."""
import csv
import tempfile
import unittest
from pathlib import Path

from programs import attempt, built, refusal, results_of

ROOM = '<path d="M0 0H12V10H0Z"/>'
EXIT = '<path id="exits" d="M12 4.5v1"/>'


@unittest.skipUnless("evacuation" in built(), "the readers' libraries are not installed")
class Evacuation(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def plan(self, shapes, width=12000):
        """The options for a drawing whose page is 12 x 10, by default in metres."""
        path = self.folder / "plan.svg"
        path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{width / 1.2}mm" '
                        f'viewBox="0 0 12 10" fill="none" stroke="black">{shapes}</svg>')
        return "--plan", path

    def evacuate(self, *options):
        """Its results, and its notes."""
        result = attempt("evacuation", "--no-output", "--threads", 1, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        results = {name: float(value) for name, value in (line.split(": ") for line in result.stdout.splitlines())}
        self.assertGreater(results["closest"], 0.999)
        return results, result.stderr

    def test_all_leave_its_own_plan(self):
        results, notes = self.evacuate()
        self.assertEqual((results["left"], results["trapped"], results["still walking"]), (500, 0, 0))
        self.assertEqual(notes.count("\n"), 1)
        self.assertIn("36 x 20 m, with 683 square metres of floor and 3 exits", notes)
        users = [count for name, count in results.items() if name.startswith("exit at")]
        self.assertEqual((len(users), sum(users)), (3, 500))
        self.assertGreater(results["seconds"], 500 / 3 / 1.9)  # it has three exits of 1 m

    def test_the_flow_through_an_exit_of_one_metre(self):
        results, _ = self.evacuate(*self.plan(ROOM + EXIT), "--count", 150)
        self.assertEqual(results["left"], 150)
        self.assertTrue(1.2 < 150 / results["seconds"] < 1.9, results)

    def test_the_dots_give_the_order_and_the_times_of_leaving(self):
        path = self.folder / "people.csv"
        results = results_of("evacuation", *self.plan(ROOM + EXIT), "--count", 20, "--csv-origin", "--out", path)
        self.assertEqual(int(results["exit at (12.0, 5.0)"]), 20)
        rows = list(csv.DictReader(path.read_text().splitlines()))
        dots = sorted((int(row["step"]), row["colour"]) for row in rows if row["shape"] == "sphere")
        self.assertEqual(len(dots), 20)
        self.assertAlmostEqual((dots[-1][0] + 1) * 0.1, float(results["seconds"]))
        self.assertEqual((dots[0][1][3:5], dots[-1][1][1:3]), ("cc", "cc"))  # green, then red
        self.assertEqual(sum(row["colour"] == "#2f9e44" for row in rows), 1)  # the exit

    def test_shapes_can_be_declared_solid(self):
        ring = '<path d="M0 0H12V10H0Z M2 2H10V8H2Z"/>' + EXIT
        for shapes, words in [("guess", "are the floor"), ("solid", "are solid")]:
            results, notes = self.evacuate(*self.plan(ring), "--count", 10, "--shapes", shapes)
            self.assertEqual(results["left"], 10)
            self.assertIn(words, notes)

    def test_a_queue_stays_out_of_the_walls(self):
        path = self.folder / "people.csv"
        results = results_of("evacuation", *self.plan(ROOM + EXIT), "--count", 150, "--steps", 200, "--out", path)
        places = [(float(row["x"]), float(row["y"])) for row in csv.DictReader(path.read_text().splitlines())
                  if row["kind"] == "Person"]
        self.assertEqual(len(set(places)), int(results["still walking"]))
        self.assertGreater(len(set(places)), 100)
        for x, y in places:
            self.assertTrue(0.18 < y < 9.82 and 0.18 < x and (x < 11.82 or x > 12 or 4.5 < y < 5.5), (x, y))

    def test_those_with_no_way_out_are_reported(self):
        for wall, why in [("M4 0V10", "walls close it off"), ("M4 0V5 M4 5.3V10", "narrows to about 0.3")]:
            results, notes = self.evacuate(*self.plan(f'{ROOM}{EXIT}<path d="{wall}"/>'), "--count", 60)
            self.assertTrue(10 < results["trapped"] < 30)
            self.assertEqual(results["left"] + results["trapped"], 60)
            self.assertIn(why, notes)
            self.assertIn("--layer", notes)

    def test_plans_that_mark_no_exit(self):
        for shapes, note in [(ROOM + '<path d="M6 0V4 M6 6V10"/>', "is assumed at"),
                             ('<path d="M12 4.5V0H0V10H12V5.5"/>', "by the gaps"),
                             ('<path fill="black" d="M12 4.5V0H0V10H12V5.5H11.7V9.7H.3V.3H11.7V4.5Z"/>', "by the gaps")]:
            with self.subTest(shapes=shapes):
                results, notes = self.evacuate(*self.plan(shapes), "--count", 40)
                self.assertEqual(results["left"], 40)
                self.assertGreater(results["seconds"], 40 / 1.9)
                self.assertIn(note, notes)

    def test_other_ways_to_draw_an_exit(self):
        for shapes in ['<path d="M12 4.5V0H0V10H12V5.5"/>' + EXIT,  # across a gap
                       '<path d="M0 0H12V10H0Z M.3 .3H11.7V9.7H.3Z"/>' + EXIT,  # on a thick wall
                       ROOM + '<path id="exits" d="M5 4h2v2h-2Z"/>']:  # round a staircase
            with self.subTest(shapes=shapes):
                self.assertEqual(self.evacuate(*self.plan(shapes), "--count", 30)[0]["left"], 30)

    def test_a_plan_without_a_scale(self):
        plan = self.plan(ROOM + EXIT, width=12)
        guessed, notes = self.evacuate(*plan, "--count", 20)
        self.assertIn("taken as 12 m", notes)
        self.assertEqual(guessed["left"], 20)
        result = attempt("evacuation", *plan, "--unit", 1)
        self.assertEqual(result.returncode, 1)
        self.assertIn("0.012 m across", result.stderr)

    def test_a_bad_value_is_named(self):
        for option, value, words in [("--count", 0, "count"), ("--count", 9000, "has room for"),
                                     ("--speed", 0, "speed"), ("--time-gap", -1, "gap"),
                                     ("--exits", "doors", "no layer 'doors'"), ("--plan", "absent.svg", "absent.svg")]:
            self.assertIn(words, refusal("evacuation", option, value))


if __name__ == "__main__":
    unittest.main()
