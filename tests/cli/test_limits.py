"""Reading, preparing and printing keep to the limits. The system counts the bytes; no test looks at a clock."""

import random
import resource

import pytest
from program import PATIENCE, objects, read_until, run, started

MEGABYTE = 1 << 20
STENCIL = '[grid]\nstencil = "010/111/010"\n'


def rows(size, symbols):
    chance = random.Random(1)
    return "".join("".join(chance.choices(symbols, k=size)) + "\n" for _ in range(size))


FILES = {
    "stencil.toml": lambda: STENCIL,
    "on": lambda: rows(900, "1"),
    "pairs": lambda: "".join(f"{2 * i + 1} {2 * i + 2}\n" for i in range(1200)),
    "path": lambda: "".join(f"{i} {i + 1}\n" for i in range(1, 10**6)),
    "moves.toml": lambda: "cells = 20\n" + "[[move]]\nchanges = [1, 2, 3]\n" * 600_000,
    "moves.txt": lambda: "1 1 0 0 1\n" * 600_000,
    "wide.toml": lambda: f"[grid]\nsize = 100\nstencil = '{'/'.join(rows(99, '01').split())}'\n",
    "holes": lambda: rows(1000, "0101010101_"),
}


def peak_of(arguments, folder):
    """The exit status, the output, the messages, and the most bytes that were in memory at once."""
    with open(folder / "out", "w+") as out, started(*arguments, stdout=out, cwd=folder) as job:
        peak = 0
        while job.poll() is None:  # a child's ru_maxrss would start from this interpreter's
            with open(f"/proc/{job.pid}/status") as status:
                peak = max([peak, *(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))])
        out.seek(0)
        return job.returncode, out.read(), job.stderr.read().decode(), peak


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check --puzzle stencil.toml on", "1 ok"),
        ("check --press hex on", "1 unknown"),
        ("generate --puzzle stencil.toml --size 600 --par 5", "(par 5)"),
        ("solve --fill 1 --graph path", "within the memory limit"),
        ("solve --fill 1 --puzzle moves.toml", "within the memory limit"),
        ("solve --fill 1 --moves moves.txt", "within the memory limit"),
        ("solve --fill 1 --puzzle wide.toml", "memory limit ended"),
        ("solve --fill 1 --puzzle gale-berlekamp --size 5000", "memory limit ended"),
        ("solve holes", "memory limit ended"),
    ],
)
def test_large_input_is_answered_or_refused_inside_the_memory(arguments, words, tmp_path):
    for name in FILES.keys() & arguments.split():
        (tmp_path / name).write_text(FILES[name]())
    status, output, messages, peak = peak_of([*arguments.split(), "--memory-limit", "64M"], tmp_path)
    assert words in output + messages and status == (0 if words in ("1 ok", "(par 5)") else 3)
    assert peak < 64 * MEGABYTE


@pytest.mark.parametrize(
    "arguments", ["--graph path", "--puzzle moves.toml", "--moves moves.txt", "--puzzle wide.toml"]
)
def test_the_least_time_limit_ends_the_reading_or_the_preparing(arguments, tmp_path):
    name = arguments.split()[1]
    (tmp_path / name).write_text(FILES[name]())
    status, output, messages, _ = peak_of(
        ["solve", "--fill", "1", *arguments.split(), "--time-limit", "1e-9"], tmp_path
    )
    assert status == 3 and "time limit" in output + messages


def test_many_boards_with_holes_of_their_own_fit_in_little_memory(tmp_path):
    chance = random.Random(1)
    boards = ("/".join("".join(chance.choices("000111_", k=7)) for _ in range(7)) for _ in range(30_000))
    (tmp_path / "pack").write_text("\n".join(boards))
    _, output, _, peak = peak_of(["check", "pack", "--memory-limit", "8M"], tmp_path)
    assert "30000 levels" in output and "unknown" not in output and peak < 8 * MEGABYTE


def test_a_time_limit_bounds_the_text_of_all_solutions(tmp_path):
    (tmp_path / "pairs").write_text("".join(FILES["pairs"]().splitlines(keepends=True)[:100]))
    done = run("solve", "--fill", "1", "--all", "--graph", tmp_path / "pairs", "--time-limit", "1")
    assert done.returncode == 3 and done.stdout.count("\nSolution ") <= 3750
    assert "left out" in done.stdout or "time limit" in done.stdout


def test_no_more_solutions_are_drawn_once_the_reader_has_gone(tmp_path):
    (tmp_path / "pairs").write_text(FILES["pairs"]())

    def shorten():  # all of them would take several times as much work
        resource.setrlimit(resource.RLIMIT_CPU, (4, 4))

    with started("solve", "--fill", "1", "--all", "--graph", tmp_path / "pairs", preexec_fn=shorten) as job:
        read_until(job.stdout, b"Solution 1")
        job.stdout.close()
        assert job.wait(PATIENCE) == 3


@pytest.mark.parametrize("states", ["2", "6"])
def test_many_moves_on_few_cells_need_memory_in_step(states, tmp_path):
    chance = random.Random(1)
    moves = "".join("".join(chance.choices("0001", k=20)) + "\n" for _ in range(40_000))
    (tmp_path / "moves.txt").write_text(moves)
    arguments = ["--moves", tmp_path / "moves.txt", "--states", states, "--memory-limit", "64M"]  # its square is 200M
    (answer,) = objects(run("solve", "--fill", "1", "--any", "--json", *arguments).stdout)
    assert answer["status"] == "feasible"
