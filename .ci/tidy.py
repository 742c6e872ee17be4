"""Runs clang-tidy on every source: tidy.py SCRATCH_FOLDER.

Parsing Eigen and the library dominates a file's time, so many files share a translation unit, each
in a namespace of its own, with their #include lines hoisted above.
"""
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ["eigen3", "cairo", "sdl2", "mpich"]
MACROS = ["TEST_DATA_FOLDER", "TROPISM_SAMPLE_FOLDER", "COMPILER", "PROJECT_FOLDER", "PROGRAM_FOLDER",
          "EIGEN_FOLDER", "MPIEXEC"]
FILES_PER_UNIT = 48


def found(*patterns: str) -> list[Path]:
    return sorted({path for pattern in patterns for path in ROOT.glob(pattern)})


def compiler_flags() -> list[str]:
    flags = ["-std=c++20", "-ffp-contract=off", "-DHAS_MPI", "-DHAS_TBB", "-DHAS_CAIRO",
             "-DHAS_ZLIB", "-DHAS_DRAWINGS", "-DHAS_IMAGES", "-DHAS_MESHES", "-DHAS_CUTTING",
             "-DTROPISM_APP_CAIRO", "-DTROPISM_APP_CUTTING", "-D_OPENMP",
             f"-I{ROOT}/include", f"-I{ROOT}/tests"]
    flags += [f'-D{macro}=""' for macro in MACROS]
    for package in PACKAGES:
        answer = subprocess.run(["pkg-config", "--cflags-only-I", package], capture_output=True,
                                text=True, check=False)
        flags += ["-isystem" + flag[2:] for flag in answer.stdout.split()]
    return flags


def hoisted_includes(source: Path) -> list[str]:
    lines = []
    for bracket, name in re.findall(r'^#include ([<"])([^>"]+)', source.read_text(), re.M):
        beside = source.parent / name
        lines.append(f'#include "{beside}"' if bracket == '"' and beside.exists() else f"#include <{name}>")
    return lines


def shared_unit(path: Path, sources: list[Path], wrapped: bool) -> Path:
    lines = [line for source in sources if wrapped for line in hoisted_includes(source)]
    for number, source in enumerate(sources):
        include = f'#include "{source}"  // NOLINT(bugprone-suspicious-include)'
        # A benchmark defines bench::declare_benchmarks, so its namespace needs one of its own.
        own = "namespace bench { using namespace ::bench; void declare_benchmarks(); }"
        opening = f"namespace file_{number} {{ " + (own if source.parent.name == "bench" else "")
        entry = "LLVMFuzzerTestOneInput"  # each fuzzer has one, and C names ignore namespaces
        around = [opening, f"#define {entry} {entry}{number}", include, f"#undef {entry}", "}"]
        lines += around if wrapped else [include]
    path.write_text("\n".join(lines) + "\n")
    return path


def test_batches(tests: list[Path]) -> list[list[Path]]:
    """Whole folders. A test's namespace is named after its file, so no name repeats in a batch."""
    batches: list[list[Path]] = []
    for folder in sorted({test.parent for test in tests}):
        own = [test for test in tests if test.parent == folder]
        joined = batches[-1] + own if batches else []
        if joined and len({test.name for test in joined}) == len(joined) <= FILES_PER_UNIT:
            batches[-1] = joined
        else:
            batches.append(own)
    return batches


def translation_units(scratch: Path) -> list[Path]:
    tests = found("tests/**/*_test.cpp")
    programs = found("examples/*.cpp", "bench/*.cpp", "tests/fuzz/*.cpp", "tests/examples/*.cpp",
                     "tests/portability/files.cpp", "tests/portability/golden.cpp")
    app = found("include/tropism/app/detail/*.cpp", "include/tropism/app/detail/terminal/*.cpp")
    units = [shared_unit(scratch / "headers.cpp", found("include/**/*.hpp") + app, wrapped=False)]
    for batch in test_batches(tests):
        name = "-".join(batch[0].parent.relative_to(ROOT).parts)
        units.append(shared_unit(scratch / f"{name}.cpp", batch, wrapped=False))
    for first in range(0, len(programs), FILES_PER_UNIT):
        batch = programs[first:first + FILES_PER_UNIT]
        units.append(shared_unit(scratch / f"programs-{first}.cpp", batch, wrapped=True))
    everything = found("include/**/*.cpp", "tests/**/*.cpp", "examples/**/*.cpp", "bench/**/*.cpp")
    return units + [source for source in everything if source not in tests + programs + app]


def main() -> int:
    scratch = Path(sys.argv[1])
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    flags = compiler_flags()

    def passes(unit: Path) -> bool:
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(unit), "--", *flags]
        start = time.monotonic()
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        findings = "" if result.returncode == 0 else "\n" + result.stdout + result.stderr
        print(f"{unit.name}: {time.monotonic() - start:.0f} s{findings}", flush=True)
        return result.returncode == 0

    jobs = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))
    with ThreadPoolExecutor(jobs) as pool:
        return 0 if all(list(pool.map(passes, translation_units(scratch)))) else 1


if __name__ == "__main__":
    sys.exit(main())
