"""Another platform's build against this machine's. scripts/cross gives its OTHER_BUILD folder and its EMULATOR."""

import os
import random
import shlex
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from program import PATIENCE, PROGRAM, ROOT, objects, read_until, run

BUILD = Path(os.environ["OTHER_BUILD"]).resolve()
IS_WINDOWS = (BUILD / "minflip.exe").exists()
EMULATOR = shlex.split(os.environ.get("EMULATOR", ""))
OTHER = [*EMULATOR, str(BUILD / ("minflip.exe" if IS_WINDOWS else "minflip"))]
ENDLESS = ("solve", "--size", "159", "--fill", "1", "--json")
RULES = [f"--puzzle {file.stem}" for file in sorted(ROOT.glob("puzzles/*.toml"))] + [
    "--size 19",
    "--size 30",
    "--size 5 --states 6",
    "--size 9 --states 4 --reversible",
    "--size 7 --press row-and-column",
    "--size 4 --mode lit-only",
    "--size 3 --goal 1?1/?0?/1?1",
    "--size 6 --wrap --goal uniform",
]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outcome(program, *arguments, stdin=b""):
    done = subprocess.run([*program, *arguments], input=stdin, capture_output=True, timeout=2 * PATIENCE, check=False)
    return done.returncode, done.stdout, done.stderr


def same(*arguments, stdin=b""):
    ours = outcome([PROGRAM], *arguments, stdin=stdin)
    assert outcome(OTHER, *arguments, stdin=stdin) == ours
    return ours[1]


@contextmanager
def other_started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*OTHER, *arguments], bufsize=0, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("rules", RULES)
def test_the_same_levels_for_a_seed_and_the_same_answers(rules):
    pack = same("generate", *rules.split(), "--par", "2..7", "--count", "12", "--seed", str(2**63 + 5), "--json")
    levels = objects(pack)
    assert len(levels) == 12
    # Shuffled rows give boards that are far from the goal, and some with no solution.
    dice, boards = random.Random(rules), [level["board"] for level in levels]
    boards += ["/".join(dice.sample(rows := board.split("/"), len(rows))) for board in boards]
    assert len(objects(same("solve", *rules.split(), "--json", stdin="\n\n".join(boards).encode()))) == 24
    assert same("check", "--json", stdin=pack).count(b'"verdict"') == 12


@pytest.mark.parametrize(
    "arguments",
    [
        "solve --fill 1 --sizes 1..50 --json",
        "solve --fill 1 --size 61 --json",
        "solve --fill 1 --size 16 --all --json",
        "solve --fill 1 --size 14 --states 4 --json",
        "solve --board 1000/0000/0000/0100 --closest",
        "solve --fill 1 --size 14 --puzzle gale-berlekamp --closest --json",
        "analyze",
        "analyze --size 4 --states 3 --json",
        "generate --par 100..110 --size 19 --count 4 --seed 3 --unique",
    ],
)
def test_the_same_output(arguments):
    assert same(*arguments.split())


@pytest.mark.parametrize("seed", range(6))
def test_the_same_ties_on_sparse_wiring(seed):
    dice, cells = random.Random(seed), 60
    moves = [dice.sample(range(1, cells + 1), 2 + seed % 3) for _ in range(200)]
    start = [0] * cells
    for cell in (cell for move in dice.sample(moves, 9) for cell in move):
        start[cell - 1] ^= 1
    tables = "".join(f"[[move]]\nchanges = {move}\ncost = {dice.randint(1, 1 + seed // 3 * 4)}\n" for move in moves)
    Path("sparse.toml").write_text(f'cells = {cells}\nstart = "{"".join(map(str, start))}"\n{tables}')
    assert objects(same("solve", "--puzzle", "sparse.toml", "--json"))[0]["status"] == "optimal"


def test_paths_arguments_and_output_are_utf8():
    folder = Path("пазлы 灯 🎲")
    folder.mkdir()
    (folder / "правила.toml").write_text('symbols = "○●"\n[grid]\n')
    (folder / "доски.txt").write_bytes("Ключ\r\n●●\r\n●●\r\n".encode())
    solve = ("solve", "--puzzle", folder / "правила.toml")
    assert "Ключ" in same(*solve, folder / "доски.txt").decode()
    assert same(*solve, "--board", "●○/○○", "--goal", "○?/??")
    same(*solve, folder / "нет.txt")
    same(*solve, "--board", "●", "--svg", folder / "нет" / "a.svg")
    same(*solve, folder / "доски.txt", "--svg", folder / "." / "доски.txt")
    assert outcome(OTHER, *solve, "--board", "●", "--svg", folder / "图.svg", "--checkpoint", folder / "存档")[0] == 0
    assert sorted(file.name for file in folder.iterdir()) == ["доски.txt", "правила.toml", "图.svg", "存档"]


def test_a_stream_is_bytes():
    assert same("solve", "--json", stdin="Level \u1a0d\r\n11\r\n11\r\n".encode("utf-16"))  # 1A is Ctrl-Z


def test_a_checkpoint_moves_between_platforms():
    solve = ("solve", "--size", "61", "--fill", "1", "--json", "--checkpoint")
    run(*solve, "ours")
    assert outcome(OTHER, *solve, "theirs")[0] == 0
    assert Path("theirs").read_bytes() == Path("ours").read_bytes()
    assert objects(same(*solve, "ours"))[0]["cost"] == 1629


def test_ctrl_c_gives_the_best_answer_and_a_checkpoint_has_one_holder():
    with other_started(*ENDLESS, "--checkpoint", "held") as process:
        read_until(process.stderr, b"years")
        status, _, message = outcome(OTHER, *ENDLESS, "--checkpoint", "held")
        assert status == 2 and b"in use by another run" in message
        process.send_signal(signal.SIGINT)
        (last,) = objects(process.communicate(timeout=PATIENCE)[0])
        assert (process.returncode, last["status"], last["stopped"]) == (3, "feasible", "signal")
    assert os.listdir() == ["held"]


def test_a_result_comes_while_the_input_stays_open():
    with other_started("solve", "--json") as process:
        process.stdin.write(b"11/11\n")
        assert objects(read_until(process.stdout, b"\n"))[0]["cost"] == 4


def test_a_closed_pipe_ends_the_run_quietly():
    Path("many.txt").write_text("11/11\n" * 100_000)
    with other_started("solve", "many.txt") as process:
        read_until(process.stdout, b"\n")
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (3, b"")


def test_a_c_program_runs_with_the_shared_library():
    status, output, _ = outcome([*EMULATOR, BUILD / ("hint.exe" if IS_WINDOWS else "hint")], "11111/" * 4 + "11111")
    assert (status, output.split()[0]) == (0, b"15")
