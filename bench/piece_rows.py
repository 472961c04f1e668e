"""Pieces: levels like Shapeshifter's, and its real boards against a plain beam search."""

import json
import random
import resource
import statistics
import subprocess
from collections.abc import Iterator
from typing import NamedTuple

from harness import Bench, Command, Row, Skipped, duration

SECONDS = 5  # of processor time, for each real board
HARD_SECONDS = 0.1
MEMORY = 1 << 30


class Level(NamedTuple):
    states: int
    board: str
    pieces: list[str]

    def command(self, bench: Bench) -> Command:
        rules = ["--states", str(self.states), "--pieces", ",".join(self.pieces)]
        return bench.minflip("solve", "--json", *rules, "--board", self.board, "--memory-limit", "1G", exits=(0,))

    def baseline_input(self) -> str:
        rows = self.board.split("/")
        numbers = [len(rows), len(rows[0]), self.states, len(self.pieces)]
        numbers += [-int(cell) % self.states for row in rows for cell in row]
        for piece in self.pieces:
            lines = piece.split("/")
            numbers += [len(lines), len(lines[0]), *(int(step) for line in lines for step in line)]
        return " ".join(map(str, numbers))


def random_level(side: int, states: int, count: int) -> Level:
    dice = random.Random(1)
    cells = [[0] * side for _ in range(side)]
    pieces = []
    for _ in range(count):
        rows, columns = dice.randint(2, 4), dice.randint(2, 4)
        steps = [[int(r == c or dice.random() < 0.6) for c in range(columns)] for r in range(rows)]
        top, left = dice.randint(0, side - rows), dice.randint(0, side - columns)
        for r in range(rows):
            for c in range(columns):
                cells[top + r][left + c] = (cells[top + r][left + c] - steps[r][c]) % states
        pieces.append(picture(steps))
    return Level(states, picture(cells), pieces)


def picture(rows: list[list[int]]) -> str:
    return "/".join("".join(map(str, row)) for row in rows)


def processor_seconds(command: Command) -> float | None:
    """None if it does not succeed within the limits."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    given = command.stdin.read_bytes() if command.stdin else b""
    done = subprocess.run(command.args, input=given, capture_output=True, preexec_fn=limit)
    return used() - before if done.returncode == 0 else None


def random_levels(bench: Bench) -> Iterator[Row]:
    for side, states, count in (10, 3, 18), (14, 5, 32):
        seconds = bench.medians(random_level(side, states, count).command(bench))[0]
        yield Row(f"{count} random pieces on {side}x{side}, {states} states", "", duration(seconds))


def real_levels(bench: Bench) -> Iterator[Row]:
    bench.if_slow()
    baseline = bench.baseline("pieces")
    assert bench.baselines is not None
    path = bench.baselines.parent / "acceptance/cases/pieces-outside.jsonl"
    if not path.exists():
        raise Skipped(f"the real boards are not at {path}")
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    levels = [Level(case["states"], case["board"], case["pieces"]) for case in cases]
    theirs, ours = [], []
    for level in levels:
        theirs.append(processor_seconds(Command([baseline], stdin=bench.file("level.txt", level.baseline_input()))))
        ours.append(processor_seconds(level.command(bench)))

    # A board that is left counts as the whole limit, for either.
    pairs = [(their or SECONDS, our or SECONDS) for their, our in zip(theirs, ours, strict=True)]
    ratios = [their / our for their, our in pairs if their > HARD_SECONDS]
    work = f"the {len(ratios)} real boards of pieces that take the baseline over {duration(HARD_SECONDS)}"
    yield Row(work, "`pieces`", f"{statistics.geometric_mean(ratios):.3g}x in the geometric mean")
    work = f"{len(levels)} real boards of pieces, at {SECONDS} s each"
    yield Row(work, "`pieces`", f"{ours.count(None)} left, against {theirs.count(None)}")


BENCHMARKS = [random_levels, real_levels]
