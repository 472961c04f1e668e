"""Streams of small boards, the transform, and the first answer of each built-in puzzle."""

import json
import random
from collections.abc import Iterator

import inputs
from harness import ROOT, Bench, Command, Row, ratio


def flip_game(bench: Bench) -> Iterator[Row]:
    boards = inputs.every_flip_game()
    once, tenfold = (
        bench.minflip("solve", "--json", "--puzzle", "flip-game", bench.file(f"flip-{times}.txt", boards * times))
        for times in (1, 10)
    )
    work, memory, more_memory = "all 65,536 Flip Game boards, `--json`", bench.peak_mib(once), bench.peak_mib(tenfold)
    long, short = bench.medians(tenfold, once)
    yield Row(
        "ten times as many boards",
        "those once",
        f"{ratio(long, short)} as long; {more_memory:.1f} MiB against {memory:.1f}",
        "10x, no more memory",
        long < 11 * short and more_memory < memory + 0.5,
    )
    baseline = Command([bench.baseline("bfs")], bench.scratch / "flip-1.txt")
    costs = [json.loads(line).get("cost", -1) for line in once.output().splitlines()]
    assert costs == [int(cost) for cost in baseline.output().split()]
    theirs, ours = bench.medians(baseline, once, runs=5)
    measured = f"{ratio(theirs, ours)}; {memory:.0f} MiB"
    yield Row(work, "`bfs`", measured, "50x, 32 MiB", theirs >= 50 * ours and memory < 32)


def all_on_39(bench: Bench) -> Iterator[Row]:
    arguments = ("solve", "--json", "--size", "39", "--fill", "1")
    planned, transform = bench.minflip(*arguments), bench.minflip(*arguments, "--method", "transform")
    one, two = bench.medians(transform, bench.minflip(*arguments, "--method", "transform", threads=2))
    yield Row("all-on 39x39 by the transform, two threads", "one thread", ratio(one, two), "1.7x", one >= 1.7 * two)
    board = bench.file("on-39.txt", "39\n" + inputs.all_on(39).text(39))
    (theirs,) = bench.medians(Command([bench.baseline("quarters"), "--gray"], board), runs=1)
    for work, command in (("all-on 39x39", planned), ("all-on 39x39 by the transform", transform)):
        (ours,), memory = bench.medians(command), bench.peak_mib(command)
        measured = f"{ratio(theirs, ours)}; {memory:.0f} MiB"
        yield Row(work, "`quarters --gray`", measured, "20x, 256 MiB", theirs >= 20 * ours and memory < 256)


def first_answers(bench: Bench) -> Iterator[Row]:
    figures = []
    for name in sorted(path.stem for path in (ROOT / "puzzles").glob("*.toml")):
        level = bench.minflip("generate", "--json", "--puzzle", name, "--par", "4", "--seed", "1").output()
        solve = bench.minflip("solve", "--puzzle", name, "--board", json.loads(level)["board"])
        ours, start = bench.medians(solve, Command([bench.program, "--version"]), runs=101)
        figures.append((ours / start, ours, start, name, bench.peak_mib(solve)))
    times, ours, start, name, _ = max(figures)
    memory = max(figure[-1] for figure in figures)
    yield Row(
        f"first answer, the slowest of {len(figures)} built-in puzzles (`{name}`)",
        "`minflip --version`",
        f"{ratio(ours, start)} as long; {memory:.0f} MiB",
        "at most 5x, 32 MiB",
        times <= 5 and memory < 32,
    )


def many_moves(bench: Bench) -> Iterator[Row]:
    chance = random.Random(1)

    def on(moves: int) -> Command:
        rows = "".join("".join(chance.choices("0001", k=20)) + "\n" for _ in range(moves))
        return bench.minflip("solve", "--json", "--any", "--fill", "1", "--moves", bench.file(f"{moves}.txt", rows))

    long, short = bench.medians(on(200_000), on(20_000))
    work = "`--any` on 20 cells and 200,000 moves"
    yield Row(work, "20,000 moves", f"{ratio(long, short)} as long", "in step: at most 12x", long <= 12 * short)


BENCHMARKS = [flip_game, all_on_39, first_answers, many_moves]
