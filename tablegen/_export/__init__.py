"""One self-contained file of source code, with a table and the checked functions that read it.

A user's text reaches the source only through `Contents.quoted`, so none of it can become code.
"""

from __future__ import annotations

from lookup._errors import InputError, listed, quote, wrong_type
from tablegen._export import c, javascript, python
from tablegen._export.contents import read_contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._tables.places import Given

LANGUAGES = {
    "c": c.source,
    "js": javascript.source,
    "ts": javascript.typed_source,
    "python": python.source,
}


def export(table: Given, language: str) -> str:
    """The source, in "c", "js", "ts" or "python", for a table's name, path or bytes."""
    if not isinstance(language, str):
        raise wrong_type("a language as text", language)
    if language not in LANGUAGES:
        problem = f"unknown language {quote(language)}: expected {listed(LANGUAGES)}"
        raise InputError(problem, token=language)
    return LANGUAGES[language](read_contents(table))
