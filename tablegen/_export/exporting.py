"""The function `export`, which hands a table's contents to the writer of a language."""

from lookup._arguments import read_choice
from lookup._tables.places import Given
from tablegen._entries import open_table
from tablegen._export.c import write_c
from tablegen._export.contents import contents_of
from tablegen._export.javascript import write_javascript, write_typescript
from tablegen._export.python import write_python

LANGUAGES = {
    "c": write_c,
    "js": write_javascript,
    "ts": write_typescript,
    "python": write_python,
}


def export(table: Given, language: str) -> str:
    """Return one file of source code that holds a table, and ranks by it.

    The table is a name, a path or bytes. The language is "c", "js", "ts" or "python". An unknown
    language, or a table that cannot be exported, raises InputError.

    >>> exported = {}
    >>> exec(tablegen.export("421", "python"), exported)
    >>> exported["evaluate"]([4, 2, 1])
    56
    """
    write = LANGUAGES[read_choice(LANGUAGES, language, "language")]
    return write(contents_of(open_table(table)))


# A pickle names the module of a function, and every release has `export` in this one.
export.__module__ = "tablegen._export"
