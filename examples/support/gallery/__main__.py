"""Runs built examples, and writes a site of their pictures, players, live pages and sources, with the manual."""
import argparse
import sys
from pathlib import Path

from catalogue import EXAMPLES
from manual import write_manual
from pages import Entry, write_pages
from runs import Run, run_example


def main() -> int:
    parser = argparse.ArgumentParser("gallery", description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the built examples")
    parser.add_argument("folder", type=Path, help="where the site goes")
    parser.add_argument("names", nargs="+", help="the examples to show")
    parser.add_argument("--live-pages", type=Path, metavar="FOLDER", help="of those that have been built")
    parser.add_argument("--could-be-live", nargs="*", default=[], metavar="NAME")
    options = parser.parse_args()
    programs, folder = options.programs.resolve(), options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)

    entries = {}
    for name in options.names:
        if name not in EXAMPLES:
            print(f"gallery: {name} is left out until examples/support/gallery/catalogue.py lists it", file=sys.stderr)
            continue
        example = EXAMPLES[name]
        run = run_example(EXAMPLES[example.looks_like or name], programs, folder)
        if example.looks_like:
            run = Run(run.picture, paper=run.paper, excuse=run.excuse, has_failed=run.has_failed)
        if run.excuse:
            print(f"gallery: {name}: {run.excuse}", file=sys.stderr)
        live_page = options.live_pages and options.live_pages / f"{name}.html"
        entries[name] = Entry(example, run, live_page if live_page and live_page.exists() else None,
                              name in options.could_be_live)
    write_pages(folder, entries)
    write_manual(folder, entries)
    print(f"gallery: {folder / 'index.html'}")
    return int(any(entry.run.has_failed for entry in entries.values()))


if __name__ == "__main__":
    sys.exit(main())
