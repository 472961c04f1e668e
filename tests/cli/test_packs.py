"""A designer's way from chapters to one checked pack."""

import csv
import io
import re

import pytest
from program import objects, run

CHAPTERS = [
    "",
    "--size 2",
    "--size 1x6 --goal 010011",
    "--states 3 --wrap --size 4 --reversible",
    "--symbols dark,dim,lit --size 3",
    "--puzzle coin-game",
    "--press hex --size 2 --locked 10/000/00",
    "--mask _0/00 --goal on",
    "--moves 110/011 --states 5,7,8",
    "--moves 11 --states 5",
    "--puzzle plate-lock",
    "--puzzle rules.toml --size 4",
    "--graph house.txt --mode lit-only",
    "--graph house.txt --locked 0100 --mask 000_ --states 3",
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.toml").write_text('title = "A, \\"b\\""\n[grid]\nstencil = "010/011/000"\n')
    (tmp_path / "house.txt").write_text("hall,living room\nliving room,study\nstudy,attic\n")


def through_a_spreadsheet(text):
    """What looks like a number loses its zeros, and what looks like a date becomes one."""

    def kept(field):
        if re.fullmatch(r"\d+", field):
            return f"{float(field):.6G}"
        return "2026-10-11" if re.fullmatch(r"\d\d?(/\d\d?){1,2}", field) else field

    saved = io.StringIO()
    csv.writer(saved).writerows([kept(field) for field in row] for row in csv.reader(io.StringIO(text)))
    return saved.getvalue()


@pytest.mark.parametrize("form", ["--json", "--json-array", "--csv"])
def test_chapters_are_joined_and_checked_with_no_option(form):
    made = [run("generate", form, "--par", "2", *rules.split()) for rules in CHAPTERS]
    assert [(done.returncode, done.stderr) for done in made] == [(0, "")] * len(CHAPTERS)
    pack = "".join(done.stdout for done in made)
    pack = through_a_spreadsheet(pack) if form == "--csv" else pack
    verdicts = [level["verdict"] for level in objects(run("check", "--json", stdin=pack * 2).stdout)]
    assert verdicts == ["ok"] * len(CHAPTERS) + ["duplicate"] * len(CHAPTERS)


@pytest.mark.parametrize("rules", CHAPTERS)
def test_a_chapter_is_still_checked_with_its_options(rules):
    pack = run("generate", "--json", "--par", "2", *rules.split()).stdout
    assert run("check", *rules.split(), stdin=pack).stdout == "1 level: 1 ok.\n"


def test_rules_that_no_level_can_carry_are_not_dropped_in_silence():
    done = run("generate", "--json", "--par", "2", "--graph", "house.txt", "--states", "3", "--mode", "lit-only")
    assert done.returncode == 0 and "do not carry their rules" in done.stderr


def test_new_levels_repeat_none_of_a_pack(tmp_path):
    pack = tmp_path / "pack.jsonl"
    pack.write_text("")
    for _ in range(3):  # a corner, an edge and the middle
        more = run("generate", "--json", "--size", "3", "--par", "1", "--avoid", pack)
        pack.write_text(pack.read_text() + more.stdout)
    assert [level["name"] for level in objects(pack.read_text())] == ["Level 1", "Level 2", "Level 3"]
    assert run("check", pack).stdout == "3 levels: 3 ok.\n"
    done = run("generate", "--size", "3", "--par", "1", "--avoid", pack)
    assert (done.returncode, done.stdout) == (1, "") and "no new board" in done.stderr
    assert "(par 2)" in run("generate", "--size", "3", "--par", "1..2", "--avoid", pack).stdout


@pytest.mark.parametrize("rules", ["--size 4", "--size 9", "--size 5 --states 3"])
def test_check_tells_which_levels_have_one_shortest_solution(rules):
    pack = run("generate", "--json", "--par", "2..22", "--count", "12", *rules.split()).stdout
    boards = "\n".join(level["board"] for level in objects(pack))
    answers = objects(run("solve", "--json", "--all", *rules.split(), stdin=boards).stdout)
    assert [answer["solution_count"] for answer in answers] == [len(answer["solutions"]) for answer in answers]
    found = [level["unique"] for level in objects(run("check", "--json", "--unique", stdin=pack).stdout)]
    assert found == [len(answer["solutions"]) == 1 for answer in answers]


def test_a_family_of_graphs_gets_a_result_for_each():
    done = run("solve", "--graph", "-", "--fill", "1", "--json", stdin="Bw\nB\n:An\n")
    assert [(each["name"], each.get("cost")) for each in objects(done.stdout)] == [("Bw", 1), ("B", None), (":An", 1)]
    assert done.returncode == 2 and "line 2" in done.stderr
    table = run("analyze", "--graph", "-", "--csv", stdin="Bw\nBW\n").stdout
    assert [(row["name"], row["nullity"]) for row in csv.DictReader(io.StringIO(table))] == [("Bw", "2"), ("BW", "0")]
    for command in ["solve", "--fill", "1"], ["analyze"]:
        assert "4 vertices, 3 edges" in run(*command, "--graph", "house.txt").stdout
