"""Runs a built example for its picture and player, unless an earlier run has left them."""
import json
import os
import re
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass
class Run:
    """Its files are in the gallery's folder."""
    picture: str | None = None
    player: str | None = None  # a still has none
    paper: str = "none"  # the picture's background, which fills the rest of its frame
    usage: str = ""
    excuse: str = ""  # for having no picture
    has_failed: bool = False


def output_of(program: Path, folder: Path, *options: str) -> str:
    no_window = {**os.environ, "SDL_VIDEODRIVER": "dummy"}
    return subprocess.run([program, *options], cwd=folder, env=no_window, capture_output=True,
                          encoding="utf-8", check=True).stdout


def run_hello(program: Path, folder: Path) -> Run:
    output_of(program, folder)
    run = Run((folder / "twigs.svg").replace(folder / "hello.svg").name)
    if program.with_name("hello-player").exists():
        output_of(program.with_name("hello-player"), folder)
        run.player = (folder / "twigs.html").replace(folder / "hello.html").name
    return run


def run_app(program: Path, folder: Path) -> Run:
    """Its --help says what it can write."""
    name, usage = program.name, output_of(program, folder, "--help")
    picture = f"{name}.png" if ".png" in usage else f"{name}.svg"
    run, options = Run(picture, usage=usage), ["--out", picture]
    if ".html" in usage:
        run.player = f"{name}.html"
        options += ["--out", run.player]
    if "--html-budget" in usage:
        options += ["--html-budget", "12"]
    if "--frames" in usage:
        options += ["--frames", "300"]
    output_of(program, folder, *options)
    return run


def look_at_player(run: Run, page: Path) -> None:
    described = dict(re.findall(r'^"(background|steps)":(.*),$', page.read_text("utf-8"), re.M))
    run.paper = f"#{int(described['background']):08x}"
    if len(json.loads(described["steps"])) < 2:
        page.unlink()
        run.player = None


def earlier_run(program: Path, record: Path) -> Run | None:
    if not record.exists() or any(file.stat().st_mtime > record.stat().st_mtime for file in (program, Path(__file__))):
        return None
    run = Run(**json.loads(record.read_text("utf-8")))
    return run if all((record.parent / file).exists() for file in (run.picture, run.player) if file) else None


def run_example(program: Path, folder: Path) -> Run:
    if not program.exists():
        return Run(excuse="Not built: a library that it needs is missing.")
    record = folder / f"{program.name}.json"
    if run := earlier_run(program, record):
        return run
    print(f"gallery: {program.name}", file=sys.stderr)
    record.unlink(missing_ok=True)
    try:
        run = (run_hello if program.name == "hello" else run_app)(program, folder)
    except subprocess.CalledProcessError as error:
        return Run(excuse=f"Failed: {error.stderr.strip() or error}", has_failed=True)
    if run.player:
        look_at_player(run, folder / run.player)
    record.with_suffix(".part").write_text(json.dumps(asdict(run)), "utf-8")
    record.with_suffix(".part").replace(record)
    return run
