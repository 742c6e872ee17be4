"""gallery.py PROGRAMS FOLDER NAME...: runs built examples, and writes a page of them in FOLDER."""
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1]

STYLE = """
body { margin: 0 auto; padding: 32px 20px 64px; max-width: 1400px; background: #f1ede3;
       color: #1f2933; font: 15px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 34px; letter-spacing: -.02em; }
h1 + p { margin: 4px 0 28px; font-size: 17px; color: #52606d; }
a { color: #b23c17; font-weight: 600; text-decoration: none; }
a:hover { text-decoration: underline; }
main { display: grid; gap: 22px; grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)); }
article, pre { background: #fbf8f1; border-radius: 12px; box-shadow: 0 1px 4px #0002; }
article { display: flex; flex-direction: column; overflow: hidden; }
article img { display: block; width: 100%; aspect-ratio: 1; object-fit: contain; }
article h2 { margin: 12px 16px 2px; font-size: 17px; }
article p { flex: 1; margin: 0 16px; color: #52606d; overflow-wrap: anywhere; }
nav { display: flex; gap: 18px; margin: 10px 16px 14px; }
pre { padding: 20px; overflow: auto; font: 14px/1.5 ui-monospace, monospace; }
.comment { color: #6b7480; } .text { color: #17756f; } .keyword { color: #7d3f98; }
"""

TOKEN = re.compile(r"""(?P<comment>//.*)|(?P<text>"(?:\\.|[^"\\\n])*")|(?P<keyword>^\#\w+|\b(?:
    auto|bool|char|class|const|constexpr|double|else|false|float|for|if|int|namespace|private|public|
    return|static|struct|template|this|throw|true|using|void|while)\b)|\w+|.""", re.M | re.X)


@dataclass
class Entry:
    name: str
    description: str
    picture: str | None = None
    player: str | None = None
    paper: str = "none"  # the picture's background, which fills the rest of its square


def run(program: Path, folder: Path, *options: str) -> str:
    no_window = {**os.environ, "SDL_VIDEODRIVER": "dummy"}
    return subprocess.run([program, *options], cwd=folder, env=no_window, capture_output=True,
                          text=True, check=True).stdout


def run_hello(programs: Path, folder: Path) -> Entry:
    entry = Entry("hello", "A whole model in one short program.", picture="hello.svg")
    run(programs / "hello", folder)
    (folder / "twigs.svg").replace(folder / "hello.svg")
    if (programs / "hello-player").exists():
        run(programs / "hello-player", folder)
        entry.player = (folder / "twigs.html").replace(folder / "hello.html").name
    return entry


def run_example(program: Path, folder: Path) -> Entry:
    """Its --help says what it can write."""
    name, usage = program.name, run(program, folder, "--help")
    entry = Entry(name, usage.strip().splitlines()[0], f"{name}.png" if ".png" in usage else f"{name}.svg")
    options = ["--out", str(entry.picture)]
    if ".html" in usage:
        entry.player = f"{name}.html"
        options += ["--out", entry.player]
    if "--html-budget" in usage:
        options += ["--html-budget", "12"]
    if "--frames" in usage:
        options += ["--frames", "300"]
    run(program, folder, *options)
    if entry.player:
        background = re.findall(r'^"background":(\d+)', (folder / entry.player).read_text("utf-8"), re.M)
        entry.paper = f"#{int(background[0]):08x}"
    return entry


def page(title: str, body: str) -> str:
    return ('<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n<style>{STYLE}</style>\n'
            f"<h1>{escape(title)}</h1>\n{body}\n</html>\n")


def source_page(name: str) -> str:
    def mark_up(token: re.Match[str]) -> str:
        text = escape(token[0])
        return f'<span class="{token.lastgroup}">{text}</span>' if token.lastgroup else text

    code = TOKEN.sub(mark_up, (SOURCES / f"{name}.cpp").read_text("utf-8"))
    return page(f"{name}.cpp", f'<p><a href="index.html">Gallery</a> · '
                               f"<code>examples/run {escape(name)}</code></p>\n<pre>{code}</pre>")


def card(entry: Entry) -> str:
    name = escape(entry.name)
    targets = {"Play": entry.player, "Picture": entry.picture, "Source": f"{entry.name}.cpp.html"}
    links = "".join(f'<a href="{escape(file)}">{label}</a>' for label, file in targets.items() if file)
    picture = "" if entry.picture is None else (
        f'<a href="{escape(entry.player or entry.picture)}"><img src="{escape(entry.picture)}" '
        f'alt="{name}" loading="lazy" style="background: {entry.paper}"></a>')
    return f"<article>{picture}<h2>{name}</h2><p>{escape(entry.description)}</p><nav>{links}</nav></article>"


def main(programs: Path, folder: Path, names: list[str]) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    cards, failures = [], 0
    for name in sorted(names, key=lambda name: (name != "hello", name)):
        print(f"gallery: {name}", file=sys.stderr)
        try:
            entry = run_hello(programs, folder) if name == "hello" else run_example(programs / name, folder)
        except FileNotFoundError:
            entry = Entry(name, "Not built: a library that it needs is missing.")
        except subprocess.CalledProcessError as error:
            entry = Entry(name, f"Failed: {error.stderr.strip() or error}")
            failures += 1
        if entry.picture is None:
            print(entry.description, file=sys.stderr)
        (folder / f"{name}.cpp.html").write_text(source_page(name), "utf-8")
        cards.append(card(entry))
    body = "<p>The examples, with their default options.</p>\n<main>\n" + "\n".join(cards) + "\n</main>"
    (folder / "index.html").write_text(page("tropism", body), "utf-8")
    print(f"gallery: {folder / 'index.html'}")
    return 1 if failures else 0


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:]))
