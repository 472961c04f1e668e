"""No run destroys a file, or loses an answer that it has."""

import os
import resource
import signal
import stat
import time

import pytest
from program import PATIENCE, objects, run, started

SHORT = ("solve", "--json", "--size", "19", "--fill", "1")
ENDLESS = ("solve", "--json", "--size", "159", "--fill", "1")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("room", [0, 60])  # for nothing, and for a checkpoint with no answer
def test_a_checkpoint_that_cannot_be_written_costs_no_answer(room):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with started(*SHORT, "--checkpoint", "c", preexec_fn=fill_the_disk) as job:
        output, messages = job.communicate(timeout=PATIENCE)
    assert (job.returncode, objects(output)[0]["cost"], messages.count(b"cannot write the checkpoint")) == (0, 141, 1)
    assert os.listdir() == (["c"] if room else [])
    assert objects(run(*SHORT, "--checkpoint", "c").stdout)[0]["cost"] == 141


@pytest.mark.parametrize(("stream", "mode"), [("stdin", "r"), ("stdout", "a")])
def test_a_picture_does_not_overwrite_a_stream(stream, mode, tmp_path):
    (tmp_path / "b").write_text("11/10\n")
    with open("b", mode) as file, started("solve", "--svg", "b", **{stream: file}) as job:
        assert b"would overwrite" in job.communicate(timeout=PATIENCE)[1]
    assert (job.returncode, (tmp_path / "b").read_text()) == (2, "11/10\n")


@pytest.mark.parametrize("picture", ["n", "./n", "link"])
def test_a_picture_does_not_overwrite_a_new_checkpoint(picture, tmp_path):
    os.symlink("n", "link")
    done = run(*SHORT, "--svg", picture, "--checkpoint", "n")
    assert done.returncode == 2 and "would overwrite the checkpoint" in done.stderr
    assert not os.path.exists("n") or (tmp_path / "n").read_bytes().startswith(b"minflip checkpoint")


def test_a_save_touches_no_other_file(tmp_path):
    (tmp_path / "c.part").write_text("11/10\n")
    assert run("solve", "--checkpoint", "c", "c.part").returncode == 0
    assert (sorted(os.listdir()), (tmp_path / "c.part").read_text()) == (["c", "c.part"], "11/10\n")


def test_a_save_keeps_a_link_and_the_mode():
    os.mkdir("scratch")
    os.symlink("scratch/real", "c")
    assert run(*SHORT, "--checkpoint", "c", "--any").returncode == 0
    os.chmod("scratch/real", 0o640)
    size = os.path.getsize("c")
    assert run(*SHORT, "--checkpoint", "c").returncode == 0
    assert os.path.islink("c") and stat.S_IMODE(os.stat("c").st_mode) == 0o640 and os.path.getsize("c") > size


def test_a_second_run_is_refused_for_as_long_as_the_first_lives():
    with started(*ENDLESS, "--checkpoint", "c") as first:
        files, deadline = set(), time.monotonic() + PATIENCE
        while len(files) < 2:  # so that the lock has passed from one file to the next
            assert time.monotonic() < deadline
            files |= {os.stat("c").st_ino} if os.path.exists("c") else set()
            time.sleep(0.01)
        second = run(*ENDLESS, "--checkpoint", "c", "--any")
        assert (second.returncode, "in use by another run" in second.stderr) == (2, True)
        first.send_signal(signal.SIGKILL)
        first.wait(PATIENCE)
    assert run(*ENDLESS, "--checkpoint", "c", "--any").returncode == 0


@pytest.mark.parametrize(
    ("question", "key"),
    [(SHORT, "cost"), ((*SHORT, "--all"), "cost"), ((*SHORT[:4], "--board", "1" + "0" * 360, "--closest"), "misses")],
)
def test_a_stopped_run_keeps_the_better_answer_of_the_file(question, key):
    (best,) = objects(run(*question, "--checkpoint", "c").stdout)
    for _ in range(2):  # the second finds what the first has left
        (answer,) = objects(run(*question, "--checkpoint", "c", "--time-limit", "1e-9").stdout)
        assert (answer["stopped"], answer[key]) == ("time", best[key])
