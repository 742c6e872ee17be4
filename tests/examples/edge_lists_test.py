"""What inspect says of edge lists, and of the tables of points that resemble them."""
import tempfile
import unittest
from pathlib import Path

from programs import ROOT, attempt, built, refusal, results_of, run

SAMPLE = ROOT / "examples/samples/friends.csv"
PATH_OF_THREE = {"nodes": "3", "links": "2", "directed": "no"}


@unittest.skipUnless("inspect" in built(), "the readers' libraries are not installed")
class EdgeLists(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def test_the_sample_is_counted_and_drawn(self):
        picture = self.folder / "a.csv"
        self.assertEqual(results_of("inspect", SAMPLE, "--out", picture), {"nodes": "9", "links": "12", "directed": "no"})
        self.assertEqual(len(picture.read_text().splitlines()), 1 + 9 + 12)

    def test_links_are_known_by_their_extension_header_or_cells(self):
        for name, text in (("a.EDGES", "10 20\n20 30\n"), ("a.csv", "From;To\r\n10;20\r\n20;30\r\n"),
                           ("a.txt", "0 1 {}\n1 2 {}\n"), ("a.tsv", "Ann Lee\tBo\nBo\tCy\n")):
            self.assertEqual(results_of("inspect", self.file(name, text)), PATH_OF_THREE, text)
        snap = self.file("a.txt", "# Directed graph\n# FromNodeId\tToNodeId\n0\t1\n1\t0\n")
        self.assertEqual(results_of("inspect", snap), {"nodes": "2", "links": "2", "directed": "yes"})
        self.assertEqual(results_of("inspect", self.file("a.csv", "Who,Whom\na,b\nb,c\n"), "--header"), PATH_OF_THREE)

    def test_points_are_only_points(self):
        for text, mean in (("x,y\n0,1\n1,2\n", "0.5 1.5"), ("10,20\n20,30\n", "15 25"), ("0.5 1\n1 2\n", "0.75 1.5"),
                           ("Survey from Leeds to York\n0.5 1\n1 2\n", "0.75 1.5")):
            self.assertEqual(run("inspect", self.file("a.txt", text)), f"points: 2\nmean: {mean}\n")

    def test_bare_numbers_could_be_either(self):
        path, points = self.file("a.txt", "0 1\n1 2\n"), {"points": "2", "mean": "0.5 1.5"}
        self.assertEqual(results_of("inspect", path), points | PATH_OF_THREE)
        self.assertIn("points or links", attempt("inspect", path).stderr)
        self.assertEqual(results_of("inspect", path, "--columns", "x,y"), points)
        self.assertEqual(results_of("inspect", path, "--unit", 1), points)
        self.assertEqual(results_of("inspect", path, "--columns", "source,target"), PATH_OF_THREE)

    def test_faults_are_named(self):
        self.assertIn("line 3: the weight 'x'", refusal("inspect", self.file("a.csv", "from,to,weight\na,b,1\nb,c,x\n")))
        self.assertIn("--unit", refusal("inspect", SAMPLE, "--unit", 2))


if __name__ == "__main__":
    unittest.main()
