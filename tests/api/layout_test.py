"""The sources keep to the layout that docs/architecture.md gives."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "include/tropism"


def levels():
    """Each folder's row in the table."""
    rows = re.findall(r"^\| ((?:`\w+/`,? )+)\|", (ROOT / "docs/architecture.md").read_text(), re.M)
    return {folder: level for level, row in enumerate(rows) for folder in re.findall(r"\w+", row)}


def literal_sizes(code):
    """The bytes of source in each string literal, with those that stand side by side as one."""
    tokens = r'''//[^\n]*|\s+|R"(\w*)\((?P<raw>.*?)\)\1"|"(?P<plain>(?:\\.|[^"\\\n])*)"|'(?:\\.|[^'\\])'|.'''
    sizes = [0]
    for token in re.finditer(tokens, code, re.S):
        if text := token["raw"] or token["plain"]:
            sizes[-1] += len(text.encode())
        elif sizes[-1] and not (token[0].isspace() or token[0].startswith(("//", '""'))):
            sizes.append(0)
    return [size for size in sizes if size]


class Layout(unittest.TestCase):
    def test_the_table_lists_every_folder(self):
        self.assertEqual(set(levels()), {path.name for path in LIBRARY.iterdir() if path.is_dir()})

    def test_a_folder_includes_only_those_above_it(self):
        level = levels()
        for own in level:
            for header in (LIBRARY / own).rglob("*.hpp"):
                for path in re.findall(r'^#\s*include (?:<tropism/|")([^>"]+\.hpp)', header.read_text(), re.M):
                    other = path.split("/")[0]
                    if path == "geometry/error.hpp":  # it includes nothing, and every folder throws it
                        continue
                    with self.subTest(header=str(header.relative_to(LIBRARY)), includes=path):
                        self.assertTrue(other == own or level.get(other, len(level)) < level[own])

    def test_no_source_is_over_450_lines(self):
        sources = [path for folder in ("include", "tests", "examples", "bench", "cmake", ".ci")
                   for path in (ROOT / folder).rglob("*")
                   if path.suffix in (".hpp", ".cpp", ".cu", ".py", ".cmake", ".sh", ".js", ".css")]
        sources.remove(LIBRARY / "io/detail/player/template.hpp")  # generated
        self.assertGreater(len(sources), 300)
        self.assertEqual([str(path) for path in sources if path.read_bytes().count(b"\n") > 450], [])

    def test_no_literal_is_too_long_for_msvc(self):
        self.assertEqual(literal_sizes('''f('"', R"x(é)"\n)x", "a\\"" // "no"\n "bc");'''), [5, 5])
        for header in LIBRARY.rglob("*.hpp"):
            with self.subTest(header=str(header.relative_to(LIBRARY))):
                self.assertLessEqual(max(literal_sizes(header.read_text(encoding="utf-8")), default=0), 16_000)

    def test_ranges_are_not_used(self):
        sources = [*LIBRARY.rglob("*.[hc]pp"), *(ROOT / "examples").glob("*.cpp")]
        used = {name for path in sources
                for name in re.findall(r"std::((?:ranges|views)::\w+)", path.read_text(encoding="utf-8"))}
        self.assertEqual(used, set(), "libc++ 14 and Emscripten 3.1 lack them")

    def test_the_manual_fences_its_code_as_the_tests_that_compile_it_expect(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for language, code in re.findall(r"^ *```(.*?)\n(.*?)^ *```", page.read_text(), re.M | re.S):
                with self.subTest(page=page.name, code=code[:40]):
                    self.assertIn(language, ("cpp", "cmake", "sh", "text"))
                    self.assertTrue(language == "cpp" or "tp::" not in code)


if __name__ == "__main__":
    unittest.main()
