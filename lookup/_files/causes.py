"""Adds to a game's error whatever plainer cause the line itself shows, and what to do about it."""

from __future__ import annotations

import re

from lookup._errors import InputError
from lookup._files.headers import lists_of_names
from lookup._files.names import key_of
from lookup._files.top import CONTROL_CHARACTER
from lookup._inputs import LONG_TEXT
from lookup._wording import quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from lookup._files.layout import Layout
    from lookup._files.top import Line, Top
    from lookup._files.vocabulary import Vocabulary

BINARY = "this is binary data, not text, as in a compressed file or a spreadsheet"
COMMENT_ADVICE = "if this is a comment, start it with '# '"
WORD_OF_PROSE = r"\b[^\W\d_][a-z\xe0-\xff]{2}"


def error_of_line(
    error: InputError, line: Line, layout: Layout, vocabulary: Vocabulary
) -> InputError:
    """The error for a line that could not be read by the layout."""
    message = str(error)
    text = line.text[:LONG_TEXT]
    is_about_line = error.line is None
    is_prose = is_about_line and not vocabulary.resembles_data(text)
    may_be_comment = re.match(r"\s*#\S", text) or (is_prose and re.search(WORD_OF_PROSE, text))
    if _is_binary(text, vocabulary):
        message = BINARY
    elif is_prose and _is_other_header(text, layout, vocabulary):
        message = f"{quote(text.strip())} is another header"
        if layout.header:
            message += f" than that on line {layout.header.number}"
        message += ": a file has one layout, so put the rows below it in a file of their own"
    elif may_be_comment and "'# '" not in message:
        message += f"; {COMMENT_ADVICE}"
    return InputError(message, line=line.number, token=error.token)


def error_of_top(
    error: InputError, top: Top, header: Line | None, vocabulary: Vocabulary
) -> InputError:
    """An error at the top of a file. If the first row is at fault, it may be no such row at all."""
    row = top.first_row[:LONG_TEXT]
    message = str(error)
    is_about_row = error.line in (None, top.first_row_number)
    advice = vocabulary.advice_for_first_row(row)
    if _is_binary(row, vocabulary):
        message = BINARY
    elif advice and "--skip-unfinished" not in message:
        message += f"; {advice}"
    elif is_about_row and not _names_a_flag(message):
        message = _with_other_meanings(message, row, header, vocabulary)
    line = top.first_row_number if is_about_row else error.line
    return InputError(message, line=line, token=error.token)


def _names_a_flag(message: str) -> bool:
    """Such a message already says what to do, and more advice would only bury that."""
    return re.search(" --[a-z]", message) is not None


def _with_other_meanings(
    message: str, row: str, header: Line | None, vocabulary: Vocabulary
) -> str:
    if header:
        return f"{message}; if the header on line {header.number} is wrong, {vocabulary.remedy}"
    if re.search("[,;\t|]", row):
        message += f"; if the file has other columns, {vocabulary.remedy}"
    if len(row) < LONG_TEXT and re.search(WORD_OF_PROSE, row):
        meanings = "may be a title or data: if it is a title, start it with '#'"
        message = f"{quote(row.strip())} {meanings}; as data, {message}"
    return message


def _is_other_header(text: str, layout: Layout, vocabulary: Vocabulary) -> bool:
    own_keys = sorted(map(key_of, layout.names))
    for _, names in lists_of_names(text, False, vocabulary):
        are_ours = sum(map(vocabulary.is_ours, names)) > 1 and vocabulary.covers(names)
        if are_ours or sorted(map(key_of, names)) == own_keys:
            return True
    return False


def _is_binary(text: str, vocabulary: Vocabulary) -> bool:
    without_colours = text.replace("\x1b[", "")
    has_control = re.search(CONTROL_CHARACTER, without_colours) is not None
    return "\0" in text or (has_control and not vocabulary.resembles_data(text))
