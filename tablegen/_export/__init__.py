"""One self-contained file of source code, with a table and the checked functions that read it.

A user's text reaches the source only through `Contents.quoted`, so none of it can become code.
"""

from lookup._errors import one_of
from lookup._tables.places import Given
from tablegen._entries import open_table
from tablegen._export import c, javascript, python
from tablegen._export.contents import Contents

LANGUAGES = {"c": c.source, "js": javascript.source}
LANGUAGES |= {"ts": javascript.typed, "python": python.source}


def export(table: Given, language: str) -> str:
    """The source, in "c", "js", "ts" or "python", for a table's name, path or bytes."""
    return LANGUAGES[one_of(LANGUAGES, language, "language")](Contents(open_table(table)))
