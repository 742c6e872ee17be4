"""Other people's programs open each format, and find what was drawn."""
# Needs: librsvg2-bin assimp-utils poppler-utils python3-ezdxf python3-pil locales
import csv
import importlib
import json
import math
import shutil
import subprocess
import tempfile
import unittest
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

from specimens import AWKWARD, BLUE, FLAT_COLOURS, GREEN, RED, WHITE, write_specimens

SVG = "{http://www.w3.org/2000/svg}"
scratch = tempfile.TemporaryDirectory()
FOLDER = Path(scratch.name)


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    write_specimens(FOLDER)


def tool(*command):
    if not shutil.which(command[0]):
        raise unittest.SkipTest(f"{command[0]} is not installed")
    return subprocess.run(command, cwd=FOLDER, capture_output=True, encoding="utf-8", check=True).stdout


def module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        raise unittest.SkipTest(f"{name} is not installed") from None


def rendered(name):
    if name.endswith(".svg"):
        tool("rsvg-convert", name, "--background-color", "white", "-o", name + ".png")
    if name.endswith(".pdf"):
        tool("pdftoppm", "-r", "72", "-png", "-singlefile", name, name)
    with module("PIL.Image").open(FOLDER / (name if name.endswith(".png") else name + ".png")) as image:
        return image.convert("RGB")


def bounds(points):
    axes = list(zip(*points))
    return [round(min(axis), 4) for axis in axes], [round(max(axis), 4) for axis in axes]


class Pictures(unittest.TestCase):
    def each(self, name, check):
        for extension in (".svg", ".png", ".pdf"):
            with self.subTest(extension):
                check(rendered(name + extension))

    def test_each_shape_has_its_place_and_colour(self):
        def check(image):
            self.assertEqual(image.size, (500, 270))
            for (x, y), colour in FLAT_COLOURS.items():
                self.assertEqual(image.getpixel((int(20 + 4.6 * x), int(250 - 4.6 * y))), colour, (x, y))
            blue = sum(pixel[0] < 128 < pixel[2] and pixel[1] < 100 for pixel in image.getdata())
            self.assertAlmostEqual(blue / (math.pi * (4 * 4.6) ** 2), 3, delta=0.15)
        self.each("flat", check)

    def test_solids_are_lit(self):
        def check(image):
            pixels = Counter(image.getdata())
            self.assertEqual(sum(n > 2000 for (r, g, b), n in pixels.items() if g > r + 60 and g > b + 60), 3)
            self.assertGreater(sum(r > g + 60 for r, g, _ in pixels), 100)
        self.each("solid", check)

    def test_a_lattice_is_one_image(self):
        def check(image):
            for x in range(10):
                for y in range(10):
                    self.assertLess(math.dist(image.getpixel((43 + 46 * x, 457 - 46 * y)), (RED, BLUE)[(x + y) % 2]), 3)
        self.each("lattice", check)
        check(rendered("wide.svg"))
        check(rendered("tall.svg"))
        for extension in (".svg", ".pdf", ".html"):
            self.assertLess((FOLDER / f"lattice{extension}").stat().st_size, 200_000)

    def test_an_empty_world_is_a_blank_page(self):
        self.each("empty", lambda image: self.assertEqual(set(image.getdata()), {WHITE}))
        self.assertEqual(set(rendered("empty.plot.svg").getdata()), {WHITE})

    def test_titles_stay_text(self):
        for name in ("flat.svg", "flat.plot.svg"):
            self.assertEqual(ElementTree.parse(FOLDER / name).find(SVG + "title").text, AWKWARD)
        self.assertIn(AWKWARD.replace("\n", "_"), tool("pdfinfo", "-enc", "UTF-8", "flat.pdf"))


class Plot(unittest.TestCase):
    def test_it_fills_the_page_within_the_margin(self):
        image = rendered("flat.plot.svg")
        inked = module("PIL.ImageOps").invert(image).getbbox()
        for pixels, millimetres in zip((*image.size, *inked), (297, 210, 15, 38.25, 282, 171.75)):
            self.assertAlmostEqual(pixels * 25.4 / 96, millimetres, delta=0.6)

    def test_colours_are_layers_and_joined_segments_are_one_stroke(self):
        layers = ElementTree.parse(FOLDER / "flat.plot.svg").findall(SVG + "g")
        self.assertCountEqual([tuple(bytes.fromhex(layer.get("stroke")[1:])) for layer in layers],
                              set(FLAT_COLOURS.values()) - {WHITE})
        garden, *_, beetles = layers
        self.assertIn("9 " + AWKWARD.replace("\n", "_"), beetles.attrib.values())
        self.assertEqual([circle.get("r") for circle in beetles], ["10.68"] * 3)
        self.assertEqual(beetles.get("stroke"), "#0000ff")
        strokes = [line.get("points").split() for line in garden.iter(SVG + "polyline")]
        self.assertIn(["15,64.95", "41.7,51.6", "68.4,64.95", "95.1,51.6"], strokes + [s[::-1] for s in strokes])


