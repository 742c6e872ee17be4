"""Other people's programs judge STL, 3MF and glTF files, which hold what models_test.cpp drew."""
# Needs: admesh assimp-utils python3-pil
# Khronos's validator comes from npm, if there is one. Debian's npm is not asked for, as it cannot be
# installed beside other builds of Node.js.
import io
import json
import math
import os
import re
import shutil
import struct
import subprocess
import tempfile
import unittest
import zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[3]
VALIDATOR = "gltf-validator@2.0.0-dev.3.10"
VALIDATE = """
const validator = require("gltf-validator"), fs = require("fs");
Promise.all(process.argv.slice(1).map(name => validator.validateBytes(new Uint8Array(fs.readFileSync(name)))))
  .then(reports => console.log(JSON.stringify(reports.map(report => report.issues))));
"""
CORE = "{http://schemas.microsoft.com/3dmanufacturing/core/2015/02}"
AWKWARD = "solid </a>]]> \"b\" 'c' \\ &amp;\nCOLOR= 木\ufffd"
PLAIN = AWKWARD.replace("\n", "_").replace("\ufffd", "_")
BODIES = {"one": 1, "soup": 1, "touching": 2, "far": 1, "sliver": 1}  # each of 1,000 cubic millimetres
FAR = (5000001.23, 54000004.56, 1007.89)
TEAL = 0.21586  # sRGB's 128, in linear light
scratch = tempfile.TemporaryDirectory()
FOLDER = Path(scratch.name)


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    tool(str(Path(os.environ.get("PROGRAM_FOLDER", ROOT / "build/tests/bin")) / "test-io-pictures"),
         "model specimens", may_lack=False)


def tool(*command, may_lack=True, **options):
    if may_lack and not shutil.which(command[0]):
        raise unittest.SkipTest(f"{command[0]} is not installed")
    return subprocess.run(command, cwd=FOLDER, stdout=subprocess.PIPE, encoding="utf-8", errors="replace",
                          check=True, **options).stdout


def minus(a, b):
    return [p - q for p, q in zip(a, b)]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def normal(triangle):
    u, v = minus(triangle[1], triangle[0]), minus(triangle[2], triangle[0])
    return [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]


def area(triangles):
    return sum(math.hypot(*normal(own)) for own in triangles) / 2


def volume(triangles):
    return sum(dot(minus(own[0], triangles[0][0]), normal(own)) for own in triangles) / 6


def is_manifold(triangles):
    sides = Counter((own[i - 1], own[i]) for own in triangles for i in range(3))
    return all(count == 1 == sides[b, a] for (a, b), count in sides.items())


def groups(values, size):
    return [tuple(values[i:i + size]) for i in range(0, len(values), size)]


class Case(unittest.TestCase):
    def assert_near(self, values, expected, delta=1e-5):
        self.assertLess(math.dist(values, expected), delta, f"{values} is not {expected}")


class Stl(Case):
    def test_admesh_finds_nothing_to_mend(self):
        for name, bodies in BODIES.items():
            with self.subTest(name):
                report = dict(re.findall(r"(\w[\w ]*?) +: +(\S+)", tool("admesh", f"{name}.stl")))
                self.assertEqual(report["File type"], "Binary")
                self.assertEqual(int(report["Number of parts"]), bodies)
                self.assertAlmostEqual(float(report["Volume"]), 1000 * bodies, delta=0.01)
                for fault in ("Total disconnected facets", "Degenerate facets", "Edges fixed", "Facets removed",
                              "Facets added", "Facets reversed", "Backwards edges", "Normals fixed"):
                    self.assertEqual(report[fault], "0", fault)

    def test_the_header_says_where_a_far_mesh_was(self):
        data = (FOLDER / "far.stl").read_bytes()
        origin = [float(x) for x in re.match(rb"tropism, mm, from \((.*?)\)", data)[1].split(b",")]
        self.assert_near(struct.unpack_from("<3f", data, 96), minus(FAR, origin))

    def test_an_empty_mesh_has_only_a_header(self):
        data = (FOLDER / "none.stl").read_bytes()
        self.assertEqual(data[79:], bytes(5))
        self.assertNotRegex(data, rb"^\s*solid|COLOR=")


