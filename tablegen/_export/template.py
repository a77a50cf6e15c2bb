"""Filling a language's template with the contents of a table.

A template is source code with placeholders, such as `$slots`. A line that starts with @ begins a
part, and says which games get it: `@all`, a family such as `@dice`, or `@points` for any game
that has an array of that name.

A user's text reaches the source only through `quoted_names`, so none of it can become code.
"""

import json
import re
import textwrap
from collections.abc import Callable
from string import Template

from tablegen._export.contents import Contents

LINE_WIDTH = 100
NEEDS_ESCAPE = re.compile("[^A-Za-z0-9 -]")


def fill(template: str, contents: Contents, **more_placeholders: object) -> str:
    """Keep the parts of the template that this game gets, and fill in their placeholders."""
    tags = {"all", contents.family, *contents.arrays}
    kept_lines = []
    is_wanted = False
    for line in template.splitlines(keepends=True):
        if line.startswith("@"):
            is_wanted = line.removeprefix("@").strip() in tags
        elif is_wanted:
            kept_lines.append(line)

    code = Template("".join(kept_lines))
    return code.substitute(_placeholders(contents), **more_placeholders)


def _placeholders(contents: Contents) -> dict[str, object]:
    """Return the values that the template of any language may use."""
    return {
        "fewest": contents.fewest_ids,
        "most": contents.most_ids,
        "example": contents.notation.example,
        "whole": contents.notation.hand_pattern,
        "word": contents.notation.word_pattern,
        "mix": contents.hash.mix,
        "shift": contents.hash.shift,
        "slots": contents.hash.size,
        "scale": contents.scale,
        "top": len(contents.arrays["categories"]) * contents.scale - 1,
        "faces": contents.faces,
        "flush_size": contents.flush_size,
        "one_probe": int(contents.one_probe),
    }


def introduction(contents: Contents, indent: str) -> str:
    """Return the paragraph at the top of an export, with `indent` before each of its lines."""
    text = (
        f"The table {contents.name} of handrank. evaluate gives a strength, and the higher wins. "
        f"{contents.usage} parse gives those ids for text such as {contents.notation.example}, "
        "and category names a strength."
    )
    if "points" in contents.arrays:
        text += " points gives what it is worth."
    return _wrap(text, indent)


def quoted_names(contents: Contents, escape: Callable[[str], str]) -> str:
    """Return the names of the categories as the items of a list.

    `escape` is given every character that is not a plain letter, a digit, a space or a dash.
    """
    lines = []
    for name in contents.category_names:
        escaped = NEEDS_ESCAPE.sub(lambda match: escape(match.group()), name)
        lines.append(f'    "{escaped}"')
    return ",\n".join(lines)


def ids_literal(contents: Contents, indent: str) -> str:
    """Return the id of each word as JSON, which is a literal in both Python and JavaScript."""
    return _wrap(json.dumps(contents.notation.ids, separators=(", ", ":")), indent)


def _wrap(text: str, indent: str) -> str:
    return textwrap.fill(text, LINE_WIDTH, initial_indent=indent, subsequent_indent=indent)
