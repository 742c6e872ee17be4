"""Runs a built example for its picture and player, unless an earlier run has left them."""
import json
import os
import re
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

from catalogue import Example


@dataclass
class Run:
    """Its files are in the gallery's folder."""
    picture: str | None = None
    player: str | None = None  # a still has none
    paper: str = "none"  # the picture's background, which fills the rest of its frame
    usage: str = ""
    excuse: str = ""  # for having no picture
    has_failed: bool = False
    parts: list[str] = field(default_factory=list)
    recipe: str = ""  # what the catalogue asked of it

    @property
    def files(self) -> list[str]:
        return [file for file in (self.picture, self.player, *self.parts) if file]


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


def run_app(example: Example, program: Path, folder: Path) -> Run:
    """Its --help says what it can write."""
    name, usage = program.name, output_of(program, folder, "--help")
    picture = f"{name}.png" if ".png" in usage else f"{name}.svg"
    player = f"{name}.html" if ".html" in usage else None
    run = Run(picture, player, usage=usage, parts=[f"{name}.{extension}" for extension in example.parts])
    options = example.arguments + [word for file in run.files for word in ("--out", file)]
    if "--html-budget" in usage:
        options += ["--html-budget", "12"]
    output_of(program, folder, *options)
    return run


def look_at_player(run: Run, page: Path, is_wanted: bool) -> None:
    described = dict(re.findall(r'^"(background|steps)":(.*),$', page.read_text("utf-8"), re.M))
    run.paper = f"#{int(described['background']):08x}"
    if not is_wanted or len(json.loads(described["steps"])) < 2:
        page.unlink()
        run.player = None


def earlier_run(program: Path, record: Path, recipe: str) -> Run | None:
    if not record.exists() or any(file.stat().st_mtime > record.stat().st_mtime for file in (program, Path(__file__))):
        return None
    run = Run(**json.loads(record.read_text("utf-8")))
    return run if run.recipe == recipe and all((record.parent / file).exists() for file in run.files) else None


def run_example(example: Example, programs: Path, folder: Path) -> Run:
    program, recipe = programs / example.name, repr((example.options, example.parts, example.plays))
    if not program.exists():
        return Run(excuse="Not built: a library that it needs is missing.")
    record = folder / f"{program.name}.json"
    if run := earlier_run(program, record, recipe):
        return run
    print(f"gallery: {program.name}", file=sys.stderr)
    record.unlink(missing_ok=True)
    try:
        run = run_hello(program, folder) if example.name == "hello" else run_app(example, program, folder)
    except subprocess.CalledProcessError as error:
        return Run(excuse=f"Failed: {error.stderr.strip() or error}", has_failed=True)
    run.recipe = recipe
    if run.player:
        look_at_player(run, folder / run.player, example.plays)
    record.with_suffix(".part").write_text(json.dumps(asdict(run)), "utf-8")
    record.with_suffix(".part").replace(record)
    return run
