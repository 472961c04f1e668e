"""Two ranks against one, and from the share that does not divide, how far a larger search should scale."""

import re
import shutil
import subprocess
from collections.abc import Iterator

from harness import Bench, Command, Row, Skipped, ratio


def two_ranks(bench: Bench) -> Iterator[Row]:
    program = bench.program.with_name("minflip-mpi")
    if not program.exists() or shutil.which("mpiexec") is None:
        raise Skipped("it needs MPI, and minflip-mpi built")
    arguments = ("solve", "--json", "--size", "79", "--fill", "1", "--threads", "1")
    alone, pair = (Command(["mpiexec", "-n", ranks, program, *arguments]) for ranks in "12")
    one, two = bench.medians(alone, pair, runs=5)
    yield Row("all-on 79x79, two ranks of one thread", "one rank", ratio(one, two), "1.7x", one >= 1.7 * two)

    report = subprocess.run([*pair.args, "--verbose"], capture_output=True, text=True, check=True).stderr
    figures = re.search(r"([\d.]+) s of ([\d.]+) s shared; (\d+) bytes in (\d+) messages", report)
    assert figures is not None, report
    shared, total, sent, messages = map(float, figures.groups())
    serial = total - shared
    yield Row(
        "the work of that which does not divide", "", f"{serial * 1000:.0f} ms, {serial / one:.1%} of one rank's time"
    )
    yield Row("what rank 0 sends and receives", "", f"{sent / 1e6:.1f} MB in {messages:.0f} messages")

    # From nullity 64 to 86, the work grows by 2^11. The lists, and with them the bytes and the work that does not
    # divide, grow by its square root. Ranks are half idle once their share is down to what rank 0 does alone.
    work, lists, link = one * 2**11, 2**5.5, 1e9
    for_each = sent * lists / link
    ranks = max(n for n in range(1, 100_000) if work / n >= serial * lists + n * for_each)
    yield Row("131x131, extrapolated for a 1 GB/s link", "", f"half efficiency at about {ranks} ranks")


BENCHMARKS = [two_ranks]
