import errno
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from lookup._cards import product_of
from lookup._system import retry_while_locked, write_atomically
from lookup._tables.places import RESERVED_NAMES
from lookup._tables.shipped import open_shipped, shipped_folder
from tablegen._builders import preflop
from tablegen._building import refresh
from tablegen._packing import find_hash
from tablegen._recipes import SHIPPED, recipe_for
from tablegen._rules.four_two_one import POINTS, STANDARD
from tablegen._rules.variants import HOLDEM
from tests.helpers import ROOT

pytestmark = pytest.mark.once


def shipped(name):
    return Path(shipped_folder(), f"{name}.tbl").read_bytes()


def test_the_committed_tables_equal_a_fresh_build(generate):
    status, out, err = generate("check")
    assert (status, err) == (0, "")
    assert [line.split()[:2] for line in out.splitlines()] == [[name, "ok"] for name in SHIPPED]
    assert {path.stem for path in Path(shipped_folder()).glob("*.tbl")} == set(SHIPPED)
    assert set(RESERVED_NAMES) < set(SHIPPED)


def test_check_says_which_tables_differ(generate, tmp_path, monkeypatch):
    names = ["421", "camel", "badugi", "omaha", "preflop"]
    for name in names:
        shutil.copy(Path(shipped_folder(), f"{name}.tbl"), tmp_path)
    monkeypatch.setitem(
        SHIPPED, "badugi", SHIPPED["badugi"]._replace(build=lambda report: shipped("omaha"))
    )
    monkeypatch.setattr("tablegen._checking.SHIPPED", {name: SHIPPED[name] for name in names})
    monkeypatch.setattr("tablegen._building.shipped_folder", lambda: str(tmp_path))
    (tmp_path / "421.tbl").unlink()
    (tmp_path / "preflop.tbl").write_bytes(shipped("preflop")[:-1])
    status, _, err = generate("check")
    assert (status, "tables differ: 421 badugi preflop;" in err) == (1, True)


def test_no_two_holdem_products_share_a_slot():
    products = [
        product_of(ranks)
        for size in (5, 6, 7)
        for ranks in combinations_with_replacement(range(13), size)
        if max(map(ranks.count, ranks)) <= 4
    ]
    slot = open_shipped("holdem").perfect_hash().slot
    assert len(set(map(slot, products))) == len(products) == 73_775


def test_no_two_matchups_share_a_slot():
    slot = open_shipped("preflop").perfect_hash().slot
    assert len(set(map(slot, preflop.matchups()))) == 47_008


@pytest.mark.parametrize("count", [1, 2, 56, 5000])
def test_the_hash_is_perfect_for_any_keys_in_any_order(count):
    keys = random.Random(count).sample(range(1, 1 << 32), count)
    found = find_hash(keys)
    assert len(set(map(found.slot, keys)) & set(range(found.size))) == count
    assert find_hash(keys[::-1]).pilots == found.pilots
    with pytest.raises(AssertionError, match="equal modulo"):
        find_hash([*keys, keys[0] + (1 << 32)])


def test_a_change_of_rules_changes_the_fingerprint():
    games = [
        STANDARD,
        replace(STANDARD, points=POINTS | {"421": 11}),
        HOLDEM,
        replace(HOLDEM, ranking=replace(HOLDEM.ranking, ace="high")),
        replace(HOLDEM, deals=((2, 5),)),
    ]
    assert len({recipe_for(game).fingerprint() for game in games}) == len(games)


def test_the_package_build_regenerates_only_what_needs_it(tmp_path, capsys):
    shutil.copytree(shipped_folder(), tmp_path, dirs_exist_ok=True)
    (tmp_path / "camel.tbl").unlink()
    (tmp_path / "badugi.tbl").write_bytes(b"")
    stale = recipe_for(replace(STANDARD, points=POINTS | {"421": 8}))
    (tmp_path / "421.tbl").write_bytes(stale.build(lambda stage, done: None))
    refresh(str(tmp_path))
    assert capsys.readouterr().err.count("regenerating") == 3
    assert all((tmp_path / f"{name}.tbl").read_bytes() == shipped(name) for name in SHIPPED)


def test_where_build_writes_and_what_list_shows(generate, tmp_path, user_folder):
    assert generate("build", "omaha", "--out", tmp_path / "new" / "folder").status == 0
    assert [path.read_bytes() for path in (tmp_path / "new/folder").iterdir()] == [shipped("omaha")]
    assert generate("build", ROOT / "data/examples/french-421.toml", "--user").status == 0
    (user_folder / "broken.tbl").touch()
    rows = [line.split()[:2] for line in generate("list").out.splitlines()]
    assert [name for name, _ in rows] == [*SHIPPED, "broken", "french-421"]
    assert ["broken", "unreadable"] in rows
    status, _, err = generate("build", "omaha", "chess", "--out", tmp_path / "never")
    assert (status, "'chess'" in err, (tmp_path / "never").exists()) == (1, True, False)


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_table(generate, tmp_path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    (tmp_path / "omaha.tbl").write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", fail)
    status, _, err = generate("build", "omaha", "--out", tmp_path)
    assert (status, "omaha.tbl: No space" in err) in [(1, True), (130, False)]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_a_killed_build_leaves_the_earlier_table(installation):
    code = (
        "import os; from tablegen._cli import main; "
        "os.fsync = lambda descriptor: os._exit(9); main(['build', 'omaha'])"
    )
    (installation.data / "omaha.tbl").write_bytes(b"earlier")
    assert installation.python("-c", code).status == 9
    assert (installation.data / "omaha.tbl").read_bytes() == b"earlier"


def test_builds_at_once_never_show_a_mixture(tmp_path):
    path, versions = tmp_path / "table.tbl", [bytes([n]) * 200_000 for n in range(4)]

    def write_and_read(data):
        write_atomically(path, data)
        return retry_while_locked(path.read_bytes, path)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, versions * 10)) <= set(versions)
    assert list(tmp_path.iterdir()) == [path]
