"""Comments, and the marks that look like them: a spreadsheet's lost values."""

import re
from collections.abc import Callable

from lookup._support.words import is_separator, split_words

# Spreadsheets in most languages write #N/A or #REF! with a slash or a mark. These do not.
BARE_ERRORS = {"#NV", "#YOK", "#NA", "#ND", "#NB", "#ERROR", "#NUM", "#REF", "#VALUE"}
DELIMITERS = (",", ";", "\t", "|")
TOO_NARROW = re.compile(r"#{3,}(?![^\s,;|\"])")  # what a narrow column shows


def without_comment(line: str, is_fragment: Callable[[str], bool]) -> str:
    """A comment starts a word. Inside one, `#` is a typo, and must not cut a bid short.

    `is_fragment` says whether text is data with a value missing.
    """
    start = line.find("#")
    if start < 0 or (start and not is_separator(line[start - 1])):
        return line
    if is_error_value(line[start : start + 20]):
        return line
    if hashes := TOO_NARROW.match(line, start):
        before, after = line[:start].rstrip(' "'), line[hashes.end() :][:200].lstrip(' "')
        last_cell = before.endswith(DELIMITERS) and not split_words(after)
        next_cell = after.startswith(DELIMITERS[:2]) and any(map(str.isdigit, after))
        if last_cell or next_cell or (len(hashes[0]) > 3 and not before and is_fragment(after)):
            return line
    return line[:start]


def is_error_value(text: str) -> bool:
    word = split_words(text)[0]
    return word in BARE_ERRORS or (word.isupper() and ("/" in word or word.endswith(("!", "?"))))
