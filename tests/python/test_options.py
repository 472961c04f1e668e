"""One table of options serves the command, Python and the page."""

import dataclasses
import os
import re
import shutil
import subprocess
import sys

import pytest
from program import PATIENCE, ROOT, run

import minflip
from minflip import _native, _options


def in_group(*groups):
    return {name.replace("-", "_") for group, name, _, _ in _native.option_table if group in groups}


def test_the_types_of_python_and_of_the_page_name_every_option():
    assert set(_options.RuleOptions.__annotations__) == in_group("rules", "graph")
    assert in_group("answer", "limits") <= set(_options.SearchOptions.__annotations__)
    keys = re.search(r"ruleKeys = \[(.*?)\]", (ROOT / "web/src/address.ts").read_text(), re.S)[1]
    paths = {name for _, name, kind, _ in _native.option_table if kind == "path"}
    assert set(re.findall(r"\w+", keys)) == in_group("rules") - paths | {"puzzle", "rules"}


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
    assert headings == [field.name for field in dataclasses.fields(minflip.Level)]
    assert set(headings) > in_group("rules") - {"graph"}
