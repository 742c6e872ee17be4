"""Every public name is used in this folder and named in the manual, which names no others."""
# Needs: python3-clang
import re
import unittest
from pathlib import Path

try:
    import surface
except ImportError as error:
    raise SystemExit(f"Skipped: this needs libclang's Python bindings (Debian's python3-clang): {error}")

HERE = Path(__file__).parent
# What the library itself asks of kinds, policies and iterators. Putting one to work uses these.
HOOKS = set("""fields loaded validate interact update show Settings Shared order kind_name dimension Scalar Vec
    steer sense constrain constrain_force after_move after_leg show_scenery Memory branch_free reads_mates branch breed blocks in_place sized
    State Inner beyond offsets may_be_open shade
    iterator value_type difference_type iterator_category reference pointer""".split())
TARGETS = {"tropism", "compiled", "app", "gpu", "drawings", "meshes", "images", "cutting", "cairo"}  # CMake's


def words(text):
    return set(re.findall(r"[A-Za-z_]\w*", text))


def code_of(text):
    return re.sub(r'//.*|"[^"\n]*"|^#include.*', "", text, flags=re.M)


def uses(folder):
    """For each definition in a folder's files: all its words, and those of its code alone."""
    text = "\n\n".join(path.read_text() for path in HERE.glob(f"{folder}_*.cpp"))
    blocks = re.split(r"\n\n(?=\S)", text)
    return [(words(block), words(code_of(block))) for block in blocks]


class Surface(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.names = surface.public_names()
        pages = [surface.ROOT / "README.md", *(surface.ROOT / "docs").glob("*.md")]
        cls.manual = "\n".join(page.read_text() for page in pages)

    def test_the_list_holds_what_is_public_and_no_more(self):
        listed = {(owner, name) for _, owner, name in self.names}
        self.assertLessEqual({("", "kind"), ("", "Shape"), ("World", "step"), ("Turn", "within"),
                              ("Edge", "walled"), ("Branch", "fade_to")}, listed)
        self.assertFalse({("", "fail"), ("", "FilmDoor"), ("World", "between_steps")} & listed)

    def test_no_public_name_is_declared_in_a_detail_folder(self):
        self.assertEqual([entry for entry in self.names if "detail/" in entry.header], [])

    def test_every_public_name_is_used(self):
        """A member counts only in a definition that names its class, if only in a comment."""
        blocks = {folder: uses(folder) for folder in {entry.header.split("/")[0] for entry in self.names}}
        missing = [f"{header}: {owner}::{name}" for header, owner, name in self.names
                   if not (owner and name in HOOKS)
                   and not any(name in code and (not owner or owner in named)
                               for named, code in blocks[header.split("/")[0]])]
        self.assertEqual(len(missing), 0, "add a use to tests/api/ of:\n" + "\n".join(missing))

    def test_the_manual_names_every_type_and_function(self):
        code = words(" ".join(re.findall(r"^```.*?^```|`[^`\n]*`", self.manual, re.M | re.S)))
        missing = [f"{header}: {name}" for header, owner, name in self.names if not owner and name not in code]
        self.assertEqual(len(missing), 0, "the manual does not name:\n" + "\n".join(missing))

    def test_the_manual_names_nothing_else_in_the_namespace(self):
        known = {entry.name for entry in self.names if not entry.owner}
        named = re.findall(r"\b(?:tp|tropism)::(?:predator_prey::|lotka_volterra::)?(\w+)", self.manual)
        self.assertEqual(set(named) - known - TARGETS - {"predator_prey", "lotka_volterra"}, set())


if __name__ == "__main__":
    unittest.main()
