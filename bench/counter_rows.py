"""Counters against HiGHS, and rings with unequal numbers of states."""

import json
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from harness import Bench, Command, Row, Skipped, duration, medians, ratio

MEMORY = ["--memory-limit", "1G"]
RING_SECONDS = 30


def cases(bench: Bench, kind: str) -> list[dict[str, Any]]:
    if bench.baselines is None:
        raise Skipped("it needs --baselines")
    path = bench.baselines.parent / "acceptance/cases/counters.jsonl"
    if not path.exists():
        raise Skipped(f"the cases are not at {path}")
    return [case for case in map(json.loads, path.read_text().splitlines()) if "peer" in case and case["kind"] == kind]


def highs(bench: Bench, case: dict[str, Any], optimum: int) -> float:
    """Its seconds, which are only a lower bound if it gave up."""
    assert bench.baselines is not None
    bench.unless_quick()
    if Command([sys.executable, "-c", "import importlib.util as u; print(u.find_spec('scipy'))"]).output() == "None\n":
        raise Skipped("it needs SciPy")
    peer = Command([sys.executable, bench.baselines / "milp.py", bench.file("case.jsonl", json.dumps(case))])
    answer = json.loads(peer.output().splitlines()[-1])
    if answer["cost"] not in (optimum, None):
        raise RuntimeError(f"HiGHS disagrees with minflip on {case['name']}")
    return float(answer["seconds"])


def less_starting(bench: Bench, command: Command, runs: int) -> float:
    whole, starting = medians(command, Command([bench.program, "--version"]), runs=runs)
    bench.compare_with_earlier(command, whole)
    return whole - starting


def contest_machines(bench: Bench) -> Iterator[Row]:
    for case in cases(bench, "command"):
        judge = Command([bench.program, *case["args"]], stdin=bench.file("machines.txt", case["stdin"]))
        if judge.output() != case["stdout"]:
            raise RuntimeError(f"a wrong sum for {case['name']}")
        ours = less_starting(bench, judge, runs=101)
        yield Row(case["name"], "HiGHS", ratio(highs(bench, case, int(case["stdout"])), ours))


def dense_counters(bench: Bench) -> Iterator[Row]:
    bench.if_slow()
    ratios = []
    for case in cases(bench, "solve"):
        rules = bench.file("dense.toml", case["puzzle"])
        solve = bench.minflip("solve", "--json", "--puzzle", rules, "--board", case["boards"][0], *MEMORY)
        answer = json.loads(solve.output())
        if answer["status"] != "optimal":
            raise RuntimeError(f"{case['name']} is not proved")
        theirs, ours = highs(bench, case, answer["cost"]), less_starting(bench, solve, runs=31)
        ratios.append(theirs / ours)
        yield Row(case["name"], "HiGHS", ratio(theirs, ours))
    yield Row(f"those {len(ratios)}, in the geometric mean", "HiGHS", f"{statistics.geometric_mean(ratios):,.0f}x")


def dense_options(cells: int, moves: int, most: int) -> list[str]:
    """Each move adds 1 to about half of the counters, and is pressed up to `most` times on the way to the goal."""
    dice = random.Random(1)
    steps = [[dice.randint(0, 1) for _ in range(cells)] for _ in range(moves)]
    presses = [dice.randint(0, most) for _ in steps]
    goal = [sum(count * row[cell] for count, row in zip(presses, steps, strict=True)) for cell in range(cells)]
    rows = "/".join(" ".join(map(str, row)) for row in steps)
    return ["--ends", "none", "--moves", rows, "--board", " ".join("0" * cells), "--goal", " ".join(map(str, goal))]


def growing_values(bench: Bench) -> Iterator[Row]:
    for most in 40, 10**6, 10**10:
        solve = bench.minflip("solve", *dense_options(30, 40, most), *MEMORY, exits=(0,))
        yield Row(f"30 counters, and 40 moves of up to {most:,} presses", "", duration(bench.medians(solve)[0]))


def ring_options(rings: int, seed: int) -> list[str]:
    """Rings of 5 to 9 states, and as many moves, each of which turns every ring by a random step."""
    dice = random.Random(seed)
    states = [5 + ring % 5 for ring in range(rings)]
    steps = [[dice.randrange(count) for count in states] for _ in states]
    presses = [dice.randrange(2520) for _ in steps]
    board = [sum(n * row[ring] for n, row in zip(presses, steps, strict=True)) % k for ring, k in enumerate(states)]
    rows = "/".join(" ".join(map(str, row)) for row in steps)
    return ["--states", ",".join(map(str, states)), "--moves", rows, "--board", " ".join(map(str, board))]


def unequal_rings(bench: Bench) -> Iterator[Row]:
    solve = bench.minflip("solve", *ring_options(20, 1), *MEMORY, exits=(0,))
    yield Row("20 rings of 5 to 9", "", duration(bench.medians(solve, runs=3)[0]))
    bench.if_slow()
    for rings, seed, ways in (30, 1, []), (30, 2, []), (30, 3, []), (30, 1, ["--reversible"]), (40, 1, []):
        limit = ["--time-limit", str(RING_SECONDS)]
        solve = bench.minflip("solve", "--json", *ring_options(rings, seed), *ways, *MEMORY, *limit)
        seconds, output = replace(solve, exits=(0, 3)).run(subprocess.PIPE)
        answer = json.loads(output)
        work = f"{rings} rings of 5 to 9{', both ways' if ways else ''}, seed {seed}"
        yield Row(work, "", f"{answer['cost']} presses and a bound of {answer['lower_bound']} in {duration(seconds)}")


BENCHMARKS = [contest_machines, dense_counters, growing_values, unequal_rings]
