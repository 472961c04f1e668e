"""Large nullity, dense wiring and huge boards, against special-purpose solvers."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import replace

import inputs
from harness import ROOT, Bench, Command, Row, Skipped, duration, ratio


def solving(bench: Bench, problem: inputs.Problem, side: int, threads: int = 1) -> Command:
    return bench.minflip("solve", "--json", bench.file("board.txt", problem.text(side)), threads=threads)


def rough_quarters(bench: Bench, problem: inputs.Problem, side: int) -> Command:
    return Command([bench.baseline("quarters")], bench.file("sized.txt", f"{side}\n{problem.text(side)}"))


def race(bench: Bench, baseline: Command, ours: Command, runs: int) -> list[float]:
    assert int(baseline.output()) == json.loads(ours.output())["cost"]
    return bench.medians(baseline, ours, runs=runs)


def quarters(bench: Bench) -> Iterator[Row]:
    for side in (61, 119):
        for name, problem in (("all-on", inputs.all_on(side)), ("random", inputs.random_grid(side))):
            theirs, ours = race(bench, rough_quarters(bench, problem, side), solving(bench, problem, side), 9)
            target, met = ("4x", theirs >= 4 * ours) if name == "all-on" else ("", None)
            yield Row(f"{name} {side}x{side}", "`quarters`", ratio(theirs, ours), target, met)


def side_79(bench: Bench) -> Iterator[Row]:
    problem = inputs.all_on(79)
    alone = solving(bench, problem, 79)
    side_by_side = Command(["sh", "-c", '"$@" & "$@"; wait', "sh", *alone.args])
    one, two, both = bench.medians(
        alone, solving(bench, problem, 79, threads=2), side_by_side, runs=3 if bench.before else 21
    )
    yield Row("all-on 79x79, two threads", "one thread", ratio(one, two), "1.8x", one >= 1.8 * two)
    yield Row("the most that this machine allows: two such runs at once", "both in turn", ratio(2 * one, both))
    if not bench.slow:
        raise Skipped("its baseline takes minutes and 16 GiB: add --slow")
    memory = bench.peak_mib(solving(bench, problem, 79))
    (theirs,) = bench.medians(rough_quarters(bench, problem, 79), runs=1)
    measured = f"{ratio(theirs, one)}; {memory:.0f} MiB"
    yield Row("all-on 79x79", "`quarters`", measured, "40x, 512 MiB", theirs >= 40 * one and memory < 512)


def first_release(bench: Bench) -> Iterator[Row]:
    if bench.before is None:
        raise Skipped("it needs --before, with the program of commit 6ba9dd0")
    for name, side, target in ("all-on", 79, 6), ("all-on", 95, 6), ("random", 79, 2):
        ours = solving(bench, inputs.all_on(side) if name == "all-on" else inputs.random_grid(side), side)
        (then, theirs), (now, answer) = (
            command.run(subprocess.PIPE) for command in (replace(ours, args=[bench.before, *ours.args[1:]]), ours)
        )
        assert json.loads(theirs)["cost"] == json.loads(answer)["cost"]
        yield Row(f"{name} {side}x{side}", "`--before`", ratio(then, now), f"{target}x", then >= target * now)


def time_left(bench: Bench) -> Iterator[Row]:
    build = bench.program.parent
    subprocess.run(["cmake", "--build", build, "--target", "estimates"], check=True, stdout=subprocess.DEVNULL)
    boards = [("all-on", side, inputs.all_on(side)) for side in (79, 95, 135)]
    boards += [("random", side, inputs.random_grid(side)) for side in (79, 95, 128)]
    for name, side, problem in boards + ([("all-on", 123, inputs.all_on(123))] if bench.slow else []):
        command = Command([build / "bench/estimates"], bench.file("board.txt", problem.text(side)))
        seconds, least, most = map(float, command.output().split())
        measured = f"{least:.2f} to {most:.2f} times that, in {duration(seconds)}"
        work = f"{name} {side}x{side}: the time said to be left, from a twentieth on"
        yield Row(work, "the time that was", measured, "1/3 to 3", least >= 1 / 3 and most <= 3)


def dense_wiring(bench: Bench) -> Iterator[Row]:
    theirs = ours = 0.0
    for seed in range(1, 6):
        problem = inputs.dense(64, seed)
        rows = ["".join(str(int(cell in move)) for cell in range(64)) for move in problem.moves]
        baseline = Command(
            [bench.baseline("two_sets")], bench.file("dense.txt", "\n".join(["64", *rows, problem.text()]))
        )
        times = race(
            bench, baseline, bench.minflip("solve", "--json", "--puzzle", bench.file("dense.toml", problem.toml())), 3
        )
        theirs, ours = theirs + times[0], ours + times[1]
    yield Row("dense 64 cells x 128 moves, five in all", "`two_sets`", ratio(theirs, ours), "1x", theirs >= ours)


def huge_board(bench: Bench) -> Iterator[Row]:
    m4ri = Command([bench.compiled(ROOT / "bench/peers/m4ri_solve.cpp", "-lm4ri"), "200"])
    chase = bench.minflip("solve", "--json", "--any", "--size", "5000", "--fill", "1")
    (theirs, ours), memory = bench.medians(m4ri, chase, runs=3), bench.peak_mib(chase)
    measured = f"{ratio(theirs, ours)}; {memory:.0f} MiB"
    yield Row(
        "`--any` on all-on 5000x5000", "M4RI on 200x200", measured, "5x, 128 MiB", theirs >= 5 * ours and memory < 128
    )


def lit_only(bench: Bench) -> Iterator[Row]:
    for side in (7, 10):
        boards = bench.file("lit.txt", "\n".join(inputs.random_grid(side, seed).text(side) for seed in range(20)))
        command = bench.minflip("solve", "--json", "--mode", "lit-only", "--time-limit", "2", boards, exits=(0, 3))
        proved = sum(json.loads(line)["status"] == "optimal" for line in command.output().splitlines())
        yield Row(f"20 random `lit-only` boards of {side}x{side}", "", f"{proved} proved within 2 s each")


BENCHMARKS = [quarters, dense_wiring, huge_board, lit_only, side_79, first_release, time_left]
