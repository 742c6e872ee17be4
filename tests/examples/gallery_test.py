"""The gallery describes every example, its links lead somewhere, and Play plays."""
# Needs: chromium cmark-gfm
import os
import re
import subprocess
import sys
import tempfile
import unittest
from html import unescape
from pathlib import Path

from programs import PROGRAMS, ROOT

GALLERY = ROOT / "examples/support/gallery"
sys.path += [str(ROOT / "tests/support"), str(GALLERY)]
from browser import Browser, find_chromium
from catalogue import EXAMPLES, GROUPS

NAMES = sorted(source.stem for source in (ROOT / "examples").glob("*.cpp"))


def make_gallery(programs, folder, *arguments, **environment):
    return subprocess.run([sys.executable, "-B", GALLERY, programs, folder, *arguments], capture_output=True,
                          text=True, check=False, env={**os.environ, **environment})


def broken_links(folder):
    """And pictures. A link must stay in the folder, so that it can be published as it is."""
    pages = {page: re.sub(r"<script.*?</script>", "", page.read_text(), flags=re.S) for page in folder.rglob("*.html")}
    broken = []
    for page, text in pages.items():
        for path, anchor in re.findall(r'(?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"', text):
            target = (page.parent / path).resolve() if path else page
            if not (target.is_file() and folder in target.parents and (not anchor or f'id="{anchor}"' in pages[target])):
                broken.append(f"{page.name}: {path}#{anchor}")
    return broken


class Catalogue(unittest.TestCase):
    def test_each_example_is_in_one_group_and_is_described(self):
        examples = [example for group in GROUPS for example in group.examples]
        self.assertEqual(sorted(example.name for example in examples), NAMES, f"see {GALLERY}/catalogue.py")
        for example in examples:
            self.assertTrue(example.title and len(example.description.split()) >= 8, example.name)
        ids = NAMES + [group.anchor for group in GROUPS]
        self.assertEqual(len(set(ids)), len(ids))


class Site(unittest.TestCase):
    """Only three examples are built, and one of them has a stand-in for a live page. panel is a stand-in too."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name).resolve()
        cls.programs, cls.folder = cls.scratch / "bin", cls.scratch / "gallery"
        cls.programs.mkdir()
        for name in ("hello", "schelling", "koch"):
            (cls.programs / name).symlink_to((PROGRAMS / name).resolve())
        (cls.programs / "panel").write_text('#!/bin/sh\necho .png\nwhile [ "$1" = --out ]; do echo made >"$2"; shift 2; done\n')
        (cls.programs / "panel").chmod(0o755)
        (cls.scratch / "schelling.html").write_text("<!doctype html><html><title>Live</title></html>")
        cls.make()

    @classmethod
    def make(cls):
        result = make_gallery(cls.programs, cls.folder, *NAMES, "--live-pages", cls.scratch,
                              "--could-be-live", "schelling", "koch")
        assert result.returncode == 0, result.stderr
        return result

    def text(self, name):
        return (self.folder / name).read_text()

    def labels(self, name, within):
        return re.findall(r"<a [^>]*>([^<]+)</a>", re.search(within + ".*?</nav>", self.text(name), re.S)[0])

    def test_no_link_is_broken(self):
        self.assertEqual(broken_links(self.folder), [])

    def test_people_find_their_words(self):
        cards = " ".join(re.findall(r"<h3>.*?</p>", self.text("index.html"))).lower()
        for word in ("epidemic", "plant", "evacuation", "laser", "3d print", "swarm", "game of life", "plotter"):
            self.assertIn(word, cards)

    def test_each_page_of_an_example_links_the_others(self):
        links = ["Play", "Live", "Picture", "Source", "Manual"]
        self.assertEqual(self.labels("index.html", '<article id="schelling"'), links)
        for name in ("schelling.html", "schelling.live.html", "schelling.cpp.html"):
            self.assertEqual(self.labels(name, "<nav "), ["← Gallery", *links])

    def test_a_part_can_be_downloaded(self) -> None:
        card = re.search('<article id="panel".*?</article>', self.text("index.html"))[0]
        for text in (card, self.text("panel.cpp.html")):
            self.assertEqual(re.findall(r'href="([^"]*)" download', text), ["panel.dxf", "panel.svg"])
        self.assertEqual(self.text("panel.dxf"), "made\n")

    def test_the_manual_links_back_from_where_a_card_leads(self) -> None:
        for name, example in EXAMPLES.items():
            page, _, heading = example.manual.partition("#")
            below = self.text(f"docs/{page}.html").partition(f' id="{heading}"' if heading else "<h1")[2]
            self.assertIn(f'href="../index.html#{name}"', below.partition("\n")[0])

    def test_a_still_offers_no_play(self):
        self.assertEqual(self.labels("index.html", '<article id="koch"'), ["Picture", "Source", "Manual"])

    def test_it_says_how_to_build_a_missing_live_page(self):
        self.assertIn("not built yet: 1.", self.text("index.html"))
        self.assertEqual([name for name in NAMES if "<pre>examples/run web" in self.text(f"{name}.cpp.html")], ["koch"])

    def test_a_source_is_shown_as_it_is(self):
        for name in NAMES:
            code = self.text(f"{name}.cpp.html").rpartition("<pre>")[2].partition("</pre>")[0]
            self.assertEqual(unescape(re.sub(r"<.*?>", "", code)), (ROOT / f"examples/{name}.cpp").read_text())

    def test_only_what_is_missing_is_run_again(self):
        player = self.text("schelling.html")
        (self.folder / "hello.svg").unlink()
        self.assertEqual(re.findall(r"^gallery: (\S+)$", self.make().stderr, re.M), ["hello"])
        self.assertEqual(self.text("schelling.html"), player)

    def test_a_failure_is_shown_and_the_manual_needs_no_cmark(self):
        programs, folder = self.scratch / "failing", self.scratch / "partial"
        programs.mkdir()
        (programs / "boids").write_text("#!/bin/sh\necho 'no <room>' >&2; exit 1\n")
        (programs / "boids").chmod(0o755)
        self.assertEqual(make_gallery(programs, folder, "boids", PATH="").returncode, 1)
        self.assertIn("Failed: no &lt;room&gt;", (folder / "index.html").read_text())
        self.assertEqual(broken_links(folder), [])

    @unittest.skipUnless(find_chromium(), "Chromium is not installed")
    def test_play_plays_on_a_phone(self):
        tab = Browser(find_chromium())
        self.addCleanup(tab.close)
        tab.open(self.folder / "index.html", 360, 700, mobile=True)
        self.assertEqual(tab.evaluate("document.documentElement.scrollWidth"), 360)
        tab.evaluate("document.querySelector('#hello img').decode()")
        tab.open(self.folder / tab.evaluate("document.querySelector('#schelling nav a').getAttribute('href')"),
                 360, 700, mobile=True)
        self.assertTrue(tab.evaluate("player.isPlaying"))
        self.assertEqual(tab.evaluate("document.documentElement.scrollHeight"), 700)
        self.assertEqual(tab.evaluate("document.querySelector('#gallery-bar').scrollWidth"), 360)
        self.assertEqual(tab.problems, [])


if __name__ == "__main__":
    unittest.main()
