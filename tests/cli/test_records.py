"""records/all-on.csv, and the script that makes it."""

import csv
import shlex
import subprocess
import sys

from program import PATIENCE, PROGRAM, ROOT, objects, run

TABLE = ROOT / "records/all-on.csv"


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def chased(first_row):
    """The number of presses, and the lights that stay on in the last row. It shares no code with minflip."""
    full = (1 << len(first_row)) - 1
    above, row, presses = 0, int(first_row, 2), 0
    for _ in first_row:
        presses += row.bit_count()
        above, row = row, (full ^ above ^ row ^ row << 1 ^ row >> 1) & full
    return presses, row


def remake(folder, *options):
    places = ["--table", folder / "table.csv", "--work", folder / "work", "--minflip", shlex.quote(PROGRAM)]
    command = [sys.executable, ROOT / "scripts/all-on-table", *places, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)


def test_every_row_turns_all_the_lights_off():
    assert TABLE.read_text().startswith("size,cost,lower_bound,first_row\n")
    rows = rows_of(TABLE)
    assert [(int(row["size"]), len(row["first_row"])) for row in rows] == [(size, size) for size in range(1, 160)]
    for row in rows:
        assert chased(row["first_row"]) == (int(row["cost"]), 0), row["size"]
    assert [row["size"] for row in rows if row["lower_bound"] != row["cost"]] == ["159"]
    assert 159**2 / 5 <= int(rows[-1]["lower_bound"]) < int(rows[-1]["cost"])


def test_the_quick_rows_are_proved_again():
    costs = {int(row["size"]): int(row["cost"]) for row in rows_of(TABLE)}
    for low, high in (1, 122), (124, 130), (132, 158):
        answers = objects(run("solve", "--json", "--fill", "1", "--sizes", f"{low}..{high}").stdout)
        assert [(each["status"], each["cost"]) for each in answers] == [
            ("optimal", costs[size]) for size in range(low, high + 1)
        ]


def test_the_script_goes_on_where_it_was_stopped(tmp_path):
    table, known = tmp_path / "table.csv", rows_of(TABLE)
    assert remake(tmp_path, "--sizes", "78..79", "--time-limit", "0.15", "--threads", "1").returncode == 0
    stopped = rows_of(table)[1]
    assert chased(stopped["first_row"]) == (int(stopped["cost"]), 0) and int(stopped["lower_bound"]) <= 2629
    assert remake(tmp_path, "--sizes", "79..80").returncode == 0
    assert rows_of(table) == known[77:80]
    (tmp_path / "work/79.checkpoint").unlink()
    remake(tmp_path, "--sizes", "79", "--time-limit", "0.15")
    assert (rows_of(table)[1]["cost"], rows_of(table)[1]["lower_bound"]) == ("2629", "2629")


def test_the_script_leaves_another_file_alone(tmp_path):
    (tmp_path / "table.csv").write_text("name,par\nfirst,3\n")
    done = remake(tmp_path, "--sizes", "1..2")
    assert done.returncode == 1 and "not such a table" in done.stderr
    assert (tmp_path / "table.csv").read_text() == "name,par\nfirst,3\n"
