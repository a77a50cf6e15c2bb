"""The public face: names, help and types."""

import pydoc
import shutil

import pytest

from lookup import camel, dice, poker
from lookup.poker import results
from tests.helpers import ROOT, run_python


@pytest.mark.parametrize("module", [poker, dice, camel])
def test_help_leads_with_every_function(module):
    text = pydoc.render_doc(module, renderer=pydoc.plaintext)
    lead = text[: text.index("PACKAGE CONTENTS")]
    assert [name for name in module.__all__ if name.islower() and f"{name}(" not in lead] == []


def test_the_modules_constants_are_those_of_holdem():
    holdem = poker.game("holdem")
    assert isinstance(holdem, poker.Game)
    assert (poker.CATEGORIES, poker.DEALS) == (holdem.CATEGORIES, holdem.DEALS)
    assert poker.game("omaha").DEALS == ((4, 5), (5, 5), (6, 5))
    assert all(poker.game(name).CATEGORIES for name in poker.GAMES)


@pytest.mark.once
def test_a_users_program_passes_strict_mypy(installation):
    pytest.importorskip("mypy")
    shutil.copy(ROOT / "tests" / "user_program.py", installation.root)
    assert installation.python("user_program.py") == (0, "True\n(4, 2)\n", "")
    checked = run_python("-m", "mypy", "--strict", "user_program.py", cwd=installation.root)
    assert checked.status == 0, checked.out


def test_every_result_has_its_public_name():
    code = "from lookup import poker; poker.describe(range(5)); print(poker.results.Tally)"
    assert run_python("-c", code).out == "<class 'lookup.poker.results.Tally'>\n"
    assert set(results.__all__) <= set(dir(results))
    assert {getattr(results, name).__module__ for name in results.__all__} == {results.__name__}
