"""One table of options serves the command, Python and the page."""

import dataclasses
import os
import pickle
import shutil
import subprocess
import sys

import pytest
from program import PATIENCE, run

import minflip


def test_the_help_lists_the_options():
    assert "max_solutions  The most" in minflip.solve.__doc__ and "knight" in minflip.Puzzle.__doc__


def test_an_error_has_its_parts_and_advice_in_python(tmp_path):
    with pytest.raises(minflip.InputError, match="; states= sets the number of states$") as caught:
        minflip.solve("10\n12")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.advised_option, error.option, str(error)) == (2, "states", None, str(caught.value))
    assert error.cause.startswith("'2' in the row '12'")
    (tmp_path / "g").write_text("u v\na b\n")
    with pytest.raises(minflip.InputError, match='give graph_header="yes"') as caught:
        minflip.solve(fill=1, graph=tmp_path / "g")
    assert (caught.value.source, caught.value.line) == (str(tmp_path / "g"), 1)
    with pytest.raises(minflip.InputError, match="^max_solutions: .* give all=True too"):
        minflip.solve("1", max_solutions=2)


def test_values_that_are_no_cells_are_never_read_as_text():
    endless = []
    endless.append(endless)
    for board in [10**30], [10**19], [10**5000], [["01"]], endless, [{}], [1j], [object()]:
        with pytest.raises(minflip.InputError, match="column 1"):
            minflip.solve(board)
    for options in {"goal": 10}, {"locked": [10]}, {"mask": [[10], [None]]}:
        with pytest.raises(minflip.InputError, match=f"^{next(iter(options))}: "):
            minflip.solve("11", **options)
    assert minflip.generate(par=1, seed=2**64 - 1) == minflip.generate(par=1, seed=str(2**64 - 1))


def test_a_callback_may_use_the_puzzle_that_is_being_solved():
    puzzle, costs = minflip.Puzzle(), []

    def meanwhile(_):
        costs.append(puzzle.solve("11", any=True).cost)
        raise StopIteration

    assert puzzle.solve([[1] * 159] * 159, progress=meanwhile).stopped == "signal"
    assert costs == [1]


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [("max_solutions", 2**32 - 1, 2**32), ("threads", 1024, 1025), ("states", 2, 257), ("time_limit", 0.5, 0)],
)
def test_the_command_and_python_share_each_range(name, good, bad):
    command = "solve", "--board", "11", "--all", "--" + name.replace("_", "-")
    assert run(*command, str(good)).returncode == 0
    assert minflip.solve("11", all=True, **{name: good}).cost == 1
    with pytest.raises(minflip.InputError) as caught:
        minflip.solve("11", all=True, **{name: bad})
    assert str(caught.value).removeprefix(name) in run(*command, str(bad)).stderr


def test_fill_keeps_the_memory_limit():
    result = minflip.solve(fill=1, size=16384, memory_limit="2M")
    assert (result.status, result.stopped) == ("unknown", "memory")
    assert "memory limit" in str(result)


GERMAN = """
import locale, minflip
locale.setlocale(locale.LC_ALL, "de_DE.UTF-8")
assert locale.localeconv()["decimal_point"] == ","
print(minflip.solve("11", time_limit=0.5, memory_limit="1.5G").cost)
print(minflip.check('{"board": "1.0 1.0", "par": 0.1e1}')[0].verdict)
print(minflip.check("name;board;par\\na;11;1.0E+00\\n")[0].verdict)
"""


def test_numbers_are_read_alike_in_a_german_locale(tmp_path):
    if not shutil.which("localedef") or not os.path.exists("/usr/share/i18n/locales/de_DE"):
        assert "CI" not in os.environ
        pytest.skip("it needs the sources of the locales (on Debian: apt-get install locales)")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    environment = os.environ | {"LOCPATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", GERMAN], capture_output=True, text=True, env=environment, timeout=PATIENCE
    )
    assert (done.stdout, done.stderr) == ("1\nok\nok\n", "")


def test_a_generated_level_has_room_for_every_rule():
    headings = run("generate", "--par", "1", "--size", "2", "--csv").stdout.split()[0].split(",")
    assert [*headings, "places"] == [field.name.replace("_", "-") for field in dataclasses.fields(minflip.Level)]
