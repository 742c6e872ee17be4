"""Every example gives one hash, however it is run."""
import tempfile
import unittest
from pathlib import Path

from programs import attempt, built, hash_of, refusal

WITHOUT_A_WORLD = ["koch", "tree", "l-system", "sweep", "vicsek", "panel", "inspect"]
NOT_SAVED = ["hello", "live", "box2d-toys", *WITHOUT_A_WORLD]


class SameBits(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.saved = Path(folder.name) / "saved"

    def test_across_a_save_and_a_change_of_threads(self):
        variants = [("flocking", "--shuffled", "--count", 300), ("branch-random", "--rng", "java"),
                    ("schelling", "--size", "large"), ("life", "--colour-by-age", 9, "--size", 50)]
        for name, *options in [(name,) for name in built("flocking-gpu", *NOT_SAVED)] + variants:
            with self.subTest(name=name, options=options):
                straight = hash_of(name, *options, "--steps", 60, "--threads", 1)
                half = hash_of(name, *options, "--steps", 30, "--threads", 2, "--save", self.saved)
                self.assertNotEqual(half, straight)
                self.assertEqual(hash_of(name, "--resume", self.saved, "--steps", 30, "--threads", 3),
                                 straight)

    def test_the_others_refuse_to_save(self):
        for name in set(NOT_SAVED) & set(built("hello")):
            self.assertIn("--save", refusal(name, "--save", self.saved))

    def test_on_every_thread_count_and_kernel(self):
        for name, *options in [("boids", "--steps", 20), ("flocking", "--count", 20000, "--steps", 5),
                               ("branch-random", "--steps", 120)]:
            with self.subTest(name=name):
                hashes = {hash_of(name, *options, "--threads", count) for count in (1, 2, 3, 7)}
                hashes |= {hash_of(name, *options, "--kernel", kernel) for kernel in ("scalar", "vector128")}
                self.assertEqual(len(hashes), 1)
                self.assertNotIn(hash_of(name, *options, "--seed", 77), hashes)

    @unittest.skipUnless("flocking-mpi" in built(), "MPI is not installed")
    def test_on_any_number_of_ranks(self):
        options = ["--count", 3000, "--extent", 90, "--radius", 4, "--seed", 5]
        straight = hash_of("flocking", *options, "--steps", 20)
        for ranks in (1, 2, 3, 4):
            self.assertEqual(hash_of("flocking-mpi", *options, "--steps", 20, "--ranks", ranks), straight)
        hash_of("flocking-mpi", *options, "--steps", 10, "--ranks", 3, "--save", self.saved)
        rest = ["--resume", self.saved, "--steps", 10]
        self.assertEqual(hash_of("flocking-mpi", *rest, "--ranks", 2), straight)
        self.assertEqual(hash_of("flocking", *rest), straight)
        self.assertIn("--shuffled", refusal("flocking-mpi", "--shuffled"))
        self.assertIn("--rng java", refusal("flocking-mpi", "--rng", "java"))
        self.assertIn("--ranks", refusal("flocking-mpi", "--ranks", 0))
        self.assertIn("the limit is 300000000", refusal("flocking-mpi", "--ranks", 3, "--count", 400_000_000))

    @unittest.skipUnless("flocking-gpu" in built(), "Thrust is not installed")
    def test_on_the_gpu_back_end(self):
        options = ["--count", 3000, "--extent", 90, "--radius", 4, "--seed", 5]
        straight = hash_of("flocking", *options, "--steps", 20)
        hash_of("flocking-gpu", "--on-host", *options, "--steps", 10, "--save", self.saved)
        rest = ["--resume", self.saved, "--steps", 10]
        self.assertEqual(hash_of("flocking-gpu", "--on-host", *rest), straight)
        self.assertEqual(hash_of("flocking", *rest), straight)
        for option in (["--shuffled"], ["--rng", "java"], ["--threads", 2], ["--kernel", "scalar"]):
            self.assertIn(option[0], refusal("flocking-gpu", "--on-host", *option))

        result = attempt("flocking-gpu", *options, "--steps", 20, "--no-output")
        if result.returncode == 0:
            self.assertEqual(result.stdout, f"hash: {straight}\n")
        else:
            self.assertIn("no GPU can be used", refusal("flocking-gpu"))
            self.assertEqual(result.stdout, "")


if __name__ == "__main__":
    unittest.main()
