"""Runs the built examples, for the tests in this folder."""
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("PROGRAM_FOLDER", ROOT / "build/tests/bin"))


def attempt(name: str, *options: object, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    command = [str(PROGRAMS / name), *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, cwd=cwd, check=False)


def run(name: str, *options: object) -> str:
    """The standard output of a run that must succeed."""
    result = attempt(name, *options)
    assert result.returncode == 0, f"{name} {options}: {result.stderr}"
    return result.stdout


def results_of(name: str, *options: object) -> dict[str, str]:
    """Its `name: value` lines."""
    return dict(line.split(": ", 1) for line in run(name, *options).splitlines())


def hash_of(name: str, *options: object) -> str:
    lines = run(name, "--hash", "--no-output", *options).splitlines()
    (line,) = [line for line in lines if line.startswith("hash: ")]
    return line.removeprefix("hash: ")


def refusal(name: str, *options: object) -> str:
    """The one line with which a run must fail."""
    result = attempt(name, *options)
    assert result.returncode in (1, 2), f"{name} {options}: exit {result.returncode}"
    (line,) = result.stderr.splitlines()
    return line


def built(*left_out: str) -> list[str]:
    """The examples that were built; some need a library that may be absent."""
    names = sorted(source.stem for source in (ROOT / "examples").glob("*.cpp"))
    return [name for name in names if name not in left_out and (PROGRAMS / name).exists()]
