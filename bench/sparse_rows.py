"""Sparse wiring, matchings, costs and closest boards, against the specialists of other fields and an earlier build.

The cases and the peers' driver are beside the baselines. Our times are whole processes, less one that only starts; so
they include reading the puzzle, which the peers' times do not.
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness import Bench, Command, Row, Skipped, duration, medians, ratio

PEERS = {"a-star": "Tesseract", "lp": "HiGHS", "maxsat": "RC2", "matching": "PyMatching"}
PATIENCE = 20  # seconds, for the earlier build
FOUR_STATES = {
    "name": "all-on 19x19 with 4 states",
    "puzzle": "lights-out",
    "options": {"states": 4},
    "boards": ["/".join(["1" * 19] * 19)],
    "costs": [439],
}

Case = dict[str, Any]


def cases_file(bench: Bench) -> Path:
    if bench.baselines is None:
        raise Skipped("it needs --baselines")
    path = bench.baselines.parent / "acceptance/cases/sparse.jsonl"
    if not path.exists():
        raise Skipped(f"the cases are not at {path}")
    return path


def read_cases(bench: Bench) -> list[Case]:
    return [json.loads(line) for line in cases_file(bench).read_text().splitlines()]


def solving(bench: Bench, case: Case) -> Command:
    puzzle = case["puzzle"]
    args: list[str | Path] = ["--puzzle", bench.file("puzzle.toml", puzzle) if "\n" in puzzle else puzzle]
    for key, value in case.get("options", {}).items():
        text = ",".join(value) if isinstance(value, list) else str(value)
        args += [f"--{key}"] if value is True else [f"--{key}", text]
    return bench.minflip("solve", "--json", *args, bench.file("board.txt", case["boards"][0]), exits=(0, 3))


def proves(command: Command, case: Case) -> bool:
    answer = json.loads(command.output())
    if answer["status"] == "optimal" and answer["lower_bound"] != case["costs"][0]:
        raise RuntimeError(f"{command} gives {answer['lower_bound']} for {case['name']}")
    return bool(answer["status"] == "optimal")


def net_seconds(command: Command, runs: int) -> float:
    whole, start = medians(command, Command([command.args[0], "--version"]), runs=runs)
    return whole - start


def our_seconds(bench: Bench, case: Case) -> float:
    command = solving(bench, case)
    if not proves(command, case):
        raise RuntimeError(f"{case['name']} is not proved")
    return net_seconds(command, 21)


def specialists(bench: Bench) -> Iterator[Row]:
    cases = {case["name"]: case for case in read_cases(bench)}
    assert bench.baselines is not None
    done = subprocess.run([sys.executable, bench.baselines / "peers.py", cases_file(bench)], capture_output=True)
    if done.returncode != 0:
        raise Skipped("it needs `pip install pymatching python-sat scipy stim tesseract-decoder`")
    gains = []
    for peer in map(json.loads, done.stdout.splitlines()):
        name, theirs = peer["name"], peer["seconds"]
        if peer["cost"] != cases[name]["costs"][0]:
            raise RuntimeError(f"the peer gives {peer['cost']} for {name}")
        ours = our_seconds(bench, cases[name])
        if peer["peer"] == "matching":
            yield Row(name, PEERS["matching"], f"{ratio(ours, theirs)} as long", "at most 5x", ours <= 5 * theirs)
        else:
            gains.append(theirs / ours)
            yield Row(name, PEERS[peer["peer"]], ratio(theirs, ours), "0.5x", theirs >= ours / 2)
    mean = statistics.geometric_mean(gains)
    yield Row(f"those {len(gains)} in the geometric mean", "Tesseract, HiGHS and RC2", f"{mean:.3g}x", "2x", mean >= 2)


def no_specialist(bench: Bench) -> Iterator[Row]:
    for case in [*(case for case in read_cases(bench) if "peer" not in case), FOUR_STATES]:
        ours = our_seconds(bench, case)
        if bench.before is None:
            yield Row(case["name"], "", duration(ours))
            continue
        command = solving(bench, case)
        earlier = replace(command, args=[bench.before, *command.args[1:], "--time-limit", str(PATIENCE)])
        proved = proves(earlier, case)
        theirs = net_seconds(earlier, 3) if proved else PATIENCE
        measured = ratio(theirs, ours) if proved else f"over {ratio(theirs, ours)}: it proved nothing"
        yield Row(case["name"], "`--before`", measured, "10x", theirs >= 10 * ours)


BENCHMARKS = [specialists, no_specialist]
