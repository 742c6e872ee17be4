"""A number that is too large is refused at once, by name."""
import re
import resource
import subprocess
import unittest

from programs import PROGRAMS, built, refusal, run

# These set how long something lasts, or a threshold, and take no room.
HARMLESS = {"--steps", "--seed", "--save-every", "--frames", "--lifetime", "--bud-age", "--food", "--minimum",
            "--limit", "--tail", "--radius"}


def within(megabytes, name, *options):
    """What a run says when it must fail with so little memory."""
    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
    result = subprocess.run([PROGRAMS / name, "--no-output", *map(str, options)], preexec_fn=confine,
                            capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode == 1, f"{name} {options}: exit {result.returncode}"
    return result.stderr


class Limits(unittest.TestCase):
    def test_every_count_and_size(self):
        for name in built("hello"):
            for option in set(re.findall(r"(--[\w-]+) N\b", run(name, "--help"))) - HARMLESS:
                if (name, option) == ("graph", "--count"):  # its nodes join one at a time
                    continue
                with self.subTest(name=name, option=option):
                    message = within(500, name, option, 2147483647)
                    self.assertIn(option[2:], message)
                    self.assertNotRegex(message, "out of memory|bad_alloc")

    def test_sizes_that_are_too_large_together_or_for_the_memory(self):
        for name, *options in (("life", "--rule", "B3/S23:T100000000,100000000"),
                               ("life", "--size", 65536, "--rule", "/2/3"), ("life-3d", "--size", 1000),
                               ("life", "--size", 20000, "--colour-by-age", 5),
                               ("watercolour", "--width", 9000, "--height", 9000), ("schelling", "--side", 30000),
                               ("lotka-volterra", "--count", 1e12), ("boids", "--count", 90_000_000)):
            self.assertRegex(within(500, name, *options), options[0] + ".* is too large")

    def test_memory_that_runs_out_later_is_explained(self):
        self.assertIn("out of memory with --rounds 30",
                      within(100, "l-system", "--axiom", "F", "--rule", "F -> FF", "--rounds", 30, "--limit", 2 ** 31))

    def test_threads_that_cannot_start(self):
        self.assertIn("threads", within(300, "flocking", "--count", 50_000, "--extent", 1000, "--threads", 4096))

    def test_a_number_out_of_range_is_told_so(self):
        for option, value in (("--count", 10 ** 20), ("--radius", "1e999"), ("--radius", "-1e999"), ("--radius", "1e-999")):
            self.assertIn(f"{option} {value} is out of range", refusal("flocking", option, value))
        self.assertIn("out of range", refusal("life", "--size", -2 ** 31 - 1))
        for value in ("1,5", "1e999x", "x"):
            self.assertIn("needs a number", refusal("flocking", "--radius", value))


if __name__ == "__main__":
    unittest.main()
