"""What the first release stored still opens whole. See tests/released/README.md."""

import json
import shutil
from pathlib import Path

import pytest
from program import ROOT, objects, run

RELEASED = ROOT / "tests/released"
EXPECTED = json.loads((RELEASED / "expected.json").read_text())


def each(kind):
    return pytest.mark.parametrize("case", EXPECTED[kind], ids=lambda case: case.get("file", case.get("arguments")))


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))


def solved(*arguments):
    (answer,) = objects(run("solve", "--json", *arguments).stdout)
    return answer


@each("puzzles")
def test_a_puzzle_file_has_the_same_answer(case):
    answer = solved(*case["arguments"].split())
    assert (answer["status"], answer.get("cost")) == (case["status"], case["cost"])


@each("packs")
def test_a_pack_has_every_level_with_its_name_and_par(case):
    levels = objects(run("check", "--json", case["file"], *case["rules"].split()).stdout)
    found = [(level["name"], level["verdict"], level["par"]) for level in levels]
    assert found == [(f"Level {number}", "ok", number + 1) for number in range(1, 5)]


@each("checkpoints")
def test_a_checkpoint_keeps_its_answer_and_resumes(case):
    arguments = [*case["arguments"].split(), "--checkpoint", case["file"]]
    if not {"--all", "--closest"} & set(arguments):
        assert solved(*arguments, "--time-limit", "1e-9")["cost"] == case["cost"]
    answer = solved(*arguments)
    assert (answer["status"], answer["cost"]) == ("optimal", case["cost"])


@each("checkpoints")
def test_a_finished_search_is_not_done_again(case):
    """A stage that is planned in any other way is written anew, as those of quarters are. Its `plan` must say so."""
    solved(*case["arguments"].split(), "--checkpoint", case["file"])
    kept = case["finished"] and "quarters" not in case["arguments"]
    assert (Path(case["file"]).read_bytes() == (RELEASED / case["file"]).read_bytes()) == kept
