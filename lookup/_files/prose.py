"""Titles and comments. Nothing that they say changes how a row is read; but where one may mean that
the rows are laid out otherwise, the file is refused."""

from __future__ import annotations

import re
from itertools import groupby

from lookup._errors import InputError
from lookup._files.headers import are_all_ours, lists_of_names, names_in_prose
from lookup._files.names import words_of
from lookup._inputs import LONG_TEXT
from lookup._wording import quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from lookup._files.layout import Layout
    from lookup._files.top import Line
    from lookup._files.vocabulary import Vocabulary

WORDS_OF_ORDER = frozenset(["then", "first", "last", "order", "before", "followed", "vs", "versus"])
NUMBER_OF_A_DEAL = r"(?i)^\W*hand #?\d+ ?[-:.]"


def check_remark(line: Line, layout: Layout, vocabulary: Vocabulary) -> None:
    """Refuse a title or a comment that may give another layout than the one that was found."""
    text = line.text
    if len(text) > LONG_TEXT or vocabulary.our_words.isdisjoint(words_of(text)):
        return
    is_above = line.number < (layout.header.number if layout.header else layout.first_row_number)
    has_sure_columns = layout.delimiter or layout.is_named_by_user
    if has_sure_columns and is_above:
        return
    if vocabulary.holds_data(text):  # It is a row that was commented out.
        return

    is_doubtful = _is_another_list(line, layout, vocabulary, is_above)
    if not (is_doubtful or has_sure_columns):
        is_doubtful = _tells_another_order(text, layout, vocabulary, is_above)
    if is_doubtful:
        columns = "the columns"
        advice = "put the rows below it in a file of their own"
        if is_above:
            columns += f" of line {layout.first_row_number}"
            advice = vocabulary.remedy
        problem = f"{quote(text.strip())} may give the order of {columns}, or be a remark"
        raise InputError(f"{problem}: reword the remark, or {advice}", line=line.number)


def _is_another_list(line: Line, layout: Layout, vocabulary: Vocabulary, is_above: bool) -> bool:
    """Whether a line is only a list of names, and not the layout's own."""
    for delimiter, names in lists_of_names(line.text, line.is_comment, vocabulary):
        parts = [vocabulary.part_of(name) for name in names]
        if are_all_ours(names, vocabulary):
            if vocabulary.covers(names) and not _follows_layout(parts, layout, vocabulary):
                return True
        elif delimiter != " " and layout.delimiter:
            if vocabulary.covers(names) and parts != list(map(vocabulary.part_of, layout.names)):
                return True
        elif delimiter != " " and vocabulary.has_order:
            # Bare rows have no room for the columns that this list has beside ours.
            has_our_name = len(names) > 1 and any(map(vocabulary.is_ours, names))
            if has_our_name and (is_above or vocabulary.covers(names)):
                return True
    return False


def _tells_another_order(text: str, layout: Layout, vocabulary: Vocabulary, is_above: bool) -> bool:
    """Among the rows, remarks on a deal are common, so one counts only if it speaks of order."""
    text = re.sub(NUMBER_OF_A_DEAL, "", text)
    if not layout.names and vocabulary.suggests_other_layout(text):
        return True
    if not vocabulary.has_order or (not is_above and WORDS_OF_ORDER.isdisjoint(words_of(text))):
        return False
    mentioned = map(vocabulary.part_of, names_in_prose(re.sub("[,;|]", " ; ", text), vocabulary))
    return not _follows_layout(mentioned, layout, vocabulary)


def _follows_layout(parts: Iterable[int | None], layout: Layout, vocabulary: Vocabulary) -> bool:
    """Whether some parts are named in the order that they have in the rows."""
    named = _owners(parts, vocabulary)
    in_rows = iter(_owners(layout.parts, vocabulary) or sorted(set(named)))
    return all(owner in in_rows for owner in named)  # Each search goes on from the last.


def _owners(parts: Iterable[int | None], vocabulary: Vocabulary) -> list[int]:
    owners = [vocabulary.owner_of(part) for part in parts if part is not None]
    return [owner for owner, _ in groupby(owners)]
