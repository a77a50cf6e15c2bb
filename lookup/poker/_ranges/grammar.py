"""Ranges as people and other tools write them: parts, groups and weights.

    range  = part*  |  1,326 numbers                    between any separators
    part   = atom ("!" atom)* [weight]                  a later weight holds within a wider part
    atom   = hands  |  "(" part* ")"                    or in square or curly brackets
           | number ["%"] "(" part* ")"  |  "[" number "]" part* "[/" number "]"
    weight = ":" number ["%"]  |  "@" number            the last is a per cent

`holdem` and `omaha` say what hands are, and `ambiguity` refuses text that can mean two things.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import filterfalse
from math import inf
from typing import NamedTuple

from lookup._cards import Deck
from lookup._errors import InputError
from lookup._inputs import CLOSING, OPENING, split_words
from lookup._suits import COMBINATIONS
from lookup._wording import bad_token, quote
from lookup.poker._notation import spelt_in, without_phrases
from lookup.poker._ranges.ambiguity import IN_A_WORD, check_text
from lookup.poker._ranges.overlaps import MOST_HANDS, TOO_LARGE, check_parts
from lookup.poker._ranges.parts import Part, Vocabulary, without_repeats
from lookup.poker._ranges.weights import IS_NUMBER, NUMBER, split_weight, weight_of

DEEPEST_GROUP = 50
PART_COST = 50  # the work of handling a part, in hands
FEW_PARTS = 50  # In hold'em, so few parts are not searched for repeats.
# A token is a mark such as "[40]" or "[/40]", a weight that opens a group such as "0.5(", a word,
# a bracket, or "!".
TOKEN = re.compile(rf"\[/?{NUMBER}\]|{NUMBER}%?\(|{IN_A_WORD}+|[{re.escape(OPENING + CLOSING)}!]")
# Any character that a plain list such as "QQ+, AKs:0.5" lacks; or ":0,", as of a decimal comma.
MORE_THAN_A_LIST = re.compile(r"[^0-9A-Za-z,+:.-](?<!, )|:0,")
# A word of two different digits, such as "75", which may be a hand or a weight.
BARE_NUMBER = re.compile(r"(?<![^, ])([0-9])(?!\1)[0-9](?![^,])")
AROUND_COLON = re.compile(r"""["']?[ \t]?:[ \t]*""")
SPACED_DASH = re.compile("(?<=\\S)[ \t]+[-\u2013][ \t]+")
SOLVER_MARK = re.compile(r"\A\W*?#Range[0-9]#")
CLOSERS = dict(zip(OPENING, CLOSING, strict=True))


def read_parts(words: Vocabulary, text: str) -> list[Part]:
    """The parts of a range, in the order in which their weights apply."""
    is_list = not MORE_THAN_A_LIST.search(text)  # just words between commas, as most ranges are
    if is_list:
        tokens = text.replace(",", " ").split()
    else:
        text = _tidied(text)
        tokens = split_words(text)

    if len(tokens) == words.size and all(map(_is_one_card, tokens)):
        return [Part([words.hand(tokens)])]
    # So many numbers are surely meant as the 1,326 weights, even if some are missing.
    if words.size == 2 and len(tokens) > 100 and all(map(IS_NUMBER, tokens)):
        return _read_numbers(words.deck, tokens)

    if is_list and words.size == 2:  # which needs no parser
        if BARE_NUMBER.search(text):
            check_text(text, words, marked=set())
        parts = list(map(words.part, tokens))
    else:
        parser = _Parser(text, words)
        check_text(text, words, marked=set(parser.last_closed))
        parts = parser.parts(opening="", end="", depth=0)
    if words.size != 2 or len(parts) > FEW_PARTS:
        parts = without_repeats(parts)
    return check_parts(parts)


def _tidied(text: str) -> str:
    """The same range, with no spaces within a part, and without PioSolver's opening mark."""
    text = SOLVER_MARK.sub("", text)
    text = without_phrases(text)
    text = AROUND_COLON.sub(":", text)
    return SPACED_DASH.sub("-", text)


def _is_one_card(word: str) -> bool:
    return len(spelt_in(word) or ()) == 1


def _read_numbers(deck: Deck, numbers: list[str]) -> list[Part]:
    """A weight for each of the 1,326 hands, in order."""
    if len(numbers) != len(COMBINATIONS):
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(numbers):,}")
    parts = []
    for hand, number in zip(COMBINATIONS, numbers, strict=True):
        weight = weight_of(number, number)
        if weight:
            parts.append(Part((hand,), weight))
    if any(part.hands[0] & ~deck.mask for part in parts):
        raise InputError(f"a hand that is not in the {deck.game} deck has a weight above 0")
    return parts


