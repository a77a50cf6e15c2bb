"""Rows that name their own parts, such as `Hero: Ah Kh  Villain: Qs Qd  Board: Qh 7h 2c 9h 3s`."""

from __future__ import annotations

import re

from lookup._errors import InputError
from lookup._files.names import key_of
from lookup._inputs import LONG_TEXT, split_words
from lookup._wording import quote, word_list
from lookup.poker._files.cards import count_cards, says_no_cards
from lookup.poker._notation import without_phrases

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from lookup._files.vocabulary import Parts
    from lookup.poker._files.names import CardVocabulary

LABEL_OF_A_NUMBER = r"(?i)\W*hand #?\d+\W*"  # Such as `Hand 17`, which is no player.


def split_labels(line: str) -> tuple[list[str], list[str]]:
    """The labels of a line, and the cards that follow each. Both are empty if it has no labels.

    A label ends in `:` or `=`, and starts where the cards of the one before it stop.
    """
    if len(line) > LONG_TEXT or (":" not in line and "=" not in line):
        return [], []
    label, *pieces = re.split("[:=]", without_phrases(line))
    labels = []
    cells = []
    for number, piece in enumerate(pieces, 1):
        # A remark in brackets stays with its label, as in `Hero (SB)`.
        words = re.findall(r"\([^\W\d]{2,3}\)(?=\s*$)|[^()]+", piece)
        words = [
            word for text in words for word in ([text] if text[0] == "(" else split_words(text))
        ]
        count = len(words)
        if number < len(pieces):
            count = 0
            while count < len(words) - 1 and _is_cards(words[count]):
                count += 1
        if any(map(count_cards, split_words(label)[:-1])):
            return [], []  # These cards have no label.
        labels.append(label.strip(" {[\"',"))
        cells.append(" ".join(words[:count]))
        label = " ".join(words[count:])
    if not cells[0] and re.fullmatch(LABEL_OF_A_NUMBER, labels[0]):
        del labels[0], cells[0]
    return labels, cells


def _is_cards(word: str) -> bool:
    return count_cards(word) > 0 or says_no_cards(word)


class Labels:
    """The labels of a file's first row. A later row has each at most once, in any order."""

    def __init__(self, labels: list[str], cells: list[str], vocabulary: CardVocabulary) -> None:
        self._vocabulary = vocabulary
        self.names = labels
        self.parts = vocabulary.choose_parts(labels, cells)
        self._parts_by_key = dict(zip(map(key_of, labels), self.parts, strict=True))
        # A player called `Black` is never the one that a later row calls `Hero`.
        self._parts_with_own_names = {
            part
            for label, part in zip(labels, self.parts, strict=True)
            if vocabulary.part_of(label) is None
        }

    def parts_of(self, labels: list[str], cells: list[str], owners: Collection[int]) -> Parts:
        """The part of each label of a row, or None. `owners` are the file's seats and board."""
        keys = [key_of(label) for label in labels]
        if not labels or len(set(keys)) < len(keys):
            raise self._refusal(labels)
        parts: Parts = []
        is_after_empty_part = False
        for label, key, cell in zip(labels, keys, cells, strict=True):
            is_known = key in self._parts_by_key
            part = self._parts_by_key.get(key)
            if not is_known and (count_cards(cell) or self._vocabulary.is_ours(label)):
                # A later row may say `Hero mucks` for `Hero shows`, or have one more street.
                part = self._vocabulary.part_of(label)
                if part is None or part in self._parts_with_own_names:
                    raise self._refusal(labels, label)
                if self._vocabulary.owner_of(part) not in owners:
                    raise self._refusal(labels, label)
            # Mistyped cards would look like no cards, and then a longer label.
            if is_after_empty_part and not (is_known or self._vocabulary.is_ours(label)):
                raise self._refusal(labels, label)
            is_after_empty_part = part is not None and not cell
            parts.append(part)
        return parts

    def _refusal(self, labels: list[str], odd_label: str | None = None) -> InputError:
        wanted = [
            name for name, part in zip(self.names, self.parts, strict=True) if part is not None
        ]
        expected = f"expected the labels {word_list(map(quote, wanted), 'and')}"
        found = word_list(map(quote, labels), "and") if labels else "none"
        problem = f"{expected}, each once, as in the first row; found {found}"
        if odd_label:
            problem += "; if the first row lacks some players, name them all with --players"
        return InputError(problem, token=odd_label)
