"""Filling a language's template with the contents of a table.

A template is source code with placeholders, such as `$slots`. A line that starts with @ begins a
part, and says which games get it: `@all`; or those with every tag that it lists, as `@dice hashed`
does. `@not one_deck` is for the games that lack a tag. `Contents` explains the tags.

A user's text reaches the source only through `quoted`, so none of it can become code.
"""

import json
import re
import textwrap
from collections.abc import Callable
from string import Template

from lookup._tables.outcomes import Value
from tablegen._export.contents import Contents

LINE_WIDTH = 100
NEEDS_ESCAPE = re.compile("[^A-Za-z0-9 -]")


def fill(template: str, contents: Contents, **more_placeholders: object) -> str:
    """Keep the parts of the template that this game gets, and fill in their placeholders."""
    kept_lines = []
    is_wanted = False
    for line in template.splitlines(keepends=True):
        if line.startswith("@"):
            is_wanted = _is_for(line, contents)
        elif is_wanted:
            kept_lines.append(line)

    code = Template("".join(kept_lines))
    return code.substitute(_placeholders(contents), **more_placeholders)


def _is_for(heading: str, contents: Contents) -> bool:
    wanted, _, unwanted = heading.removeprefix("@").partition("not ")
    tags = {"all", *contents.tags}
    return tags.issuperset(wanted.split()) and tags.isdisjoint(unwanted.split())


def _placeholders(contents: Contents) -> dict[str, object]:
    """Return the values that the template of any language may use."""
    return {
        "fewest": contents.fewest_ids,
        "most": contents.most_ids,
        "example": contents.notation.example,
        "whole": contents.notation.hand_pattern,
        "word": contents.notation.word_pattern,
        **contents.numbers,
    }


def introduction(contents: Contents, indent: str) -> str:
    """Return the paragraph at the top of an export, with `indent` before each of its lines."""
    text = (
        f"The table {contents.name} of handrank. evaluate gives a strength, and the higher wins. "
        f"{contents.usage} parse gives those ids for text such as {contents.notation.example}."
    )
    if "hashed" in contents.tags:
        text += " category names a strength."
    if "points" in contents.tags:
        text += " points gives what it is worth."
    return _wrap(text, indent)


def quoted(text: str, escape: Callable[[str], str]) -> str:
    """Return a string literal. `escape` is given whatever is no letter, digit, space or dash."""
    escaped = NEEDS_ESCAPE.sub(lambda match: escape(match.group()), text)
    return f'"{escaped}"'


def quoted_names(contents: Contents, escape: Callable[[str], str]) -> str:
    """Return the names of the categories as the items of a list."""
    return ",\n".join(f"    {quoted(name, escape)}" for name in contents.category_names)


def literal(value: Value, escape: Callable[[str], str]) -> str:
    """Return the value of a field as C and JavaScript write it."""
    if isinstance(value, str):
        return quoted(value, escape)
    return json.dumps(value)


def ids_literal(contents: Contents, indent: str) -> str:
    """Return the id of each word as JSON, which is a literal in both Python and JavaScript."""
    return _wrap(json.dumps(contents.notation.ids, separators=(", ", ":")), indent)


def _wrap(text: str, indent: str) -> str:
    return textwrap.fill(text, LINE_WIDTH, initial_indent=indent, subsequent_indent=indent)
