"""Saving a kind whose member hides in its padding gives a warning, wherever the library is."""
import os
import shlex
import subprocess
import unittest

SOURCE = """#include <tropism/io/checkpoint.hpp>
namespace tp = tropism;
struct Hiding : tp::IAgent<Hiding, 3, float> { Vec position; float energy; };
struct Bare : tp::IAgent<Bare, 3, float> { Vec position; };
struct Meant : tp::IAgent<Meant, 3, float> { Vec position; float scratch; void fields(auto&) {} };
void save(const tp::World<Hiding, Bare, Meant>& world) { tp::save_checkpoint("a", world); }
"""


class Unlisted(unittest.TestCase):
    def test_it_compiles_and_warns_once(self):
        compiler = [word.replace("-I", "-isystem", 1) if word.startswith("-I") else word
                    for word in shlex.split(os.environ["COMPILE"])]
        result = subprocess.run([*compiler, "-fsyntax-only", "-x", "c++", "-"], input=SOURCE,
                                text=True, capture_output=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(result.stderr.count("warning: "), 1, result.stderr)
        self.assertIn("members that no fields() lists", result.stderr)
        self.assertIn("Hiding", result.stderr)


if __name__ == "__main__":
    unittest.main()
