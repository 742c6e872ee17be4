"""Rows of bench/run's table for the player's large scenes: player.py PROGRAMS_FOLDER.

A frame's time is the least of seven. Each ends by reading a pixel, which waits for the drawing.
"""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browser import Browser, find_chromium

from web import print_row

# The run, and the script that moves the picture before frame `i`.
CASES = [("branch-3d --steps 62 --clearance 1.5", "drag(8, 0)"),
         ("branch-hex --steps 255", "drag(1, 0)"),
         ("boids --count 5000 --steps 299 --width 3600 --height 2400", "state.time = 100 + i")]


def frame_milliseconds(browser: Browser, script: str) -> float:
    return min(browser.evaluate(f"""Array.from({{length: 7}}, (_, i) => {{
        const start = performance.now();
        {script};
        pen.getImageData(0, 0, 1, 1);
        return performance.now() - start;
    }})"""))


def print_rows(browser: Browser, page: Path, move: str) -> None:
    print_row(f"The player of {page.stem}", "", page.stat().st_size / 1e6, " MB")
    start = time.perf_counter()
    browser.open(page)
    browser.wait_for("true")
    print_row("  opening", "", time.perf_counter() - start, " s")
    for what, script in [("a frame in motion", "render(true)"), ("at rest", "render()"),
                         ("on the canvas", "webgl = null, render()")]:
        print_row("  " + what, "", frame_milliseconds(browser, f"{move}, {script}"), " ms")


def main(programs: Path) -> None:
    browser = Browser(find_chromium())
    try:
        with tempfile.TemporaryDirectory() as folder:
            for command, move in CASES:
                name, *options = command.split()
                page = Path(folder, f"{name}.html")
                subprocess.run([programs / name, *options, "--out", page], check=True, capture_output=True)
                print_rows(browser, page, move)
    finally:
        browser.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
