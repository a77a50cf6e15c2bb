"""The examples in the README and in docs/ are run, and must print what they show."""

import doctest
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.doc_examples import (
    ANY_GAME,
    OWN_GAMES,
    PAGES,
    TUTORIAL,
    blocks,
    named_files,
    write_files,
)
from tests.helpers import ROOT, run_python


def pages_with(language):
    with_files = (OWN_GAMES, ANY_GAME, TUTORIAL)  # Each of these has a test of its own.
    pages = [page for page in PAGES if blocks(page, language) and page not in with_files]
    assert pages
    # Its paybacks take the Python engine most of a minute.
    slow = {"chances.md": pytest.mark.once}
    cases = [pytest.param(page, id=page.name, marks=slow.get(page.name, ())) for page in pages]
    return pytest.mark.parametrize("page", cases)


def run_python_session(page):
    session = "\n".join(blocks(page, "pycon"))
    parsed = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(parsed).failed == 0


def run_shell_session(page):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert "'" not in command  # cmd.exe knows only double quotes
        # Dots stand for what is left out, except in a bar.
        pattern = ".*".join(map(re.escape, re.split(r"(?<=\s)\.\.\.(?=\n)", expected)))
        assert re.fullmatch(pattern, done.stdout, re.S), f"{command}\n{done.stdout}"


@pages_with("pycon")
def test_python_sessions(page, monkeypatch):
    if page.name == "dataframes.md":
        pytest.importorskip("pandas")
        pytest.importorskip("polars")
    monkeypatch.chdir(ROOT)
    run_python_session(page)


@pages_with("console")
def test_shell_sessions(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    run_shell_session(page)


def test_from_a_judge_to_an_export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    write_files(named_files(OWN_GAMES, "From a judge"), tmp_path)
    run_python_session(OWN_GAMES)
    run_shell_session(OWN_GAMES)


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for step in ("2.", "3.", "6.", "8."):
        write_files(named_files(TUTORIAL, step), tmp_path)
    run_python_session(TUTORIAL)
    run_shell_session(TUTORIAL)

    status, printed, _ = run_python(tmp_path / "game.py")
    assert status == 0
    assert re.search("^(Ann wins|Bob wins|Ann and Bob tie): ", printed, re.M)

    tests = runpy.run_path("test_doubles.py")
    tests["test_the_table_follows_the_rules"]()
    tests["test_six_of_the_36_throws_are_doubles"]()


@pytest.mark.once
def test_cribbage_from_start_to_finish(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = named_files(ANY_GAME, "Cribbage")
    assert files == {"cribbage.py": (ROOT / "data" / "examples" / "cribbage.py").read_text()}
    write_files(files, tmp_path)
    run_python_session(ANY_GAME)
    run_shell_session(ANY_GAME)


@pages_with("python")
def test_scripts(page, tmp_path):
    for script in blocks(page, "python"):
        (tmp_path / "example.py").write_text(script)
        expected = "".join(f"{line}\n" for line in re.findall(r"# prints (.*)", script))
        assert run_python(tmp_path / "example.py") == (0, expected, "")


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_links_to_headings_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8")):
            text = (page.parent / target if target else page).read_text("utf-8")
            headings = re.findall(r"^#+ (.*)", text.lower(), re.M)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in anchors, page.name