class ThreeMf(Case):
    def model(self, name):
        with zipfile.ZipFile(FOLDER / f"{name}.3mf") as package:
            self.assertIsNone(package.testzip())
            self.assertNotIn(b"&#", package.read("3D/3dmodel.model"), "lib3mf 1 would refuse it")
            ElementTree.fromstring(package.read("[Content_Types].xml"))
            return ElementTree.fromstring(package.read(ElementTree.fromstring(package.read("_rels/.rels"))[0].get("Target")[1:]))

    def test_a_solid_is_manifold_by_index(self):
        for name, bodies in BODIES.items():
            with self.subTest(name):
                model = self.model(name)
                self.assertEqual(model.get("unit"), "millimeter")
                self.assertEqual(model.find(f"{CORE}metadata[@name='Title']").text, AWKWARD)
                vertices = [[float(own.get(axis)) for axis in "xyz"] for own in model.iter(CORE + "vertex")]
                triangles = [[int(own.get(f"v{i}")) for i in (1, 2, 3)] for own in model.iter(CORE + "triangle")]
                self.assertTrue(is_manifold(triangles))
                self.assertAlmostEqual(volume([[vertices[i] for i in own] for own in triangles]), 1000 * bodies, 2)
                if name == "far":
                    origin = [float(x) for x in next(model.iter(CORE + "item")).get("transform").split()[9:]]
                    self.assert_near(vertices[0], minus(FAR, origin))

    def test_only_a_solid_is_called_a_model(self):
        for name, types in {"none": [], "open": ["surface"], "one": ["model"]}.items():
            self.assertEqual([own.get("type") for own in self.model(name).iter(CORE + "object")], types)

    def test_assimp_opens_it(self):
        report = tool("assimp", "info", "one.3mf")
        self.assertRegex(report, r"Faces: +4\n")
        self.assertRegex(report, r"Maximum point +\(10\.0+ 20\.0+ 30\.0+\)")


class Glb:
    def __init__(self, name):
        data = (FOLDER / f"{name}.glb").read_bytes()
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        self.json, self.buffer = json.loads(data[20:end]), data[end + 8:]
        roots = [self.json["nodes"][i] for i in self.json["scenes"][0].get("nodes", [])]
        self.layers = {node["name"]: node for node in roots}

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.buffer[view["byteOffset"]:][:view["byteLength"]]

    def values(self, index):
        accessor = self.json["accessors"][index]
        values = memoryview(self.view(accessor["bufferView"])).cast({5123: "H", 5125: "I", 5126: "f"}[accessor["componentType"]])
        return list(values) if accessor["type"] == "SCALAR" else groups(values, int(accessor["type"][3]))

    def primitive(self, node):
        [primitive] = self.json["meshes"][self.layers.get(str(node), node)["mesh"]]["primitives"]
        return primitive

    def attribute(self, node, name):
        return self.values(self.primitive(node)["attributes"][name])

    def parts(self, node, size=3):
        """Its triangles, or with a size of 2 its lines."""
        primitive, vertices = self.primitive(node), self.attribute(node, "POSITION")
        assert primitive.get("mode", 4) == {2: 1, 3: 4}[size]
        return groups([vertices[i] for i in self.values(primitive["indices"])], size)

    def material(self, node):
        return self.json["materials"][self.primitive(node)["material"]]

    def colour(self, node):
        return self.material(node)["pbrMetallicRoughness"]["baseColorFactor"]

    def children(self, name):
        return [self.json["nodes"][i] for i in self.layers[name]["children"]]