class _Difference(NamedTuple):
    """The hands of one part that another lacks."""

    hands: Sequence[int]
    operands: tuple[Part, Part]  # kept alive, so that nothing else takes the ids of their hands


class _Parser:
    """Recursive descent, with a method for each rule of the grammar above.

    A short text can name millions of Omaha hands, so the work has a budget, counted in hands.
    Words that repeat share one list of hands, so the `id` of that list shows what is paid for.
    """

    def __init__(self, text: str, words: Vocabulary) -> None:
        self._words = words
        self._tokens: list[str] = TOKEN.findall(text)[::-1]  # the next is last
        self._hands_left = MOST_HANDS + PART_COST * len(self._tokens)
        self._seen: dict[int, Part] = {}
        self._differences: dict[tuple[int, int], _Difference] = {}
        # For each number, how many tokens follow its last closing mark. While more than that are
        # left, the mark is still to come, so "[75]" opens a weight and is not the hand 75.
        tokens = reversed(list(enumerate(self._tokens)))
        self.last_closed = {token[2:-1]: at for at, token in tokens if token.startswith("[/")}

    def parts(self, opening: str, end: str, depth: int) -> list[Part]:
        """Up to and with the bracket or mark `end`."""
        if depth > DEEPEST_GROUP:
            raise InputError(f"the range has groups nested over {DEEPEST_GROUP} deep")
        parts = []
        while self._next not in ("", end):
            parts += self._part(depth)
        if self._take() != end:
            raise bad_token(opening, f"is not closed by {quote(end)}")
        return parts

    def _part(self, depth: int) -> list[Part]:
        parts, weight = self._atom(depth)
        while weight is None and self._next == "!":
            self._take()
            removed, weight = self._atom(depth)
            for other in without_repeats(removed):
                parts = [self._without(part, other) for part in without_repeats(parts)]
        return parts if weight is None else [part.times(weight) for part in parts]

    def _without(self, part: Part, other: Part) -> Part:
        """The hands of `part` that `other` lacks, as "part!other" asks."""
        key = id(part.hands), id(other.hands)
        self._spend(PART_COST)
        if key not in self._differences:
            self._spend(len(part.hands) + len(other.hands))
            left = list(filterfalse(set(other.hands).__contains__, part.hands))
            kept = left if len(left) < len(part.hands) else part.hands
            self._differences[key] = _Difference(kept, operands=(part, other))
        removed = f"({other.text})" if "!" in other.text else other.text
        return Part(self._differences[key].hands, part.weight, f"{part.text}!{removed}"[:100])

    def _atom(self, depth: int) -> tuple[list[Part], float | None]:
        """A word or a group, and the weight that is written after it."""
        token = self._take()
        if token in ("", "!"):
            raise InputError("'!' needs hands on both sides", token="!")
        if token in tuple(CLOSING) or token.startswith("[/"):
            raise bad_token(token, "closes no group")
        if token in CLOSERS:
            parts = self.parts(token, CLOSERS[token], depth + 1)
            if not self._next.startswith((":", "@")):
                return parts, None
            _, group_weight = split_weight(self._take())
            return parts, group_weight
        # What is left is a group with its weight in front, "0.5(AA)" or "[50]AA[/50]", or a word.
        if token[-1] == "(":
            number = token[:-1]
            end = ")"
        elif token[0] == "[" and self.last_closed.get(token[1:-1], inf) < len(self._tokens):
            number = token[1:-1] + "%"
            end = f"[/{token[1:]}"
        else:
            return self._word(token.strip("[]"))
        weight = weight_of(number, token)
        return [part.times(weight) for part in self.parts(token, end, depth + 1)], None

    def _word(self, word: str) -> tuple[list[Part], float | None]:
        """As `_atom`. The weight is kept apart, since in "AK!AKs:0.5" it is that of the whole."""
        part = self._words.part(word)
        if id(part.hands) not in self._seen:
            self._seen[id(part.hands)] = part
            self._spend(len(part.hands))
        if ":" in word or "@" in word:
            return [Part(part.hands, text=part.text)], part.weight
        return [part], None

    def _spend(self, hands: int) -> None:
        self._hands_left -= hands
        if self._hands_left < 0:
            raise InputError(TOO_LARGE)

    @property
    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop() if self._tokens else ""
