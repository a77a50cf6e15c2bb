"""One self-contained file of source code, with a table and its checked `evaluate`.

Only numbers and the table's checked name reach the source, so no user's text can become code.
"""

from lookup._errors import InputError, listed, quote, wrong_type
from lookup._tables.places import Name
from tablegen._export import c, javascript, python
from tablegen._export.contents import read_contents

LANGUAGES = {"c": c.source, "js": javascript.source, "python": python.source}


def export(table: Name, language: str) -> str:
    """The source, in "c", "js" or "python", for the table of this name or path."""
    if not isinstance(language, str):
        raise wrong_type("a language as text", language)
    if language not in LANGUAGES:
        problem = f"unknown language {quote(language)}: expected {listed(LANGUAGES)}"
        raise InputError(problem, token=language)
    return LANGUAGES[language](read_contents(table))
