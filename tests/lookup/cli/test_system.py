"""Where the commands meet the system: pipes, folders, patterns, open files and no compiler."""

import os
import subprocess
import sys
import threading

import pytest

import tablegen
from lookup import TableError, dice, poker
from tests.helpers import EXAMPLES, FIVE_BIDS, FOUR_DEALS, FOUR_DEALS_RESULT

HANDRANK = [sys.executable, "-m", "lookup"]
windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows does this")


@pytest.mark.parametrize(
    "arguments",
    [
        ["lookup", "poker"],
        ["lookup", "poker", "--explain", "--json"],
        ["lookup", "poker", "--csv"],
        ["tablegen", "export", "holdem", "--language", "c"],
    ],
    ids=" ".join,
)
def test_a_closed_pipe_is_quiet(arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", *arguments], **pipes) as child:
        child.stdout.close()
        child.stdin.write(FOUR_DEALS[0].encode())
        child.stdin.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


def test_json_lines_stream_as_deals_arrive():
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([*HANDRANK, "poker", "--explain", "--json"], bufsize=0, **pipes) as child:
        child.stdin.write(FOUR_DEALS[0].encode() + b"\n")
        assert b"kings against twos" in child.stdout.readline()


def test_a_folder_is_called_one(handrank, generate, tmp_path):
    rules = tmp_path / "rules.toml"
    table = tmp_path / "421.tbl"
    rules.mkdir()
    table.mkdir()
    for run in (
        handrank("equity", f"@{tmp_path}", "AA"),
        handrank("range", "AA", "--svg", tmp_path),
        generate("build", rules),
        generate("build", "421", "--out", tmp_path),
    ):
        assert run.status == 1, run.err
        assert "Is a directory" in run.err, run.err
    for call, path in ((poker.tally, tmp_path), (tablegen.build, rules)):
        with pytest.raises(IsADirectoryError):
            call(path)
    with pytest.raises(TableError, match="Is a directory"):
        dice.game(table)


def test_a_pattern_that_matches_nothing(handrank, tmp_path):
    assert "dea*.txt: No such file" in handrank("poker", tmp_path / "dea*.txt").err


@windows_only
def test_patterns_are_expanded(handrank, generate, tmp_path):
    folder = tmp_path / "[a]"
    folder.mkdir()
    for number in (0, 1):
        (folder / f"deals{number}.txt").write_text("\n".join(FOUR_DEALS[number::2]))
        (folder / f"rolls{number}.txt").write_text(["221", "421"][number])
    (folder / "bids.txt").write_text("\n".join(FIVE_BIDS))
    assert handrank("poker", folder / "dea*.txt") == (0, FOUR_DEALS_RESULT + "\n", "")
    assert handrank("dice", "--file", folder / "rolls?.txt").out == "421\n221\n"
    assert handrank("camel", folder / "b*", "--part", 1).out == "6440\n"
    assert "expected one file" in handrank("camel", folder / "*.txt").err
    assert generate("build", EXAMPLES / "*-421.toml", "--out", folder).status == 0
    assert len(list(folder.glob("*.tbl"))) == 2


def test_a_table_is_replaced_once_its_reader_is_done(tmp_path):
    path = tmp_path / "421.tbl"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        closing = threading.Timer(0.5, reader.close)

        def close_soon(done):
            if closing.ident is None:
                closing.start()

        tablegen.build("421", out=tmp_path, progress=close_soon)
        closing.join()
    assert dice.game(path).evaluate(421) == 56


@windows_only
def test_a_table_that_stays_open_is_kept(generate, tmp_path):
    path = tmp_path / "421.tbl"
    path.write_bytes(b"old")
    with path.open("rb"):
        status, _, err = generate("build", "421", "--out", tmp_path)
    assert status == 1
    assert f"{path}: another program has it open" in err
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


# Work that lasts until the note has had its chance, however fast or busy the machine is.
LONG_EQUITY = """
import sys, time
from lookup import _cli, poker
from lookup._cli import console

def equity(*arguments, real=poker.equity, **named):
    start = time.process_time()
    while time.process_time() < start + float(sys.argv[1]):
        pass
    return real(*arguments, **named)

poker.game("holdem").equity = equity
console.LONG_WORK = float(sys.argv[2])
_cli.main(["equity", "AhKh", "QsQd", "--board", "Qh 7h 2c 3s"])
"""


@pytest.mark.parametrize(
    ("asked", "work", "long", "notes"), [("", 1, 0.1, 1), ("python", 1, 0.1, 0), ("", 0, 60, 0)]
)
def test_long_work_on_the_python_engine(installation, monkeypatch, asked, work, long, notes):
    for built in (installation.root / "lookup" / "_engine").glob("_native.*"):
        built.unlink()
    monkeypatch.setenv("HANDRANK_ENGINE", asked)
    status, out, err = installation.python("-S", "-c", LONG_EQUITY, work, long)
    assert status == 0
    assert "15.91%" in out
    assert err.count("\n") == err.count("C compiler") == notes


def with_a_full_disk(*arguments, **options):
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [sys.executable, "-B", *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


@pytest.mark.parametrize("flags", [[], ["-u"]])
@pytest.mark.parametrize(
    "command",
    ["tablegen export 421 --language c", "lookup range AA", "lookup dice 421 --json", "lookup -h"],
)
def test_a_short_write_is_an_error(flags, command, tmp_path):
    with open(tmp_path / "out", "w") as out:
        done = with_a_full_disk(*flags, "-m", *command.split(), stdout=out)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "error" in done.stderr


def test_a_failed_picture_leaves_the_earlier_one(tmp_path):
    path = tmp_path / "range.svg"
    path.write_text("earlier")
    done = with_a_full_disk("-m", "lookup", "range", "AA", "--svg", path)
    assert done.returncode == 1
    assert str(path) in done.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