class Obj(unittest.TestCase):
    def faces(self, name):
        """By colour, as lists of points."""
        tool("assimp", "export", name, name + ".json", "-fassjson")
        text = (FOLDER / f"{name}.json").read_text("utf-8").replace("\\'", "'")  # not JSON's escape
        found = defaultdict(list)
        for mesh in json.loads(text)["meshes"]:
            for face in mesh["faces"]:
                colour = tuple(round(255 * part) for part in mesh["colors"][0][4 * face[0]:4 * face[0] + 3])
                found[colour].append([tuple(mesh["vertices"][3 * i:3 * i + 3]) for i in face])
        return found

    def volume(self, faces):
        """Of a surface that must be closed; negative if it faces inwards."""
        edges = Counter(edge for face in faces for edge in zip(face, face[1:] + face[:1]))
        self.assertTrue(all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items()))
        return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) / 6
                   for a, *rest in faces for b, c in zip(rest, rest[1:]) for i in range(3))

    def test_solids_are_closed_and_face_outwards(self):
        faces = self.faces("tubes.obj")
        self.assertEqual(set(faces), {RED, GREEN, BLUE})
        for colour, volume in ((RED, 32 / 3 * math.pi), (GREEN, 24), (BLUE, 5 * math.pi / 4)):
            self.assertAlmostEqual(self.volume(faces[colour]) / volume, 1, delta=0.01)
        self.assertEqual(bounds(sum(faces[RED], [])), ([-2, -2, -2], [2, 2, 2]))
        self.assertEqual(bounds(sum(faces[GREEN], [])), ([4, -1, -1], [6, 2, 3]))

    def test_lines_stay_lines(self):
        self.assertEqual(self.faces("solid.obj")[BLUE], [[(-6, -4, 0), (-3, 0, 0)]])

    def test_a_flat_world_whose_names_look_like_vertices(self):
        faces = self.faces("flat.obj")
        self.assertEqual(set(faces), set(FLAT_COLOURS.values()) - {WHITE})
        self.assertEqual(len(faces[0, 0, 0]), 3)
        self.assertEqual(bounds(sum(faces[BLUE], [])), ([56, 16, 0], [88, 24, 0]))
        self.assertEqual(bounds(p for group in faces.values() for f in group for p in f), ([0, 0, 0], [100, 50, 0]))

    def test_an_empty_world_is_comments_alone(self):
        self.assertEqual({line[0] for line in (FOLDER / "empty.obj").read_text("utf-8").splitlines()}, {"#"})


class Dxf(unittest.TestCase):
    def audited(self, name):
        document = module("ezdxf").readfile(FOLDER / name)
        audit = document.audit()
        self.assertEqual([problem.message for problem in audit.errors + audit.fixes], [])
        return document

    def extent(self, entities):
        box = module("ezdxf.bbox").extents(entities)
        return bounds([box.extmin.xyz, box.extmax.xyz])

    def test_layers_entities_and_colours(self):
        document = self.audited("flat.dxf")
        layers = document.modelspace().groupby(dxfattrib="layer")
        garden = layers.pop("Garden")
        ((name, beetles),) = layers.items()
        self.assertTrue(name.endswith("EOF 木 Ω") and name in document.layers)
        self.assertTrue(document.header["$PROJECTNAME"].endswith("EOF 木 Ω"))
        self.assertEqual([(e.dxf.center.xyz, e.dxf.radius, e.rgb) for e in beetles],
                         [((x, 20, 0), 4, BLUE) for x in (60, 72, 84)])
        self.assertEqual(Counter(e.dxftype() for e in garden), {"LINE": 3, "LWPOLYLINE": 3, "POINT": 1, "SOLID": 3})
        self.assertEqual({e.rgb for e in garden}, set(FLAT_COLOURS.values()) - {WHITE, BLUE})
        self.assertEqual(self.extent(garden), ([0, 0, 0], [100, 50, 0]))

    def test_solids(self):
        self.assertEqual({e.rgb: self.extent([e]) for e in self.audited("solid.dxf").modelspace()},
                         {RED: ([-2, -2, -2], [2, 2, 2]), GREEN: ([4, -1, -1], [6, 2, 3]),
                          BLUE: ([-6, -4, 0], [-3, 0, 0])})

    def test_an_empty_world(self):
        self.assertEqual(len(self.audited("empty.dxf").modelspace()), 0)


class Text(unittest.TestCase):
    def test_csv_keeps_labels(self):
        with (FOLDER / "flat.csv").open(encoding="utf-8", newline="") as file:
            beetles = [row for row in csv.DictReader(file) if row["kind"] == AWKWARD]
        self.assertEqual([(row["x"], row["energy"], row[AWKWARD]) for row in beetles],
                         [(x, "-2", AWKWARD) for x in ("60", "72", "84")])

    def test_a_decimal_comma_changes_no_file(self):
        tool("localedef", "-i", "de_DE", "-f", "ISO-8859-1", str(FOLDER / "de_DE"))
        german = FOLDER / "german"
        german.mkdir()
        # glibc leaks its copy of LOCPATH.
        said = write_specimens(german, LOCPATH=str(FOLDER), LC_ALL="de_DE", LSAN_OPTIONS="detect_leaks=0")
        self.assertIn("one half is 0,5", said)
        files = list(german.iterdir())
        self.assertGreater(len(files), 30)
        self.assertEqual([file.name for file in files if file.read_bytes() != (FOLDER / file.name).read_bytes()], [])


if __name__ == "__main__":
    unittest.main()
