"""Writes docs/reference.md from the docstrings. Run it as `python -m tests.reference`."""

import inspect
import re
from typing import NamedTuple

import lookup
import tablegen
from lookup import camel, dice, poker
from lookup._small_games.game import Game as SmallGame
from lookup.poker import results as poker_results
from lookup.poker._equity import Matchups
from lookup.poker._indexer import Indexer
from tests.doc_examples import REFERENCE

TOP = """# Reference

This page is made from the docstrings, which `help()` shows too. The examples assume
`import lookup, tablegen` and `from lookup import camel, dice, poker`. An argument of the wrong type
raises `TypeError`. The [glossary](glossary.md) explains the words.
"""
# A constant can have no docstring of its own.
CONSTANTS = {
    "ENGINE": 'The engine that is in use: "native" or "python".',
    "GAMES": "The names of the shipped games, which `game` takes.",
    "CATEGORIES": "The names of the categories, weakest first.",
    "DEALS": inspect.getdoc(poker.Game.DEALS),
    "DECK": inspect.getdoc(poker.Game.DECK),
}


class Entry(NamedTuple):
    name: str
    value: object


def entries_of_module(module, prefix):
    values = [Entry(f"{prefix}.{name}", getattr(module, name)) for name in module.__all__]
    return [entry for entry in values if not inspect.ismodule(entry.value)]


def entries_of_class(kind, prefix, leaving=()):
    names = [name for name in vars(kind) if not name.startswith("_") and name not in leaving]
    return [Entry(f"{prefix}.{name}", getattr(kind, name)) for name in names]


def sections():
    """Every public name, under its heading."""
    return {
        "lookup": entries_of_module(lookup, "lookup"),
        "lookup.poker": [
            *entries_of_module(poker, "poker"),
            *entries_of_class(poker.Game, "poker.Game", leaving=poker.__all__),
            *entries_of_class(Indexer, "Indexer"),
            *entries_of_class(Matchups, "Matchups"),
        ],
        "lookup.poker.results": entries_of_module(poker_results, "poker.results"),
        "lookup.dice": entries_of_module(dice, "dice"),
        "lookup.dice.results": entries_of_module(dice.results, "dice.results"),
        "lookup.camel": entries_of_module(camel, "camel"),
        "lookup.camel.results": entries_of_module(camel.results, "camel.results"),
        "The game of a table of Rules": entries_of_class(SmallGame, "game"),
        "tablegen": entries_of_module(tablegen, "tablegen"),
    }


def doc_of(entry):
    if isinstance(entry.value, str | tuple):
        return CONSTANTS[entry.name.rpartition(".")[2]]
    return inspect.cleandoc(entry.value.__doc__ or "")


def is_called_by_users(value):
    is_declaration = hasattr(value, "__dataclass_fields__")
    return callable(value) and (is_declaration or not inspect.isclass(value))


def docs_of_fields(kind):
    """A result's stored fields keep their docs in `__slots__`, and the others are properties."""
    members = vars(kind)
    docs = dict(members["__slots__"]) if isinstance(members.get("__slots__"), dict) else {}
    for name, member in members.items():
        if isinstance(member, property) or inspect.isfunction(member):
            docs[name] = member.__doc__
    return {name: doc for name, doc in docs.items() if name[0] != "_" and name != "as_dict"}


def arguments_of(function):
    """The signature without its types, which are too long to read at a glance."""
    plain = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(plain))


def markdown_of(entry):
    arguments = arguments_of(entry.value) if is_called_by_users(entry.value) else ""
    # An example runs from its prompt to the end of the docstring.
    doc = re.sub(r"^>>> .*", r"```python-repl\n\g<0>\n```", doc_of(entry), flags=re.M | re.S)
    parts = [f"### `{entry.name}{arguments}`", doc]

    if hasattr(entry.value, "as_dict"):
        fields = docs_of_fields(entry.value).items()
        parts.append("\n".join(f"- `.{name}`: {' '.join(doc.split())}" for name, doc in fields))
    return "\n\n".join(parts)


def page():
    parts = [TOP.rstrip()]
    for heading, entries in sections().items():
        parts += [f"## {heading}", *map(markdown_of, entries)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    REFERENCE.write_text(page(), encoding="utf-8", newline="\n")
