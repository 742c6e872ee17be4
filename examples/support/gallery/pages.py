"""The gallery's front page, a page for each example, and the links that its player and live page gain."""
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import urlencode

from catalogue import GROUPS, Example
from manual import CONTENTS, address_of
from markup import ROOT, anchors, highlighted, page
from runs import Run

INTRODUCTION = f"""<header>
<h1>tropism</h1>
<p class="lead">A C++ library for agent-based simulation and generative design.</p>
<p>You write what one agent does, be it a twig, a bird or a person: it looks at its neighbours, then acts.
tropism runs up to millions of them, with the same result on any number of cores. Out comes a picture, a video,
a table of data, or a part to cut or print. It is header-only C++20, under the MIT licence.</p>
<nav class="buttons">{anchors({"Start the tutorial": address_of("tutorial"), "Install": "README.html#using-it",
                               "Read the manual": CONTENTS})}</nav>
</header>"""

# It is added to pages that allow no outside style sheet, and takes their colours.
BAR_START = '<nav id="gallery-bar">'
BAR_STYLE = """<style>
html { padding-top: 44px; }
#gallery-bar { position: fixed; inset: 0 0 auto; display: flex; height: 44px; padding: 0 4px; overflow: auto hidden;
               border-bottom: 1px solid var(--line); font-size: min(14px, 3.5vw); white-space: nowrap; }
#gallery-bar a { padding: 0 min(10px, 1.3vw); color: inherit; font-weight: 600; line-height: 42px; text-decoration: none; }
#gallery-bar a:first-child { margin-right: auto; }
#gallery-bar a:hover, #gallery-bar [aria-current] { box-shadow: inset 0 -3px var(--accent); }
</style>"""


@dataclass
class Entry:
    example: Example
    run: Run
    live_page: Path | None  # as it was built
    could_be_live: bool

    @property
    def own_page(self) -> str:
        return f"{self.example.name}.cpp.html"

    @property
    def live_copy(self) -> str:
        return f"{self.example.name}.live.html"

    @property
    def live_address(self) -> str:
        """It has the picture's settings, but does not stop where the picture was taken."""
        settings = {name: value for name, value in self.example.options.items() if name != "steps"}
        return f"{self.live_copy}#{urlencode(settings)}".rstrip("#")

    @property
    def links(self) -> dict[str, str]:
        links = {"Play": self.run.player, "Live": self.live_page and self.live_address,
                 "Picture": self.run.picture and self.own_page, "Source": f"{self.own_page}#source",
                 "Manual": address_of(self.example.manual)}
        return {label: address for label, address in links.items() if address}

    def bar(self, here: str) -> str:
        return anchors({"← Gallery": f"index.html#{self.example.name}", **self.links}, here)

    def downloads(self) -> str:
        links = "".join(f'<a href="{part}" download>Download {part.rpartition(".")[2].upper()}</a>' for part in self.run.parts)
        return links and f'<nav class="downloads">{links}</nav>'

    def picture(self, leads_to: str) -> str:
        if not self.run.picture:
            return f'<p class="picture">{escape(self.run.excuse)}</p>'
        return (f'<a class="picture" href="{leads_to}" style="background: {self.run.paper}">'
                f'<img src="{self.run.picture}" alt="{escape(self.example.title)}" loading="lazy"></a>')


def card(entry: Entry) -> str:
    example = entry.example
    return (f'<article id="{example.name}">{entry.picture(entry.run.player or entry.own_page)}'
            f"<h3>{escape(example.title)} <code>{example.name}</code></h3>"
            f"<p>{escape(example.description)}</p>{entry.downloads()}<nav>{anchors(entry.links)}</nav></article>")


def how_to_use(entries: list[Entry]) -> str:
    text = ("Each example is one file, which <code>examples/run NAME</code> builds and runs. <b>Play</b> replays a run. "
            f'<b>Live</b> opens a <a href="{address_of("live-pages")}">live page</a>, where the model runs in your browser '
            "while you change its settings.")
    if unbuilt := sum(entry.could_be_live and not entry.live_page for entry in entries):
        text += (f" Live pages not built yet: {unbuilt}. <code>examples/run web</code> builds them all, or "
                 "<code>examples/run web NAME</code> one; then run <code>examples/run gallery</code> again.")
    return f'<p class="note">{text}</p>'


def front_page(entries: dict[str, Entry]) -> str:
    contents, sections = "", []
    for group in GROUPS:
        if members := [entries[example.name] for example in group.examples if example.name in entries]:
            icon_first = sorted(members, key=lambda entry: entry.example.name != group.icon)
            icon = next((f'<img src="{entry.run.picture}" alt="">' for entry in icon_first if entry.run.picture), "")
            contents += f'<a href="#{group.anchor}">{icon}{escape(group.title)}</a>'
            cards = "\n".join(map(card, members))
            sections.append(f'<section id="{group.anchor}">\n<h2>{escape(group.title)}</h2>\n'
                            f'<p>{escape(group.introduction)}</p>\n<div class="cards">\n{cards}\n</div>\n</section>')
    return page("tropism: a gallery of agent simulations", "\n".join([
        '<main>\n<div class="opening">', INTRODUCTION,
        f'<nav class="contents"><h2>What do you want to do?</h2>{contents}</nav>\n</div>',
        how_to_use(list(entries.values())), *sections, "</main>"]))


def example_page(entry: Entry) -> str:
    example, run = entry.example, entry.run
    command = " ".join(["examples/run", example.name, *example.arguments])
    parts = [f"<h1>{escape(example.title)}</h1>", f'<p class="lead">{escape(example.description)}</p>',
             entry.picture(run.picture or ""), entry.downloads(), "<h2>Run it</h2>", f"<pre>{command}</pre>"]
    if run.usage:
        parts.append(f"<details><summary>Its options</summary><pre>{escape(run.usage)}</pre></details>")
    if entry.could_be_live and not entry.live_page:
        parts.append(f'<p>To change its settings in your browser, build its <a href="{address_of("live-pages")}">live page</a>. '
                     f"The gallery links it when it is next made.</p><pre>examples/run web {example.name}</pre>")
    code = highlighted((ROOT / f"examples/{example.name}.cpp").read_text("utf-8"))
    parts.append(f'<h2 id="source">examples/{example.name}.cpp</h2>\n<pre>{code}</pre>')
    body = f'<nav class="bar">{entry.bar("Picture")}</nav>\n<main class="prose">\n' + "\n".join(parts) + "\n</main>"
    return page(f"{example.title}: tropism", body)


def add_bar(source: Path, target: Path, bar: str, script: str = "") -> None:
    """It replaces any that the page already has."""
    before = source.read_text("utf-8").rpartition("</html>")[0].partition(BAR_START)[0]
    partial = target.with_suffix(".part")  # the source may be the target, and is kept for the next gallery
    partial.write_text(f"{before}{BAR_START}{bar}</nav>\n{BAR_STYLE}\n{script}\n</html>\n", "utf-8")
    partial.replace(target)


def write_pages(folder: Path, entries: dict[str, Entry]) -> None:
    for entry in entries.values():
        (folder / entry.own_page).write_text(example_page(entry), "utf-8")
        if entry.run.player:
            player = folder / entry.run.player
            add_bar(player, player, entry.bar("Play"), "<script>player.play(true);</script>")
        if entry.live_page:
            add_bar(entry.live_page, folder / entry.live_copy, entry.bar("Live"))
    (folder / "gallery.css").write_bytes(Path(__file__).with_name("gallery.css").read_bytes())
    (folder / "index.html").write_text(front_page(entries), "utf-8")
