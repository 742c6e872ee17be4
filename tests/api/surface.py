"""Lists the library's public names, by parsing its headers. Run it to print them."""
import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

sys.path.append("/usr/lib/python3/dist-packages")  # Debian's bindings suit any Python 3
from clang import cindex  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "include/tropism"
KEEP_GOING = 0x200  # past the headers of an adapter's library that is not installed

# Cursor kinds go by number, since the bindings have no name for some of C++20's.
STRUCT, CLASS, ENUM, NAMESPACE, CONSTRUCTOR, DESTRUCTOR = 2, 4, 5, 22, 24, 25
CLASS_TEMPLATE, SPECIALISATION = 31, 32
TEMPLATE_PARAMETERS = {27, 28, 29}
SCOPES = {STRUCT, CLASS, ENUM, CLASS_TEMPLATE, SPECIALISATION}

# Classes in detail whose functions users call, under the name of what gives them.
LENT = {"Turn": ["Viewpoint", "Reading", "Looking", "Acting"], "Weighted": ["Combiner"],
        "Attractor": ["InverseSquareCentre"], "Pursue": ["ChaseNearest"],
        "Region": ["Facets"], "Moore": ["FlatNeighbourhood"], "Sheep": ["Animal"],
        "World": ["AnyWorld"], "MpiWorld": ["AnyWorld"], "BasicGpuWorld": ["AnyWorld"]}
# Members that C++ must see as public, but that only the library uses.
PLUMBING = {"Weighted": {"Indices", "count", "first_wins"}, "Priority": {"first_wins"},
            "Turn": {"Point", "Area"},
            "Sheep": {"Species", "scatter", "wander", "starve_or_breed"}}


class Name(NamedTuple):
    header: str  # under include/tropism
    owner: str  # the class or enum at namespace scope that holds it, if any
    name: str


def kind_of(cursor: cindex.Cursor) -> int:
    return int(cursor._kind_id)


def header_of(cursor: cindex.Cursor) -> str:
    return Path(cursor.location.file.name).relative_to(LIBRARY).as_posix()


def is_named(cursor: cindex.Cursor) -> bool:
    """Operators, constructors and deduction guides have no name of their own to look for."""
    kind = kind_of(cursor)
    return ((kind < 40 or kind > 600) and kind not in {CONSTRUCTOR, DESTRUCTOR, *TEMPLATE_PARAMETERS}
            and cursor.spelling.isidentifier())


def members(scope: cindex.Cursor) -> Iterator[str]:
    for child in scope.get_children():
        is_hidden = child.access_specifier.name in ("PRIVATE", "PROTECTED")
        if is_named(child) and not is_hidden and child.spelling != scope.spelling:
            yield child.spelling
            if kind_of(child) in SCOPES:
                yield from members(child)


def declarations(scope: cindex.Cursor, in_detail: bool = False) -> Iterator[tuple[cindex.Cursor, bool]]:
    for child in scope.get_children():
        if kind_of(child) == NAMESPACE:
            yield from declarations(child, in_detail or child.spelling == "detail")
        elif is_named(child) and kind_of(child.semantic_parent) == NAMESPACE:  # not a member defined apart
            yield child, in_detail or child.semantic_parent.spelling == "detail"


def needs_a_library(path: str) -> bool:
    return "/adapters/" in path or path.endswith("/app/mpi.hpp")


def parse() -> cindex.TranslationUnit:
    headers = [path for path in LIBRARY.rglob("*.hpp") if "detail" not in path.relative_to(LIBRARY).parts]
    headers.sort(key=lambda path: (needs_a_library(path.as_posix()), path))
    source = "".join(f'#include "{path}"\n' for path in headers)
    flags = shlex.split(os.environ.get("INCLUDE_FLAGS", "-I/usr/include/eigen3"))
    unit = cindex.Index.create().parse(
        "all.cpp", ["-std=c++20", "-fopenmp", f"-I{LIBRARY.parent}", *flags], [("all.cpp", source)],
        cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES | KEEP_GOING)
    for fault in unit.diagnostics:
        if fault.severity >= fault.Error and not needs_a_library(str(fault.location.file)):
            raise RuntimeError(str(fault))
    return unit


def public_names() -> list[Name]:
    found = [entry for scope in parse().cursor.get_children() if scope.spelling == "tropism"
             for entry in declarations(scope)]
    # Of two with one name, that directly in detail wins.
    in_order = sorted(found, key=lambda entry: entry[0].semantic_parent.spelling == "detail")
    hidden = {cursor.spelling: cursor for cursor, in_detail in in_order if in_detail and cursor.is_definition()}
    names = []
    for cursor, in_detail in found:
        if in_detail:
            continue
        header, owner = header_of(cursor), cursor.spelling
        names.append(Name(header, "", owner))
        scopes = [cursor] if kind_of(cursor) in SCOPES else []
        lenders = LENT.get(owner, []) if cursor.is_definition() else []
        for scope in scopes + [hidden[lender] for lender in lenders]:
            names += [Name(header, owner, name) for name in members(scope) if name not in PLUMBING.get(owner, ())]
    return list(dict.fromkeys(names))


if __name__ == "__main__":
    for entry in public_names():
        print(entry.header, f"{entry.owner}::{entry.name}".lstrip(":"))
