"""The manual's C++ compiles, and its links lead somewhere."""
# Needs: libassimp-dev libcairo2-dev libminizip-dev libpolyclipping-dev libpugixml-dev libstb-dev
import os
import re
import shlex
import subprocess
import unittest

from programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def code_blocks(page):
    text = page.read_text()
    return [(text.count("\n", 0, found.start()) + 2, found[1])
            for found in re.finditer(r"^```cpp\n(.*?)^```", text, re.M | re.S)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_every_block_compiles(self):
        """As one file. A block's namespace is inside those of the blocks above it on its page."""
        includes, body = ["#include <tropism/tropism.hpp>"], ["namespace tp = tropism;"]
        body.append("#define GpuWorld HostGpuWorld")  # so that it needs no nvcc
        for number, page in enumerate(PAGES):
            blocks = [block for block in code_blocks(page)
                      if "mpi" not in block[1].lower() or os.environ["HAS_MPI"] == "TRUE"]
            for line, code in blocks:
                includes += re.findall(r"^#include.*", code, re.M)
                body += [f"namespace page_{number}_line_{line} {{", f'#line {line} "{page}"',
                         re.sub(r"^#include.*", "", code, flags=re.M)]
            body.append("}" * len(blocks))
        self.assertGreater(len(body), 60)
        command = [*shlex.split(os.environ["COMPILE"]), "-w", "-fsyntax-only", "-x", "c++", "-"]
        result = subprocess.run(command, input="\n".join(includes + body), text=True,
                                capture_output=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_the_readme_shows_hello(self):
        self.assertEqual(code_blocks(PAGES[0])[0][1], (ROOT / "examples/hello.cpp").read_text())

    def test_links(self):
        for page in PAGES:
            prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.M | re.S)
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))


if __name__ == "__main__":
    unittest.main()
