"""What would break a header on Windows, found by reading it, in every branch of every #if."""
import re
import unittest
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "include/tropism"

# The macros of windows.h, as Microsoft ships it, that could be taken for one of our names.
PLAIN_MACROS = """near far small hyper pascal cdecl interface exception_code exception_info
    IN OUT OPTIONAL CONST VOID ERROR DELETE IGNORE INFINITE ABSOLUTE RELATIVE OPAQUE TRANSPARENT
    NEAR FAR TRUE FALSE PURE THIS CALLBACK DIFFERENCE WINDING ALTERNATE""".split()
CALLED_MACROS = ["min", "max", "Yield", "RGB", "TEXT"]
MACRO = rf"\b(?:{'|'.join(PLAIN_MACROS)})\b|\b(?:{'|'.join(CALLED_MACROS)})(?=\s*\()"
NOT_CODE = r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'"""


def matches(pattern: str, source: str) -> list[tuple[int, str]]:
    """With their lines. Comments and literals are passed over."""
    code = re.sub(NOT_CODE, lambda found: "\n" * found[0].count("\n") + " ", source, flags=re.S)
    return [(code.count("\n", 0, found.start()) + 1, found[0]) for found in re.finditer(pattern, code)]


def uses(pattern: str) -> list[str]:
    return [f"{header.relative_to(LIBRARY).as_posix()}:{line}: {text}" for header in sorted(LIBRARY.rglob("*.[hc]pp"))
            for line, text in matches(pattern, header.read_text(encoding="utf-8"))]


class Windows(unittest.TestCase):
    maxDiff = None

    def test_the_search_tells_macros_from_their_likenesses(self) -> None:
        source = """(std::min)(a, '"'); is_near = max_count; // far
            f("small", R"x("far)x", 1'000, v.max (), near, 2'000);"""
        self.assertEqual(matches(MACRO, source), [(2, "max"), (2, "near")])

    def test_no_name_is_a_macro_of_windows_h(self) -> None:
        self.assertEqual(uses(MACRO), [], "rename it, or write (std::min)(a, b)")

    def test_files_are_opened_in_one_place(self) -> None:
        others = [use for use in uses(r"\bfopen\b") if not use.startswith("io/detail/files/opening.hpp:")]
        self.assertEqual(others, [], "call open_file(), as fopen garbles a UTF-8 name on Windows")


if __name__ == "__main__":
    unittest.main()
