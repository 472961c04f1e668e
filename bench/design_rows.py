"""The designer's commands: distributions against a plain search, and check against solve."""

import json
from collections.abc import Iterator

from harness import ROOT, Bench, Command, Row, agreeing, duration, ratio

LEVELS = 100_000
SYMMETRIC_LEVELS = 200
SYMMETRIC = [
    ("5x5, par 12", "mirror", "--par 12"),
    ("7x7, par 24", "turn", "--size 7 --par 24"),
    ("9x9, par 17", "both", "--size 9 --par 17"),
    ("9x9, par 30", "mirror", "--size 9 --par 30"),
    ("19x19, par 100", "mirror", "--size 19 --par 100"),
    ("Lights Out 2000, par 10", "mirror", "--puzzle lights-out-2000 --par 10"),
    ("lit-only 6x6, par 8", "mirror", "--size 6 --mode lit-only --par 8"),
    ("a hexagon of side 4, par 12", "turn", "--puzzle hexagon --size 4 --par 12"),
    ("Alien Tiles, par 20", "mirror", "--puzzle alien-tiles --par 20"),
]


def distributions(bench: Bench) -> Iterator[Row]:
    toy = bench.minflip("analyze", "--json")
    cube = bench.minflip("analyze", "--json", "--puzzle", "lights-out-cube")

    def search() -> Command:
        peer = Command([bench.compiled(ROOT / "bench/peers/plain_bfs.cpp")])
        return agreeing(peer, json.loads(toy.output())["distribution"], str.split)

    yield bench.race("distribution of 5x5", "plain search of its 2^23 boards", search, toy)
    yield Row("distribution of the Cube", "", duration(bench.medians(cube, runs=3)[0]))
    yield bench.peak("distribution of the Cube", cube)


def worst_cases(bench: Bench) -> Iterator[Row]:
    for side, worst in (9, 37), (16, 124):
        command = bench.minflip("analyze", "--json", "--size", str(side), exits=(0, 3))
        if json.loads(command.output()).get("worst_case") != worst:
            raise RuntimeError(f"the worst case of {side}x{side} is not proved to be {worst}")
        (seconds,) = bench.medians(command)
        yield Row(f"worst case of {side}x{side}: {worst}", "", duration(seconds))


def checking(bench: Bench) -> Iterator[Row]:
    generate = ("generate", "--par", "5..13", "--count", str(LEVELS))
    lines = bench.minflip(*generate, "--json").output()
    boards = "".join(json.loads(line)["board"].replace("/", "\n") + "\n\n" for line in lines.splitlines())
    packs = {
        "plain boards": bench.file("levels.txt", boards),
        "JSON Lines": bench.file("levels.jsonl", lines),
        "CSV": bench.file("levels.csv", bench.minflip(*generate, "--csv").output()),
    }
    solve = bench.minflip("solve", "--json", packs["plain boards"])
    for form, pack in packs.items():
        check = bench.minflip("check", "--json", pack, exits=(0,))
        if check.output().count('"verdict":"ok"') != LEVELS:
            raise RuntimeError(f"check did not pass every level of {pack.name}")
        ours, theirs = bench.medians(check, solve, runs=15)
        work = f"`check` of {LEVELS:,} levels, {form}"
        yield Row(work, "`solve` of the same boards", f"{ratio(ours, theirs)} as long")


def symmetric_levels(bench: Bench) -> Iterator[Row]:
    for name, symmetry, options in SYMMETRIC:
        generate = ("generate", "--json", "--count", str(SYMMETRIC_LEVELS), *options.split())
        symmetric = bench.minflip(*generate, "--symmetry", symmetry, exits=(0,))
        ours, theirs = bench.medians(symmetric, bench.minflip(*generate, exits=(0,)), runs=21)
        work = f"{SYMMETRIC_LEVELS} levels of {name}, `--symmetry {symmetry}`"
        yield Row(work, "as many plain ones", f"{ratio(ours, theirs)} as long")


BENCHMARKS = [distributions, worst_cases, checking, symmetric_levels]