class Gltf(Case):
    def test_the_validator_has_no_error_or_warning(self):
        home = ROOT / "build" / VALIDATOR.replace("@", "-")
        if not (home / "node_modules/gltf-validator/index.js").exists():
            print(f"Installing npm's {VALIDATOR} in {home}")
            home.mkdir(parents=True, exist_ok=True)
            try:
                tool("npm", "install", "--prefix", str(home), "--no-save", "--no-package-lock", "--ignore-scripts",
                     "--no-audit", "--no-fund", VALIDATOR, timeout=120)
            except subprocess.SubprocessError as error:
                self.skipTest(f"npm could not install the validator: {error}")
        names = sorted(path.name for path in FOLDER.glob("*.glb"))
        reports = json.loads(tool("node", "-e", VALIDATE, *names, env={**os.environ, "NODE_PATH": str(home / "node_modules")}))
        self.assertEqual(len(reports), 15)
        for name, report in zip(names, reports):
            with self.subTest(name):
                self.assertEqual((report["numErrors"], report["numWarnings"]), (0, 0), report["messages"][:5])

    def test_a_mesh_is_welded_in_metres_with_y_up(self):
        for name in ("one", "soup"):
            glb = Glb(name)
            self.assertEqual(glb.json["scenes"][0]["name"], PLAIN)
            self.assertCountEqual([tuple(round(x, 6) for x in at) for at in glb.attribute("Drawing", "POSITION")],
                                  [(0, 0, 0), (0.01, 0, 0), (0, 0, -0.02), (0, 0.03, 0)])
        for name, bodies in BODIES.items():
            self.assertAlmostEqual(volume(Glb(name).parts("Drawing")) * 1e6, bodies, 4)
        far = Glb("far")
        self.assert_near(minus([FAR[0] / 1000, FAR[2] / 1000, -FAR[1] / 1000], far.layers["Drawing"]["translation"]),
                         far.attribute("Drawing", "POSITION")[0], 1e-8)

    def test_solids_are_closed_and_face_outwards(self):
        glb = Glb("forms")
        drop = math.pi / 3 * 5 ** 2 / 4  # a ball of radius r and a point at d: pi r^2 (r + d)^2 / 3d
        for name, expected in {"box": 6, "mesh": 1, "pyramid": 0.72, "capsule": math.pi * 19 / 3, "drop": drop}.items():
            with self.subTest(name):
                self.assertTrue(is_manifold(glb.parts(name)))
                self.assertAlmostEqual(volume(glb.parts(name)) / expected, 1, delta=0.01)
                self.assertNotIn("doubleSided", glb.material(name))
        for name in ("capsule", "drop"):
            normals = dict(zip(glb.attribute(name, "POSITION"), glb.attribute(name, "NORMAL")))
            for own in glb.parts(name):
                self.assertGreater(sum(dot(normals[at], normal(own)) for at in own), 2 * math.hypot(*normal(own)))

    def test_surfaces_cover_their_area_once(self):
        glb = Glb("forms")
        for name, expected in {"ell": 7, "upright": 7, "frame": 14, "slot": 8 + math.pi, "dart": 0.8736}.items():
            with self.subTest(name):
                self.assertAlmostEqual(area(glb.parts(name)) / expected, 1, delta=0.002)
                self.assertTrue(glb.material(name)["doubleSided"])

    def test_lines_are_lines_or_tubes(self):
        glb, tubes = Glb("forms"), Glb("tubes")
        for name, expected in {"segment": 4, "polyline": 5, "edges": 24, "ring": 64 * math.sin(math.pi / 32)}.items():
            with self.subTest(name):
                lines = glb.parts(name, 2)
                self.assertAlmostEqual(sum(math.dist(*own) for own in lines), expected, 4)
                capsules = math.pi * (0.1 ** 2 * expected + 4 / 3 * 0.1 ** 3 * len(lines))
                self.assertAlmostEqual(volume(tubes.parts(name)) / capsules, 1, delta=0.01)
        self.assertEqual((glb.primitive("dot")["mode"], glb.attribute("dot", "POSITION")), (0, [(1, 5, -2)]))
        self.assertEqual([(own["translation"], own["scale"]) for own in tubes.children("dot")], [([1, 5, -2], [0.1] * 3)])

    def test_colours_are_linear(self):
        glb = Glb("forms")
        self.assert_near(glb.colour("box"), [0, TEAL, TEAL, 0.6])
        self.assertEqual((glb.material("box")["alphaMode"], glb.material("tiles").get("alphaMode")), ("BLEND", None))
        self.assertEqual(glb.colour("tiles"), [1, 1, 1, 1])
        colours = glb.attribute("tiles", "COLOR_0")
        self.assert_near([x / 65535 for x in colours[0] + colours[-1]], [1, 0, 0, 1, 0, TEAL, TEAL, 1], 1e-4)

    def test_spheres_share_their_vertices(self):
        def placed(name, places_of):
            glb = Glb(name)
            nodes = glb.children("even") + glb.children("odd")
            self.assertEqual(len({glb.primitive(node)["attributes"]["POSITION"] for node in nodes}), 1)
            self.assertAlmostEqual(volume(glb.parts(nodes[0])) / (4 / 3 * math.pi), 1, delta=0.02)
            return sorted((*at, *(round(x, 5) for x in size), *glb.colour(node))
                          for node in nodes for at, size in places_of(glb, node))

        def instances(glb, node):
            attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
            return zip(glb.values(attributes["TRANSLATION"]), glb.values(attributes["SCALE"]))

        expected = sorted((i % 10, i // 100, -(i // 10 % 10), *[round(0.2 + i / 4000, 5)] * 3,
                           *(i % 3 == k for k in range(3)), 1) for i in range(1000))
        self.assertEqual(placed("balls", lambda _, node: [(node["translation"], node["scale"])]), expected)
        self.assertEqual(placed("instances", instances), expected)
        self.assertRegex(tool("assimp", "info", "balls.glb", "--raw"), r"Maximum point +\(9\.4\d+ 9\.4\d+ 0\.4\d+\)")

    def test_an_image_is_a_texture_just_under_the_shapes(self):
        try:
            from PIL import Image
        except ImportError:
            self.skipTest("PIL is not installed")
        glb = Glb("lattice")
        with Image.open(io.BytesIO(glb.view(glb.json["images"][0]["bufferView"]))) as image:
            self.assertEqual(list(image.getdata()), [(r, g, 0, a) for g in (0, 255) for r, a in ((0, 255), (128, 51), (255, 255))])
        attributes = glb.json["meshes"][0]["primitives"][0]["attributes"]
        for at, (u, v) in zip(glb.values(attributes["POSITION"]), glb.values(attributes["TEXCOORD_0"])):
            self.assert_near(at, [30 * u, -0.03, -20 * v])

    def test_names_stay_text(self):
        self.assertEqual(set(Glb("degenerate").layers), {"outlines", *(f"{PLAIN}{i}" for i in range(1, 35))})
        self.assertEqual(Glb("none").layers, {})


if __name__ == "__main__":
    unittest.main()
