"""Copies the README and docs/ into the gallery as HTML, because a browser does not show Markdown."""
import re
import shutil
import subprocess
from collections.abc import Collection
from html import escape, unescape
from pathlib import Path

from catalogue import EXAMPLES
from markup import ROOT, anchors, highlighted, page

CONTENTS = "README.html#manual"


def address_of(topic: str) -> str:
    """From the gallery's folder, for a topic such as growth#branching."""
    name, mark, heading = topic.partition("#")
    return f"docs/{name}.html{mark}{heading}"


def as_html(source: Path) -> str:
    """Without cmark-gfm, it is the text under each heading as it stands."""
    if shutil.which("cmark-gfm"):
        return subprocess.run(["cmark-gfm", "--unsafe", "--extension", "table", source],  # the README has an <img>
                              capture_output=True, encoding="utf-8", check=True).stdout

    def mark_up(part: re.Match[str]) -> str:
        return f"</pre><h{len(part[1])}>{part[2]}</h{len(part[1])}><pre>" if part[1] else part[0]

    text = re.sub(r"^```.*?^```|^(#+) ([^\n]*)", mark_up, escape(source.read_text("utf-8")), flags=re.M | re.S)
    return re.sub(r"<pre>\s*</pre>", "", f"<pre>{text}</pre>")


def with_id(heading: re.Match[str]) -> str:
    """The one that GitHub gives it."""
    words = unescape(re.sub(r"<.*?>", "", heading[2]))
    name = re.sub(r"[^\w\- ]", "", words).lower().replace(" ", "-")
    return f'<{heading[1]} id="{name}">{heading[2]}'


def with_cards(body: str, name: str, shown: Collection[str]) -> str:
    """Under each heading of the page `name` of docs/, it links the examples whose Manual link leads there."""
    def add_links(heading: re.Match[str]) -> str:
        topic = name if heading[1] == "h1" else f"{name}#{heading[2]}"
        cards = {example.title: f"../index.html#{example.name}" for example in EXAMPLES.values()
                 if example.manual == topic and example.name in shown}
        return heading[0] + (f'<nav class="examples">In the gallery: {anchors(cards)}</nav>' if cards else "")

    return re.sub(r'<(h\d) id="([^"]*)">.*?</\1>', add_links, body)


def write_page(source: Path, folder: Path, shown: Collection[str]) -> None:
    place = source.relative_to(ROOT)
    top = "../" * (len(place.parts) - 1)

    def follow(link: re.Match[str]) -> str:
        """Leads to the gallery's page for the file, or else to a copy of it."""
        target = (source.parent / link[2]).resolve().relative_to(ROOT)
        if target.suffix == ".md":
            return f'{link[1]}="{top}{target.with_suffix(".html").as_posix()}'
        if target.parent.name == "examples" and target.stem in shown:
            return f'{link[1]}="{top}{target.name}.html'
        if (ROOT / target).is_file():
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / target, folder / target)
        return link[0]

    body = re.sub(r'\b(href|src)="(?!\w+:)([^"#]+)', follow, as_html(source))
    body = re.sub(r"<(h\d)>(.*?)(?=</h\d>)", with_id, body)
    body = with_cards(body, source.stem, shown)
    body = re.sub(r'(?<=<code class="language-cpp">).*?(?=</code>)', lambda code: highlighted(unescape(code[0])),
                  body, flags=re.S)
    links = anchors({"Gallery": f"{top}index.html", "Contents": top + CONTENTS})
    title = source.read_text("utf-8").partition("\n")[0].lstrip("# ")
    (folder / place).with_suffix(".html").write_text(
        page(title, f'<nav class="bar">{links}</nav>\n<main class="prose">\n{body}</main>', top), "utf-8")


def write_manual(folder: Path, shown: Collection[str]) -> None:
    """`shown` names the examples that have pages."""
    (folder / "docs").mkdir(exist_ok=True)
    for source in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        write_page(source, folder, shown)
