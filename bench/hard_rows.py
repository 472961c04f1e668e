"""Large nullity, dense wiring and huge boards, against special-purpose solvers; and one board in three spellings."""

import json
import subprocess
from collections.abc import Iterator

import inputs
from harness import ROOT, Bench, Command, Row, agreeing, duration, medians, ratio


def both_boards(side: int) -> dict[str, inputs.Problem]:
    return {"all-on": inputs.all_on(side), "random": inputs.random_grid(side)}


def solving(bench: Bench, name: str, problem: inputs.Problem, side: int, threads: int = 1) -> Command:
    return bench.minflip("solve", "--json", bench.file(f"{name}-{side}.txt", problem.text(side)), threads=threads)


def cost_of(command: Command) -> int:
    return int(json.loads(command.output())["cost"])


def against_whole_tables(bench: Bench, name: str, side: int, runs: int) -> Row:
    problem = both_boards(side)[name]
    ours = solving(bench, name, problem, side)

    def peer() -> Command:
        board = bench.file("sized.txt", f"{side}\n{problem.text(side)}")
        return agreeing(Command([bench.baseline("quarters")], board), cost_of(ours))

    return bench.race(f"{name} {side}x{side}", "`quarters`", peer, ours, runs)


def quarters(bench: Bench) -> Iterator[Row]:
    for side in (61, 119):
        for name in ("all-on", "random"):
            yield against_whole_tables(bench, name, side, 9)
    if bench.slow:
        yield against_whole_tables(bench, "all-on", 79, 1)


def spellings(bench: Bench) -> Iterator[Row]:
    for name, problem in both_boards(79).items():
        graph, listed = inputs.shuffled(problem, keeps_pairs=True), inputs.shuffled(problem, keeps_pairs=False)
        edges = bench.file("shuffled.dimacs", graph.dimacs())
        commands = (
            solving(bench, name, problem, 79),
            bench.minflip("solve", "--json", "--graph", edges, bench.file(f"{name}-vertices.txt", graph.text())),
            bench.minflip("solve", "--json", "--puzzle", bench.file(f"{name}-moves.toml", listed.toml())),
        )
        if len(set(map(cost_of, commands))) != 1:
            raise RuntimeError(f"the spellings of {name} 79x79 disagree")
        on_grid, *others = bench.medians(*commands, runs=3)
        for spelling, seconds in zip(("a graph", "listed moves"), others, strict=True):
            yield Row(f"{name} 79x79 as {spelling}, shuffled", "the grid", f"{ratio(seconds, on_grid)} as long")


def two_threads(bench: Bench) -> Iterator[Row]:
    problem = inputs.random_grid(79)
    alone = solving(bench, "random", problem, 79)
    side_by_side = Command(["sh", "-c", '"$@" & "$@"; wait', "sh", *alone.args])
    threaded = solving(bench, "random", problem, 79, threads=2)
    one, two, both = medians(alone, threaded, side_by_side, runs=1 if bench.quick else 5)
    yield Row("random 79x79, two threads", "one thread", ratio(one, two))
    yield Row("the most that this machine allows: two such runs at once", "both in turn", ratio(2 * one, both))
    bench.compare_with_earlier(threaded, two)  # `spellings` compares one thread


def time_left(bench: Bench) -> Iterator[Row]:
    bench.unless_quick()
    build = bench.program.parent
    subprocess.run(["cmake", "--build", build, "--target", "estimates"], check=True, stdout=subprocess.DEVNULL)
    boards = [("all-on", side, inputs.all_on(side)) for side in (79, 95, 135)]
    boards += [("random", side, inputs.random_grid(side)) for side in (79, 95, 128)]
    for name, side, problem in boards + ([("all-on", 123, inputs.all_on(123))] if bench.slow else []):
        command = Command([build / "bench/estimates"], bench.file("board.txt", problem.text(side)))
        seconds, least, most = map(float, command.output().split())
        measured = f"{least:.2f} to {most:.2f} times that, in {duration(seconds)}"
        yield Row(f"{name} {side}x{side}: the time said to be left, from a twentieth on", "the time that was", measured)


def against_two_sets(bench: Bench, seed: int) -> Row:
    problem = inputs.dense(64, seed)
    ours = bench.minflip("solve", "--json", "--puzzle", bench.file(f"dense-{seed}.toml", problem.toml()))

    def peer() -> Command:
        rows = ["".join(str(int(cell in move)) for cell in range(64)) for move in problem.moves]
        wiring = bench.file("dense.txt", "\n".join(["64", *rows, problem.text()]))
        return agreeing(Command([bench.baseline("two_sets")], wiring), cost_of(ours))

    return bench.race(f"dense 64 cells x 128 moves, seed {seed}", "`two_sets`", peer, ours, runs=3)


def dense_wiring(bench: Bench) -> Iterator[Row]:
    for seed in range(1, 6):
        yield against_two_sets(bench, seed)


def huge_board(bench: Bench) -> Iterator[Row]:
    def m4ri() -> Command:
        return Command([bench.compiled(ROOT / "bench/peers/m4ri_solve.cpp", "-lm4ri"), "200"])

    chase, work = (
        bench.minflip("solve", "--json", "--any", "--size", "5000", "--fill", "1"),
        "`--any` on all-on 5000x5000",
    )
    yield bench.race(work, "M4RI on 200x200", m4ri, chase, runs=3)
    yield bench.peak(work, chase)


BENCHMARKS = [quarters, spellings, two_threads, dense_wiring, huge_board, time_left]
