"""The engine's own callables look like the Python functions that they stand in for."""

import inspect
import pickle

import pytest

from lookup import ENGINE, camel, dice, poker
from lookup.camel import _table


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [(each.name, each.kind, each.default) for each in found if each.name != "self"]


@pytest.mark.parametrize(
    ("public", "written"),
    [
        (poker.evaluate, poker.Game.evaluate),
        (poker.describe, poker.Game.describe),
        (poker.showdown, poker.Game.showdown),
        (poker.equity, poker.Game.equity),
        (dice.evaluate, dice.Game.evaluate),
        (camel.evaluate, _table.evaluate),
    ],
)
def test_a_stand_in_has_the_signature_and_docstring_of_its_function(public, written):
    assert inspect.isfunction(written)
    assert inspect.isbuiltin(public) == (ENGINE == "native")
    assert written.__doc__
    assert public.__doc__ == written.__doc__
    assert parameters(public) == parameters(written)
    assert pickle.loads(pickle.dumps(public)) == public
