"""Other people's programs open each format, and find what was drawn."""
# Needs: librsvg2-bin assimp-utils poppler-utils python3-ezdxf python3-shapely python3-pil locales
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

from specimens import AWKWARD, BLUE, FLAT_COLOURS, GREEN, PART_COLOURS, RED, WHITE, write_specimens

SVG = "{http://www.w3.org/2000/svg}"
LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
# Of the tube among the parts: two sectors and two trapezoids.
TUBE_AREA = 64 * (math.pi - math.acos(6 / 28)) + 4 * math.acos(6 / 28) + 10 * math.sqrt(28 ** 2 - 6 ** 2)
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


def area(points):
    polygon = module("shapely.geometry").Polygon(points)
    return polygon.area if polygon.is_valid else math.nan


def volume(faces):
    """Negative if they face inwards, and not a number unless they are closed."""
    edges = Counter(edge for face in faces for edge in zip(face, face[1:] + face[:1]))
    if not all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items()):
        return math.nan
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) / 6
               for a, *rest in faces for b, c in zip(rest, rest[1:]) for i in range(3))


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

    def test_holes_tubes_polylines_and_outlines(self):
        self.each("parts", lambda image: self.assertEqual(
            {(x, y): image.getpixel((int(20 + 4.6 * x), int(250 - 4.6 * y))) for x, y in PART_COLOURS}, PART_COLOURS))
        self.assertEqual([layer.get(LABEL) for layer in ElementTree.parse(FOLDER / "parts.svg").findall(SVG + "g")],
                         ["cut", AWKWARD])

    def test_a_mesh_has_no_seams_and_large_triangles_hide_nothing_before_them(self):
        def check(image):
            row = [image.getpixel((x, image.height // 2))[2] for x in range(100, 400)]
            self.assertLess(max(abs(a - b) for a, b in zip(row, row[1:])), 4)
            top = image.crop((150, 0, 250, 70))  # the block's sides are darker than any of the slab's top
            self.assertGreater(sum(pixel[0] < 200 for pixel in top.getdata()), 900)
        self.each("mesh", check)

    def test_meshes_and_tubes_are_lit(self):
        def check(image):
            colours = set(image.getdata())
            for own, other in ((0, 1), (1, 0)):
                lights = [colour[own] for colour in colours if colour[own] > colour[other] + 90 > colour[2] + 85]
                self.assertGreater(max(lights) - min(lights), 80)
        self.each("organs", check)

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

    def test_true_scale(self):
        for name, sizes in (("true.svg", (297, 210, 98.5, 80, 198.5, 130)), ("trimmed.svg", (1010, 510, 5, 5, 1005, 505))):
            image = rendered(name)
            for pixels, millimetres in zip((*image.size, *module("PIL.ImageOps").invert(image).getbbox()), sizes):
                self.assertAlmostEqual(pixels * 25.4 / 96, millimetres, delta=0.6)

    def test_engraving_and_holes_come_before_the_outline(self):
        layers = ElementTree.parse(FOLDER / "true.svg").findall(SVG + "g")
        areas = {layer.get("stroke"): [area(tuple(map(float, point.split(","))) for point in loop.get("points").split())
                                       for loop in layer.iter(SVG + "polygon")] for layer in layers}
        self.assertEqual((len(layers), layers[-1].get(LABEL), areas["#ff0000"]), (4, "1 cut", [4, 100, 900, 2500]))
        self.assertAlmostEqual(areas["#00ff00"][0] / TUBE_AREA, 1, delta=0.001)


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

    def test_solids_are_closed_and_face_outwards(self):
        faces = self.faces("tubes.obj")
        self.assertEqual(set(faces), {RED, GREEN, BLUE})
        for colour, size in ((RED, 32 / 3 * math.pi), (GREEN, 24), (BLUE, 5 * math.pi / 4)):
            self.assertAlmostEqual(volume(faces[colour]) / size, 1, delta=0.01)
        self.assertEqual(bounds(sum(faces[RED], [])), ([-2, -2, -2], [2, 2, 2]))
        self.assertEqual(bounds(sum(faces[GREEN], [])), ([4, -1, -1], [6, 2, 3]))

    def test_a_tube_is_the_hull_of_two_balls(self):
        faces = self.faces("capsules.obj")
        self.assertAlmostEqual(volume(faces[GREEN]) / (7 * math.pi + 4 / 3 * math.pi), 1, delta=0.01)
        self.assertAlmostEqual(volume(faces[255, 255, 0]) / (math.pi * 6 ** 2 / 15), 1, delta=0.01)  # pi r^2 (d + r)^2 / 3d

    def test_a_mesh_keeps_its_topology(self):
        lines = [line.split() for line in (FOLDER / "mesh.obj").read_text("utf-8").splitlines()]
        self.assertEqual(Counter(line[0] for line in lines), {"#": 2, "o": 1, "v": 16, "f": 24})
        edges = [edge for _, *face in lines[3:] if len(face) == 3 for edge in zip(face, face[1:] + face[:1])]
        self.assertCountEqual(edges, {(b, a) for a, b in edges})

    def test_flat_parts(self):
        faces = self.faces("parts.obj")
        union = module("shapely.ops").unary_union([module("shapely.geometry").Polygon(face) for face in faces[RED]])
        self.assertEqual((union.area, [len(piece.interiors) for piece in union.geoms]), (1696, [1, 1]))
        self.assertAlmostEqual(sum(map(area, faces[GREEN])) / TUBE_AREA, 1, delta=0.02)
        self.assertEqual({len(face) for face in faces[0, 0, 0] + faces[BLUE]}, {2})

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

    def test_units_layers_and_holes_before_outlines(self):
        for name, units, scale in (("parts.dxf", 0, 1), ("inches.dxf", 1, 0.5)):
            document = self.audited(name)
            self.assertEqual(document.header.get("$INSUNITS", 0), units)
            cut, (line, tube, circle, box) = document.modelspace().groupby(dxfattrib="layer").values()
            self.assertEqual([(e.dxf.layer, e.closed, area(e.get_points("xy")) / scale ** 2) for e in cut],
                             [("cut", True, size) for size in (4, 100, 900, 2500)])
            self.assertEqual((line.closed, len(line), circle.dxf.radius, box.closed), (False, 3, 10 * scale, True))
            outline = module("ezdxf.path").make_path(tube).flattening(1e-4)
            self.assertAlmostEqual(area(point.xyz for point in outline) / scale ** 2 / TUBE_AREA, 1, delta=0.001)

    def test_meshes_tubes_and_polylines_in_3d(self):
        *facets, capsule, _, line = self.audited("organs.dxf").modelspace()
        self.assertEqual(Counter(e.dxftype() for e in facets), {"3DFACE": 576})
        self.assertGreater(volume([[corner.xyz for corner in e.wcs_vertices()] for e in facets]), 50)
        faces = [[corner.xyz for corner in face.wcs_vertices()] for face in capsule.virtual_entities()]
        self.assertAlmostEqual(volume(faces) / (25 / 3 * math.pi), 1, delta=0.07)
        self.assertEqual((line.is_3d_polyline, line.is_closed, len(line)), (True, False, 3))

    def test_ten_trails_are_ten_polylines(self):
        lines = [(e.dxf.start.xyz[:2], e.dxf.end.xyz[:2]) for e in self.audited("lines.dxf").query("LINE")]
        trails = [list(e.vertices()) for e in self.audited("trails.dxf").query("LWPOLYLINE") if not e.closed]
        self.assertEqual((len(lines), len(trails)), (2000, 10))
        self.assertEqual(sorted(side for trail in trails for side in zip(trail, trail[1:])), sorted(lines))

    def test_an_empty_world(self):
        self.assertEqual(len(self.audited("empty.dxf").modelspace()), 0)


class Text(unittest.TestCase):
    def test_csv_keeps_labels(self):
        with (FOLDER / "flat.csv").open(encoding="utf-8", newline="") as file:
            beetles = [row for row in csv.DictReader(file) if row["kind"] == AWKWARD]
        self.assertEqual([(row["x"], row["energy"], row[AWKWARD]) for row in beetles],
                         [(x, "-2", AWKWARD) for x in ("60", "72", "84")])

    def test_csv_says_who_left_a_mark_and_when(self):
        steps = defaultdict(list)
        with (FOLDER / "trails.csv").open() as file:
            for row in csv.DictReader(file):
                steps[row["agent"]].append((row["shape"], int(row["step"])))
        self.assertEqual(list(steps.values()), [[("segment", step) for step in range(200)] + [("arrow", 0)]] * 10)

    def test_csv_has_a_row_for_each_side_and_both_radii(self):
        with (FOLDER / "parts.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(Counter((row["kind"], row["shape"]) for row in rows[:19]),
                         {("cut", "region"): 16, (AWKWARD, "polyline"): 2, (AWKWARD, "tube"): 1})
        self.assertEqual([rows[18][name] for name in ("x0", "x1", "radius", "end_radius")], ["62", "90", "8", "2"])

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
