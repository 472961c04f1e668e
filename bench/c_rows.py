"""The C API, through the shared library, against the C++ one."""

import os
import subprocess
from collections.abc import Iterator

from harness import ROOT, Bench, Command, Row, Skipped, ratio


def flip_game_through_c(bench: Bench) -> Iterator[Row]:
    build = bench.program.parent
    if not (build / "libminflip.so").exists():
        raise Skipped("it needs the shared library, which cmake --build builds")
    through_c, direct = bench.scratch / "flip_game_c", bench.scratch / "flip_game_cpp"
    flags = ["-O2", f"-I{ROOT / 'include'}"]
    shared = [f"-L{build}", "-lminflip", f"-Wl,-rpath,{build}"]
    static = ["-std=c++20", "-pthread", str(build / "libminflip.a")]
    for compiler, source, program, library in (
        (os.environ.get("CC", "cc"), "flip_game.c", through_c, shared),
        (os.environ.get("CXX", "c++"), "flip_game.cpp", direct, static),
    ):
        subprocess.run([compiler, *flags, ROOT / "bench" / source, "-o", program, *library], check=True)
    for form, arguments in ("cells", []), ("text", ["text"]):
        commands = [Command([program, *arguments], times_itself=True) for program in (through_c, direct)]
        if len({command.output().split()[1] for command in commands}) != 1:
            raise RuntimeError("C and C++ disagree")
        ours, theirs = bench.medians(*commands, runs=31)
        work = f"all 65,536 Flip Game boards through C, as {form}"
        yield Row(work, "the C++ library", f"{ratio(ours, theirs)} as long", "at most 1.5x", ours <= 1.5 * theirs)


BENCHMARKS = [flip_game_through_c]
