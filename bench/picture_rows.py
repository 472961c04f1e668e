"""Reading a board from a picture, against decoding that picture."""

import statistics
from collections.abc import Iterator

from harness import Bench, Command, Row, duration, ratio

PHONE = 1170 / 540


def figures(bench: Bench, *args: str | float) -> list[list[float]]:
    """The lines of bench/pictures.cpp."""
    folder = bench.program.parent
    Command(["cmake", "--build", folder, "--target", "pictures"]).run()
    output = Command([folder / "bench/pictures", *map(str, args)]).output()
    return [[float(word) for word in line.split()] for line in output.splitlines()]


def phone_screenshots(bench: Bench) -> Iterator[Row]:
    rows = figures(bench, "time", PHONE, 30)
    for name, first in ("PNG", 1), ("JPEG", 3):
        pairs = sorted(((row[first + 1], row[first]) for row in rows), key=lambda pair: pair[0] / pair[1])
        work = f"reading 30 screenshots of 1170x2535 in {name}"
        yield Row(f"{work}: the median", "decoding it; at most 5x", ratio(*pairs[len(pairs) // 2]))
        yield Row(f"{work}: the worst", "decoding it", ratio(*pairs[-1]))


def growth(bench: Bench) -> Iterator[Row]:
    for scale in 1, 2, 4, 8:
        rows = figures(bench, "time", scale, 5)
        pixels, seconds = (statistics.mean(row[column] for row in rows) for column in (0, 2))
        measured = f"{duration(seconds)}, {seconds / pixels * 1e9:.1f} ns a pixel"
        yield Row(f"reading {pixels / 1e6:.1f} million pixels", "in step with the pixels", measured)


def accuracy(bench: Bench) -> Iterator[Row]:
    bench.unless_quick()
    [[right, doubted, misread]] = figures(bench, "tally", 100_000, 2000)  # other seeds than the tests'
    yield Row("2,000 made-up screenshots", "", f"{right:.0f} right, {doubted:.0f} doubted, {misread:.0f} misread")


BENCHMARKS = [phone_screenshots, growth, accuracy]
