"""Copies the player's web/ files into template.hpp, so that the library needs only its headers.

embed_player.py           writes the header
embed_player.py --check   fails if it is out of date

In player.html, {{FILE.EXT}} stands for that file, and {{NAME}} for what write_page() puts there.
"""
import re
import sys
from pathlib import Path

PLAYER = Path(__file__).resolve().parents[1] / "include/tropism/io/detail/player"
HEADER = PLAYER / "template.hpp"
LITERAL_BYTES = 16_000  # MSVC refuses a little more than this


def source(name: str) -> str:
    text = (PLAYER / "web" / name).read_text(encoding="utf-8")
    if ')web"' in text:
        raise SystemExit(f'{name} holds )web", which would end its literal')
    return text


def lean(text: str) -> str:
    """Without indents, empty lines and // comments, which would count against each film's budget."""
    lines = (re.sub(r"(^|  )//.*", "", line).strip() for line in text.splitlines())
    return "".join(line + "\n" for line in lines if line)


def array(name: str, text: str) -> str:
    pieces = [""]
    for line in text.splitlines(keepends=True):
        if len((pieces[-1] + line).encode()) >= LITERAL_BYTES:
            pieces.append("")
        pieces[-1] += line
    literals = ",\n".join(f'R"web({piece})web"' for piece in pieces)
    return f"inline constexpr const char* {name}[] = {{{literals}}};\n\n"


def header() -> str:
    page = re.sub(r"\{\{(\w+\.\w+)\}\}\n", lambda match: lean(source(match[1])), source("player.html"))
    parts = re.split(r"\{\{(\w+)\}\}", page)
    texts, gaps = parts[::2], parts[1::2]
    names = [f"before_{gap}" for gap in gaps] + [f"after_{gaps[-1]}"]
    return ("#pragma once\n"
            "// Generated from the files in web/ by .ci/embed_player.py. Edit those, and run it.\n"
            "// clang-format off\n\n"
            "#include <cstddef>\n\n"
            "namespace tropism::detail::player {\n\n"
            f"inline constexpr std::size_t template_size = {len(''.join(texts).encode())};\n\n"
            + "".join(map(array, names, texts))
            + "}  // namespace tropism::detail::player\n")


def main(arguments: list[str]) -> None:
    if not arguments:
        HEADER.write_bytes(header().encode())
    elif arguments != ["--check"]:
        raise SystemExit(__doc__)
    elif HEADER.read_text(encoding="utf-8") != header():
        raise SystemExit(f"{HEADER} is out of date: run python3 .ci/embed_player.py")


if __name__ == "__main__":
    main(sys.argv[1:])
