"""Reading a board from a picture, against decoding that picture."""

import statistics
from collections.abc import Iterator

from harness import Bench, Command, Row, duration, ratio

PHONE = 1170 / 540


def timings(bench: Bench, scale: float, count: int) -> list[list[float]]:
    """For each picture: its pixels, and then the seconds to decode it and to read it, as PNG and as JPEG."""
    folder = bench.program.parent
    Command(["cmake", "--build", folder, "--target", "pictures"]).run()
    output = Command([folder / "bench/pictures", str(scale), str(count)]).output()
    return [[float(word) for word in line.split()] for line in output.splitlines()]


def phone_screenshots(bench: Bench) -> Iterator[Row]:
    rows = timings(bench, PHONE, 30)
    for name, first in ("PNG", 1), ("JPEG", 3):
        pairs = sorted(((row[first + 1], row[first]) for row in rows), key=lambda pair: pair[0] / pair[1])
        work = f"reading 30 screenshots of 1170x2535 in {name}"
        yield Row(f"{work}: the median", "decoding it; at most 5x", ratio(*pairs[len(pairs) // 2]))
        yield Row(f"{work}: the worst", "decoding it", ratio(*pairs[-1]))


def growth(bench: Bench) -> Iterator[Row]:
    for scale in 1, 2, 4, 8:
        rows = timings(bench, scale, 5)
        pixels, seconds = (statistics.mean(row[column] for row in rows) for column in (0, 2))
        measured = f"{duration(seconds)}, {seconds / pixels * 1e9:.1f} ns a pixel"
        yield Row(f"reading {pixels / 1e6:.1f} million pixels", "in step with the pixels", measured)


BENCHMARKS = [phone_screenshots, growth]
