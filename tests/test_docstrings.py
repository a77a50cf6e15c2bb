"""Every public name has a docstring, its examples run, and the reference is made from them."""

import doctest

import pytest

import lookup
import tablegen
from lookup import camel, dice, poker
from tests import reference
from tests.doc_examples import REFERENCE
from tests.helpers import ROOT

ENTRIES = [entry for entries in reference.sections().values() for entry in entries]


def each(entries):
    slow = {"poker.Game.payback": pytest.mark.once, "poker.Game.best_keep": pytest.mark.once}
    cases = [
        pytest.param(entry, id=entry.name, marks=slow.get(entry.name, ())) for entry in entries
    ]
    assert cases
    return pytest.mark.parametrize("entry", cases)


@each(entry for entry in ENTRIES if reference.is_called_by_users(entry.value))
def test_a_function_says_what_it_raises_and_has_an_example(entry):
    assert "raise" in reference.doc_of(entry)
    assert ">>> " in reference.doc_of(entry)


@each(entry for entry in ENTRIES if ">>> " in reference.doc_of(entry))
def test_examples_run(entry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"lookup": lookup, "tablegen": tablegen, "poker": poker, "dice": dice, "camel": camel}
    parsed = doctest.DocTestParser().get_doctest(reference.doc_of(entry), names, entry.name, "", 0)
    assert doctest.DocTestRunner().run(parsed).failed == 0


def test_every_name_and_field_has_a_docstring():
    assert [entry.name for entry in ENTRIES if not reference.doc_of(entry)] == []
    for entry in ENTRIES:
        if hasattr(entry.value, "as_dict"):
            assert all(reference.docs_of_fields(entry.value).values()), entry.name


def test_the_reference_is_up_to_date():
    assert REFERENCE.read_text("utf-8") == reference.page(), "run `python -m tests.reference`"


@pytest.mark.once
@pytest.mark.parametrize(
    ("call", "field"),
    [
        ("poker.describe('As Ks Qs Js Ts')", "title"),
        ("poker.showdown([])", "winners"),
        ("poker.equity([])", "shares"),
        ("poker.tally([])", "draws"),
        ("poker.game('razz').describe('')", "title"),
        ("dice.describe(421)", "points"),
        ("camel.describe('32T3K')", "category"),
    ],
)
def test_an_editor_completes_the_fields_of_a_result(call, field):
    jedi = pytest.importorskip("jedi")
    script = jedi.Script(
        f"from lookup import camel, dice, poker\n{call}.", project=jedi.Project(ROOT)
    )
    assert field in [completion.name for completion in script.complete()]
