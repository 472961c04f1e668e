"""Runs the examples of README.md and docs/, page by page, in order, in a scratch folder.

console   each `$ command` runs in bash; standard output and standard error together must be as shown
python    runs, with the names of the page's earlier blocks; with >>> it is a doctest, as is pycon
cpp       a whole program is built and run; if it has a title, later commands can run it as ./NAME
c, csharp the same on the shared library, with a title; C# is built as NAME.exe
js, html  are run by web/tests/install.spec.ts
sh        cannot be run here, so its syntax, and the minflip options and scripts that it names, are checked
toml      must parse, as must json
A block with title="NAME" is first saved as that file.
"""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from blocks import FENCE, blocks, commands, matches
from program import PATIENCE, PROGRAM, ROOT, run

PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if page.exists()]
RELEASED = sorted(ROOT.glob("tests/released/*/manual/*.md"))  # their programs must run unchanged
BUILD = Path(PROGRAM).parent


def shell(script, *options):
    done = subprocess.run(
        ["bash", *options, "-c", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    return done.returncode, done.stdout


def run_console(block, names):
    status = 0
    for command, shown in commands(block):
        status, output = shell(f"(exit {status}); {command}")  # so that `echo $?` tells of the command before
        assert matches(shown, output), f"$ {command}\nshows:\n{shown}\nbut prints:\n{output}"
        assert status in (0, 1, 2, 3), f"$ {command}\nexits with {status}"


def run_python(block, names):
    if not block.text.startswith(">>>"):
        exec(compile(block.text, "<example>", "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(block.text, names, "example", "the page", block.line)
    report = []
    outcome = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=report.append, clear_globs=False
    )
    names.update(test.globs)
    assert outcome.attempted and not outcome.failed, "".join(report)


def run_cpp(block, names):
    if "int main(" not in block.text:
        return
    source = Path(block.title or "example.cpp")
    source.write_text(block.text)
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    flags = ["-std=c++20", "-Wall", "-Werror", "-pthread", f"-I{ROOT / 'include'}"]
    subprocess.run([*compiler, *flags, source, BUILD / "libminflip.a", "-o", source.stem], check=True)
    if not block.title:
        subprocess.run([f"./{source.stem}"], check=True, timeout=PATIENCE)


def run_c(block, names):
    flags = ["-std=c99", "-pedantic-errors", "-Wall", "-Werror", f"-I{ROOT / 'include'}", f"-L{BUILD}"]
    subprocess.run(["cc", *flags, block.title, "-lminflip", "-o", Path(block.title).stem], check=True)


def run_csharp(block, names):
    if not shutil.which("mcs") and not os.environ.get("CI"):
        pytest.skip("the rest of the page needs Mono")
    subprocess.run(["mcs", "-warnaserror", block.title], check=True)


def check_sh(block, names):
    assert shell(block.text, "-n") == (0, "")
    code = re.sub(r"(?m)(^|\s)#.*", "", block.text).replace("\\\n", " ")
    for script in re.findall(r"(?<![\w/])(?:scripts|bench|\.ci)/[\w-]+(?:\.py)?", code):
        assert (ROOT / script).exists(), f"there is no {script}"
    for command, rest in re.findall(r"(?m)(?:minflip|minflip-mpi|scripts/run) +([a-z]+)( +--[^|;&\n]*)", code):
        options = set(re.findall(r"--[a-z-]+", run(command, "--help").stdout))
        assert set(re.findall(r"(?<= )--[a-z-]+", rest)) <= options, f"{command} lacks an option among{rest}"


def check_json(block, names):
    rest = block.text.strip()
    while rest:
        rest = rest[json.JSONDecoder().raw_decode(rest)[1] :].lstrip()


CHECKS = {
    "console": run_console,
    "python": run_python,
    "pycon": run_python,
    "cpp": run_cpp,
    "c": run_c,
    "csharp": run_csharp,
    "sh": check_sh,
    "toml": lambda block, names: tomllib.loads(block.text),
    "json": check_json,
}
NOT_CODE = {"text", "csv", "xml", "cmake", "html", "js", "mermaid"}


@pytest.mark.parametrize("page", PAGES + RELEASED, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{BUILD}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(BUILD), prepend=os.pathsep)
    # For the commands that a reader types in the checkout.
    for name, target in ("build", BUILD), ("puzzles", ROOT / "puzzles"), ("docs", ROOT / "docs"):
        Path(name).symlink_to(target)
    Path("scripts").mkdir()
    Path("scripts/run").symlink_to(PROGRAM)

    names = {}
    for block in blocks(page.read_text()):
        try:
            assert block.language in CHECKS.keys() | NOT_CODE, f"no test knows the language {block.language!r}"
            if block.title:
                Path(block.title).write_text(block.text)
            if block.language in CHECKS:
                CHECKS[block.language](block, names)
        except Exception as error:
            error.add_note(f"in the block at {page.name}, line {block.line}")
            raise


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?![a-z]+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), f"there is no {path}"
        assert not anchor or target.suffix != ".md" or anchor in anchors(target), f"{target.name} has no #{anchor}"


def test_the_docstring_of_the_module():
    import minflip

    outcome = doctest.testmod(minflip)
    assert outcome.attempted and not outcome.failed


def test_other_output_does_not_match():
    assert matches("a\n...\nd ... f\n", "a\nb\nc\nd e f \n")
    assert not any(matches("a\n...\nd\n", output) for output in ("a\n", "x\na\nd\n", "a\nd\ne\n", "a\nxd\n"))
