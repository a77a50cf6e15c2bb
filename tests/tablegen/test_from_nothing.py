"""Regenerating the shipped tables, checking `preflop`, and following the advice of errors."""

import os
import re
import shlex
import shutil
import struct
import zlib
from pathlib import Path

import pytest

import tablegen
from lookup import ENGINE, TableError, dice, poker
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped, shipped_folder
from tablegen._builders import preflop
from tablegen._recipes import SHIPPED
from tests.helpers import run_python

native = pytest.mark.skipif(
    ENGINE != "native", reason="the Python engine takes seconds for each matchup"
)


def advice_in(error):
    return shlex.split(re.search("run `tablegen (.*?)`", str(error))[1])


def test_a_plain_build_makes_preflop_only_where_it_is_lacking(tmp_path, monkeypatch):
    """The real counting is left to CI's build of a package that has no tables."""
    for name, recipe in SHIPPED.items():
        data = Path(shipped_folder(), f"{name}.tbl").read_bytes()
        monkeypatch.setitem(SHIPPED, name, recipe._replace(build=lambda report, data=data: data))
    names = [path.stem for path in tablegen.build(out=tmp_path)]
    assert len(names) == 22
    assert names.index("holdem") < names.index("preflop") < names.index("starting-hands")
    assert {*names} - {path.stem for path in tablegen.build(out=tmp_path)} == {"preflop"}
    (tmp_path / "preflop.tbl").write_bytes(b"")
    assert len(tablegen.build(out=tmp_path)) == 22


@pytest.mark.once
def test_preflop_needs_no_compiler(installation):
    """The shipped table was counted by the native engine, which deals the boards another way."""
    shipped = (installation.data / "preflop.tbl").read_bytes()
    (installation.data / "preflop.tbl").unlink()
    without = {"cwd": installation.root, "env": os.environ | {"HANDRANK_ENGINE": "python"}}
    assert run_python("-m", "tablegen", "build", "preflop", **without).status == 0
    assert (installation.data / "preflop.tbl").read_bytes() == shipped


def with_more_wins(folder, slots):
    table = Table.read(str(Path(shipped_folder(), "preflop.tbl")), "")
    data = bytearray(table.data[:-4])
    start = data.index(table.section("wins", 4).tobytes())
    for slot in slots(table.section("wins", 4)):
        data[start + 4 * slot] ^= 1
    (folder / "preflop.tbl").write_bytes(data + struct.pack("<I", zlib.crc32(data)))


@pytest.mark.once
def test_a_sample_of_preflop_is_counted_afresh(generate, tmp_path):
    shutil.copy(Path(shipped_folder(), "preflop.tbl"), tmp_path)
    assert "ok (counted a sample of" in generate("check", "--folder", tmp_path).out
    with_more_wins(tmp_path, lambda wins: range(len(wins)))
    (problem,) = tablegen.check(folder=tmp_path).problems
    assert problem.kind == "damaged"
    assert " against " in problem.hand


@native
@pytest.mark.once
def test_all_of_preflop_is_counted_when_it_is_named(generate, tmp_path, monkeypatch):
    some = dict(list(preflop.matchups().items())[:300])  # all of them take a quarter of a minute
    monkeypatch.setattr(preflop, "matchups", lambda: some)
    assert "ok (counted all its matchups" in generate("check", "preflop").out
    slot = open_shipped("preflop").perfect_hash().slot(max(some))
    with_more_wins(tmp_path, lambda wins: [slot])
    assert tablegen.check(folder=tmp_path).ok
    (problem,) = tablegen.check("preflop", folder=tmp_path).problems
    assert problem.kind == "damaged"


@pytest.mark.skipif(os.name == "nt", reason="the advice is split as a POSIX shell would")
@pytest.mark.parametrize("folder", ["plain", "with space", "it's $HOME"])
def test_advice_repairs_a_table_in_any_folder(folder, generate, tmp_path):
    rules = tmp_path / "my rules.toml"
    rules.write_text('game = "421"\nname = "mine"\n')
    code = tmp_path / "own.py"
    code.write_text(
        "import tablegen\nRULES = tablegen.DiceRules('own', lambda roll: ('any', roll))\n"
    )
    what = ("421", "three-card", rules, code)
    where = tmp_path / folder
    paths = tablegen.build(*what, out=where)
    whole = [path.read_bytes() for path in paths]

    def from_check():
        yield from tablegen.check(*what, folder=where).problems

    def on_opening():
        yield from tablegen.check(*what[2:], folder=where).problems
        for game, path in zip((dice.game, poker.game), paths, strict=False):
            with pytest.raises(TableError) as caught:
                game(path)
            yield caught.value

    def from_the_command():
        yield generate("check", *what, "--folder", where).err

    for advice in (from_check, on_opening, from_the_command):
        for path in paths:
            path.write_bytes(b"broken")
        assert {generate(*advice_in(error)).status for error in list(advice())} == {0}
        assert [path.read_bytes() for path in paths] == whole
