"""The top of a file: its first row, and the lines above it, which may give the layout."""

from __future__ import annotations

import re

from lookup._errors import InputError
from lookup._files.cells import DELIMITERS, has_words, is_cell_with_hash, without_comment
from lookup._files.headers import lists_of_names
from lookup._files.names import words_of
from lookup._inputs import LONG_TEXT
from lookup._wording import plural, quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from lookup._files.lines import Lines
    from lookup._files.vocabulary import Vocabulary

MOST_TITLES = 100
MOST_COMMENTS = 1000  # Different ones that have our words in them. The others are not kept.
CONTROL_CHARACTER = r"[\x00-\x08\x0e-\x1b\x7f]"
DATE = (
    r"\b(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?!\d)"
    r"(?:[ T]\d\d?:\d\d(?::\d\d)?)?"
)
SURELY_A_COMMENT = r"\s*(?:#+\s|#+$|//)"
COLUMN_OF_NUMBERS = r'\s*"?#"?[,;\t|]'  # A header may start so.


class Line:
    """A line above the first row. One that is no comment is a *title*, or else the header."""

    def __init__(self, number: int, text: str, is_comment: bool) -> None:
        self.number = number
        self.text = text
        self.is_comment = is_comment


class Top:
    def __init__(self, above: list[Line], first_row: str, lines: Lines) -> None:
        self.above = above
        self.first_row = first_row
        self.first_row_number = lines.number
        self.following = lines.ahead  # A quoted cell of the first row may run over these.


def read_top(lines: Lines, vocabulary: Vocabulary, columns: list[str] | None) -> Top:
    """Take the lines up to the first row. `columns` are the names that the user gave, if any."""
    titles: list[Line] = []
    comments: dict[str, Line] = {}
    last_comment: list[Line] = []
    names = columns  # Those of a likely header. They say what a leading `#` or quote may mean.
    while lines.has_more():
        text = lines.take()
        is_comment = not has_words(without_comment(text)) and not re.match(COLUMN_OF_NUMBERS, text)
        if not has_words(text) or is_markdown_rule(text):
            if "[" in text and vocabulary.resembles_data(text):
                break  # An empty list is a row of dice, and a bracket may open one.
            continue
        if _is_first_row(text, is_comment, vocabulary, names):
            break

        line = Line(lines.number, text, is_comment)
        if is_comment:
            last_comment = [line]
            _keep_comment(comments, line, vocabulary)
            continue
        titles.append(line)
        names = names or _names_of_header(text, vocabulary)
        if len(titles) > MOST_TITLES:
            raise _nothing_found(titles, lines, vocabulary)
    else:
        raise _nothing_found(titles, lines, vocabulary)

    above = {line.number: line for line in (*titles, *comments.values(), *last_comment)}
    return Top([above[number] for number in sorted(above)], text, lines)


def is_markdown_rule(text: str) -> bool:
    """Such as `|---|---|`, which stands under the header of a table."""
    return "--" in text and "|" in text and not text.strip("|-:+ ")


def _is_first_row(
    text: str, is_comment: bool, vocabulary: Vocabulary, names: list[str] | None
) -> bool:
    if is_comment:
        # In a first column that is left out, `#a1f3` may be an id.
        if (
            not names
            or vocabulary.part_of(names[0]) is not None
            or re.match(SURELY_A_COMMENT, text)
        ):
            return False
        has_cells = any(text.count(delimiter) >= len(names) - 1 for delimiter in DELIMITERS)
        return has_cells and vocabulary.resembles_data(text[:LONG_TEXT].replace("#", " "))
    if names and text.count('"') % 2:
        return True  # Its data may come after a quoted cell of several lines.
    if len(text) <= LONG_TEXT and _is_plainly_a_title(text, vocabulary):
        return False
    # A header may resemble data, as `S2,C2` does, and a wide one is longer than any title.
    return _names_of_header(text, vocabulary) is None


def _is_plainly_a_title(text: str, vocabulary: Vocabulary) -> bool:
    if vocabulary.resembles_data(text):
        cells = re.split("[,;\t|]", text.lstrip(DELIMITERS))
        is_numbered_by_pandas = len(cells) > 1 and cells == list(map(str, range(len(cells))))
        if not is_numbered_by_pandas and vocabulary.resembles_data(re.sub(DATE, "", text)):
            return False
    if "#" in text and is_cell_with_hash(text.lstrip(' "')):
        return False
    return not re.search(CONTROL_CHARACTER, text)


def _names_of_header(text: str, vocabulary: Vocabulary) -> list[str] | None:
    """The names of a line that has delimiters, and has all that a row needs."""
    for delimiter, names in lists_of_names(text, False, vocabulary):
        if delimiter != " " and vocabulary.covers(names):
            return names
    return None


def _keep_comment(comments: dict[str, Line], line: Line, vocabulary: Vocabulary) -> None:
    """A log may have any number of comments, so only those that may matter are kept."""
    if len(line.text) > LONG_TEXT:
        return
    key = re.sub(r"\d\d+", "00", line.text)
    if key in comments or vocabulary.our_words.isdisjoint(words_of(key)):
        return
    if not vocabulary.holds_data(line.text):  # Otherwise it is a row that was commented out.
        comments[key] = line
    if len(comments) > MOST_COMMENTS:
        problem = f"over {MOST_COMMENTS:,} different comments above the first row name columns"
        raise InputError(f"{problem}, and any may be the header: remove some", line=line.number)


def _nothing_found(titles: list[Line], lines: Lines, vocabulary: Vocabulary) -> InputError:
    rows = f"{vocabulary.noun}s"
    if not titles:
        return InputError(f"the input is empty: expected {rows}", line=0)
    for title in titles:
        if _names_of_header(title.text, vocabulary):
            return InputError(f"no {rows} were found below the header", line=title.number)
    problem = f"{quote(titles[0].text.strip())} is read as a title"
    outcome = f"no {rows} were found in {plural(lines.number, 'line')}"
    return InputError(f"{problem}; {outcome}", line=titles[0].number)
