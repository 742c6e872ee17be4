"""Has specimens_test.cpp write its files, and says what is in them."""
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.append(str(ROOT / "tests/support"))

AWKWARD = "</script><!--<img src=x onerror=console.log(1)> \"a\" 'b' \\ &amp;\nv 9 9 9\n0\nEOF 木 Ω"
WHITE, BLACK, RED, GREEN, BLUE = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)

# Places in the flat scene, which spans (0, 0) to (100, 50), and their colours after the last step.
FLAT_COLOURS = {
    (1, 1): RED, (19, 19): RED, (21, 10): WHITE, (10, 21): WHITE, (40, 5): (128, 64, 0), (32, 15): WHITE,
    (15, 42.5): BLACK, (50.5, 45): (255, 0, 255), (65, 42): (0, 128, 128),
    (60, 20): BLUE, (84, 23): BLUE, (66, 20): WHITE, (96, 15): WHITE,
    (81, 31): GREEN, (88, 38): GREEN, (99, 31): (255, 255, 0), (85, 49): (0, 255, 255), (95, 45): WHITE}

# The same for the parts.
PART_COLOURS = {
    (45, 5): RED, (15, 15): WHITE, (22, 22): RED, (25, 25): WHITE, (5, 25): BLUE, (2, 30): RED,
    (55, 10): GREEN, (62, 17): GREEN, (91, 10): GREEN, (85, 15): WHITE, (55, 17): WHITE,
    (65, 45): BLACK, (65, 35): WHITE, (80, 35): BLACK, (90, 35): WHITE}


def write_specimens(folder: Path, **environment: str) -> str:
    program = Path(os.environ.get("PROGRAM_FOLDER", ROOT / "build/tests/bin")) / "test-io-pictures"
    return subprocess.run([program, "specimens"], cwd=folder, env={**os.environ, "LC_ALL": "C", **environment},
                          stdout=subprocess.PIPE, text=True, check=True).stdout
