"""A line of text as a list of names."""

from __future__ import annotations

import re

from lookup._errors import InputError
from lookup._files.cells import DELIMITERS, split_cells
from lookup._files.names import key_of, words_of

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from lookup._files.vocabulary import Vocabulary

LONGEST_HEADER = 1 << 19
NUMBER_WORDS = frozenset(["one", "two"])
LINKING_WORDS = frozenset(["vs", "vs.", "versus", "and", "against"])
ORDINALS = frozenset(["first", "second", "1st", "2nd"])


def lists_of_names(
    text: str, is_comment: bool, vocabulary: Vocabulary
) -> Iterator[tuple[str, list[str]]]:
    """Each way in which a line could be a header, as a delimiter and names. Spaces come last.

    A header holds no data. In a comment, each of its names is ours, or else is one word.
    """
    if len(text) > LONGEST_HEADER:
        return
    if is_comment:
        text = without_comment_marks(text)
    # A word and a colon may introduce names that are all ours, as in `columns: hand bid`.
    introduced = re.sub(r"^\s*[^\W\d]+:\s", "", text)
    for delimiter in f"{DELIMITERS} ":
        if delimiter not in text and delimiter != " ":
            continue
        names = _split_names(introduced.partition(" #")[0], delimiter, vocabulary)
        if not are_all_ours(names, vocabulary):
            names = _split_names(text, delimiter, vocabulary)
            if is_comment and any(" " in name.strip() for name in names):
                continue
        if any(map(key_of, names)) and not any(map(vocabulary.holds_data, names)):
            yield delimiter, names


def without_comment_marks(comment: str) -> str:
    return re.sub(r'^[\s"]*(?:#+|//+)', "", comment)


def are_all_ours(names: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Blank names do not count, but other punctuation does: `p2 > p1` is a remark."""
    named = [name for name in names if name.strip() and not name.startswith("Unnamed: ")]
    return bool(named) and all(vocabulary.is_ours(name) and ":" not in name for name in named)


def names_in_prose(text: str, vocabulary: Vocabulary) -> list[str]:
    """The words of a text, with those of one name joined, as in `player 1 cards`."""
    words = text.split()
    names: list[str] = []
    for place, word in enumerate(words):
        following = words[place + 1] if place + 1 < len(words) else ""
        if names and _continues(names[-1], word, following, vocabulary):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def _continues(name: str, word: str, following: str, vocabulary: Vocabulary) -> bool:
    """Whether a word belongs to the name before it."""
    key = key_of(word)
    if key_of(name) in ORDINALS:
        return key == "player"
    if vocabulary.our_words.isdisjoint(words_of(name)) or not name[-1].isalnum():
        return False
    if key.isdecimal() or key in NUMBER_WORDS or re.fullmatch(r"\(.*\)", word):
        return True
    # In `hero hand villain hand` the word is a filler, but in `board hand 1` it starts a name.
    numbered = f"{word} {following}" if key_of(following).isdecimal() else word
    return key in vocabulary.fillers and vocabulary.part_of(numbered) is None


def _split_names(text: str, delimiter: str, vocabulary: Vocabulary) -> list[str]:
    if delimiter == " ":
        has_delimiter = any(mark in text.strip() for mark in DELIMITERS)
        is_sentence = not LINKING_WORDS.isdisjoint(text.lower().split())
        return [] if has_delimiter or is_sentence else names_in_prose(text, vocabulary)
    try:
        names, _ = split_cells(text, delimiter)
    except InputError:
        return []
    return names
