"""Rows of bench/run's table for live pages: web.py PAGES_FOLDER PROGRAMS_FOLDER.

A page's time is the one that it shows: the mean of all its steps since it opened, while it draws
them. The native time is a run's less that of a run of no steps. Each is the least of three.
"""
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from browser import Browser, find_chromium

CASES = [("boids", "1,200 boids", {"steps": 600}),
         ("flocking", "20,000 birds", {"steps": 100, "count": 20_000, "extent": 283})]


def native_milliseconds(program: Path, settings: dict[str, int]) -> float:
    def seconds(steps: int) -> float:
        options = [f"--{name}={value}" for name, value in {**settings, "steps": steps}.items()]
        start = time.perf_counter()
        subprocess.run([program, *options, "--threads=1", "--kernel=vector128", "--no-output"], check=True)
        return time.perf_counter() - start

    whole, start = (min(seconds(steps) for _ in range(3)) for steps in (settings["steps"], 0))
    return 1000 * (whole - start) / settings["steps"]


def page_milliseconds(browser: Browser, page: Path, settings: dict[str, int]) -> float:
    browser.send("Page.navigate", url="about:blank")
    browser.wait_for("location.href === 'about:blank'")
    browser.open(page, fragment="#" + urlencode(settings))
    browser.evaluate("speed.value = 8")
    browser.wait_for("report.textContent || problem.textContent")
    assert not browser.text("#problem"), browser.text("#problem")
    return float(browser.text("#pace").split()[-2])


def print_row(work: str, times: str, value: float, unit: str, most: float | None = None) -> None:
    target = "" if most is None else f"at most {most:g}{unit}" + ("" if value <= most else ": MISSED")
    print(f"| {work:66} | {times:19} | {f'{value:.3g}{unit}':9} | {target:22} |", flush=True)


def main(pages: Path, programs: Path) -> None:
    browser = Browser(find_chromium())
    try:
        for name, what, settings in CASES:
            page = min(page_milliseconds(browser, pages / f"{name}.html", settings) for _ in range(3))
            native = native_milliseconds(programs / name, settings)
            print_row(f"A step of {what}: live page / native with 128-bit vectors",
                      f"{page:.3g} / {native:.3g} ms", page / native, "x", 3)
    finally:
        browser.close()
    print_row("The live page of boids", "", (pages / "boids.html").stat().st_size / 1e6, " MB", 1.5)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
