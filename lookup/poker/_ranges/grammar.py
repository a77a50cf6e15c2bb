"""Ranges as people and other tools write them: parts, groups and weights.

    range  = part*  |  1,326 numbers                    between any separators
    part   = atom ("!" atom)* [weight]                  a later weight holds within a wider part
    atom   = hands  |  "(" part* ")"                    or in square or curly brackets
           | number ["%"] "(" part* ")"  |  "[" number "]" part* "[/" number "]"
    weight = ":" number ["%"]  |  "@" number            the last is a per cent

`parts` says what hands are. Text that can mean two things is refused, with a spelling for each.
"""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import filterfalse, pairwise
from math import inf, isfinite
from numbers import Real
from typing import Any

from lookup._cards import Deck, names_of
from lookup._errors import InputError, ambiguous, quote, refusal, wrong_type
from lookup._inputs import CLOSING, OPENING, SEPARATORS, split_words
from lookup._suits import COMBINATIONS
from lookup.poker._notation import card_counts, spelt_in, without_phrases
from lookup.poker._ranges.parts import IS_NUMBER, NUMBER, Part, Vocabulary, split_weight, weight_of

IN_A_WORD = rf"[^{re.escape(SEPARATORS)}\s!]"
EMPTY = "the range is empty: expected a hand with a weight above 0"
DEEPEST_GROUP = 50
MOST_HANDS = 4_000_000  # that the different parts of a range may name
TOO_LARGE = f"the parts of the range name over {MOST_HANDS:,} hands between them"
PART_COST = 50  # the work of handling a part, in hands
FEW_PARTS = 50

TOKEN = re.compile(rf"\[/?{NUMBER}\]|{NUMBER}%?\(|{IN_A_WORD}+|[{re.escape(OPENING + CLOSING)}!]")
MORE_THAN_A_LIST = re.compile(r"[^0-9A-Za-z,+:.-](?<!, )|:0,")
BARE_NUMBER = re.compile(r"(?<![^, ])([0-9])(?!\1)[0-9](?![^,])")
AROUND_COLON = re.compile(r"""["']?[ \t]?:[ \t]*""")
SPACED_DASH = re.compile("(?<=\\S)[ \t]+[-\u2013][ \t]+")
SOLVER_MARK = re.compile(r"\A\W*?#Range[0-9]#")
CLOSERS = dict(zip(OPENING, CLOSING, strict=True))

WORD = re.compile(rf"({IN_A_WORD}+)")
DECIMAL_COMMA = re.compile(rf"(?:[:@]0,[0-9]+|@[0-9]+,(?!([2-9])\1)[0-9]+)%?(?!{IN_A_WORD})")
AFTER_HANDS = re.compile(rf"(?<={IN_A_WORD})[ \t]*[(\[{{] *({NUMBER}%?) *[)\]}}]")
BEFORE_HANDS = re.compile(rf"\[({NUMBER})\][ \t]*\w")
HALVES = re.compile(r"(?<![^,;\n]) ?([\w*]{2}) ([\w*]{2}) ?(?![^,;\r\n:@])")  # of an Omaha hand
ONE_OR_TWO = "remove the space, or add a comma"
PAIR = re.compile(r"([2-9])\1")
ONE_CLASS = re.compile(r"[0-9A-Za-z]+")
PER_CENT = re.compile(f"{NUMBER}%").fullmatch
OTHERWISE_IN_PROPOKERTOOLS = {
    r"[0-9]%(?![(])": "a per cent of hands follows another order",
    "(?i)x": "x is a suit",
}
SOME_RANKS = "[2-9TJQKAX*]{2,4}"
# In brackets, and so perhaps of one suit. Square ones alone may be a list, or a weight's mark.
SUIT_GROUP = re.compile(
    rf"(?<![0-9]%)(?<!\.[0-9])(?<!\.[0-9]{{2}})\(({SOME_RANKS})\)"
    rf"|(?<=[\w\]])\[({SOME_RANKS})\]|\[({SOME_RANKS})\](?=[\w\[])",
    re.IGNORECASE,
)
# What starts an item of a list in prose. A numbered list is known by its first number.
LIST_MARK = re.compile(r"(?:^|[,\r\n])[ \t]*([-+>\u2013\u2014\u2022\u00b7\u25e6]|1[.)])[ \t]+\w")
WILDCARDS = {2: re.compile(r"\*{1,2}"), 4: re.compile(r"[*Xx]{1,3}")}  # by the size of a hand
WEIGHT_MARK = re.compile(rf"\[/?({NUMBER})\]|(?<![\w*.]){NUMBER}%?\(")
FEW_CARDS = "(?:[2-9TJQKAX*][CDHS]?){1,3}"
BRACKETED = rf"[(\[{{]{FEW_CARDS}[)\]}}]"
# A part of an Omaha hand in brackets, with more of the hand beside it.
PIECE_OF_A_HAND = re.compile(
    rf"(?<=[\w*)\]}}]){BRACKETED}|{BRACKETED}(?=[\w*(\[{{])|\[{FEW_CARDS}\](?= +\[{FEW_CARDS}\])",
    re.IGNORECASE,
)


def read_parts(words: Vocabulary, text: str) -> list[Part]:
    """In the order in which their weights apply."""
    is_list = not MORE_THAN_A_LIST.search(text)
    if is_list:
        tokens = text.replace(",", " ").split()
    else:
        text = without_phrases(SOLVER_MARK.sub("", text))
        text = SPACED_DASH.sub("-", AROUND_COLON.sub(":", text))
        tokens = split_words(text)
    if len(tokens) == words.size and all(len(spelt_in(word) or ()) == 1 for word in tokens):
        return [Part([words.hand(tokens)])]
    if words.size == 2 and len(tokens) > 100 and all(map(IS_NUMBER, tokens)):
        return _read_numbers(words.deck, tokens)
    if is_list and words.size == 2:
        if BARE_NUMBER.search(text):
            check_text(text, words, set())
        parts = list(map(words.part, tokens))
    else:
        parser = _Parser(text, words)
        check_text(text, words, set(parser.last_closed))
        parts = parser.parts("", "", 0)
    is_short = words.size == 2 and len(parts) <= FEW_PARTS
    return _checked(parts if is_short else _without_repeats(parts))


def _checked(parts: list[Part]) -> list[Part]:
    if len({part.weight for part in parts}) > 1:
        if (count := sum(map(len, hands := [part.hands for part in parts]))) > MOST_HANDS:
            raise InputError(TOO_LARGE)
        if len(set().union(*hands)) < count:
            check_weights(parts)
    return parts


def merged(parts: Iterable[Mapping[Any, float]]) -> dict[Any, float]:
    weights: dict[Any, float] = {}
    for part in parts:
        weights |= part
    if not all(weights.values()):
        weights = {hand: weight for hand, weight in weights.items() if weight}
    if not weights:
        raise InputError(EMPTY)
    return weights


def read_mapping(words: Vocabulary, keys: Sequence[Any], values: Sequence[Any]) -> tuple[Any, Any]:
    """Arrays of a dict's hands and their weights. A key is one hand, or the text of a range."""
    if set(map(type, values)) != {float} or not (isfinite(sum(values)) and min(values) >= 0):
        values = list(map(_any_weight, values))
    hands = list(map(words.spelt_hand, keys))
    if len(set(hands) - {0}) == len(hands):
        return array("Q", hands), array("d", values)
    parts, count = list[Part](), 0
    for key, weight in zip(keys, values, strict=True):
        is_range = isinstance(key, str) and not all(card_counts(key))
        own = read_parts(words, key) if is_range else [Part([words.hand(key)])]
        parts += [part.times(weight) for part in own]
        if (count := count + sum(len(part.hands) for part in own)) > MOST_HANDS:
            raise InputError(TOO_LARGE)
    return packed(_checked(parts))


def packed(parts: list[Part]) -> tuple[Any, Any]:
    hands, weights = array("Q"), array("d")
    for part in parts:
        hands += part.packed[0]
        weights += part.packed[1]
    return hands, weights


def _without_repeats(parts: list[Part]) -> list[Part]:
    """Only a part's first mention, which places its hands, and its last, which may weigh them."""
    keys = [(id(part.hands), part.weight) for part in parts]
    last = {key: at for at, key in enumerate(keys)}
    first = {key: at for at, key in reversed(list(enumerate(keys)))}
    return [parts[at] for at in sorted({*first.values(), *last.values()})]


def _read_numbers(deck: Deck, words: list[str]) -> list[Part]:
    if len(words) != len(COMBINATIONS):
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(words):,}")
    pairs = zip(COMBINATIONS, words, strict=True)
    parts = [Part((hand,), weight) for hand, word in pairs if (weight := weight_of(word, word))]
    if any(part.hands[0] & ~deck.mask for part in parts):
        raise InputError(f"a hand that is not in the {deck.game} deck has a weight above 0")
    return parts


class _Parser:
    def __init__(self, text: str, words: Vocabulary) -> None:
        self._words, self._tokens = words, TOKEN.findall(text)[::-1]  # the next is last
        self._hands_left = MOST_HANDS + PART_COST * len(self._tokens)
        self._seen: dict[int, Part] = {}
        self._differences: dict[tuple[int, int], tuple[Sequence[int], Part, Part]] = {}
        # For each number, how many tokens follow its last closing mark.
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
            raise refusal(opening, f"is not closed by {quote(end)}")
        return parts

    def _part(self, depth: int) -> list[Part]:
        parts, weight = self._atom(depth)
        while weight is None and self._next == "!":
            self._take()
            removed, weight = self._atom(depth)
            for other in _without_repeats(removed):
                parts = [self._without(part, other) for part in _without_repeats(parts)]
        return parts if weight is None else [part.times(weight) for part in parts]

    def _without(self, part: Part, other: Part) -> Part:
        key = id(part.hands), id(other.hands)
        self._spend(PART_COST)
        if key not in self._differences:
            self._spend(len(part.hands) + len(other.hands))
            left = list(filterfalse(set(other.hands).__contains__, part.hands))
            # The operands are kept, so that nothing else takes their ids.
            kept = left if len(left) < len(part.hands) else part.hands
            self._differences[key] = kept, part, other
        removed = f"({other.text})" if "!" in other.text else other.text
        return Part(self._differences[key][0], part.weight, f"{part.text}!{removed}"[:100])

    def _atom(self, depth: int) -> tuple[list[Part], float | None]:
        """A word or a group, and the weight that is written after it."""
        token = self._take()
        if token in ("", "!"):
            raise InputError("'!' needs hands on both sides", token="!")
        if token in tuple(CLOSING) or token.startswith("[/"):
            raise refusal(token, "closes no group")
        if token in CLOSERS:
            parts = self.parts(token, CLOSERS[token], depth + 1)
            return parts, split_weight(self._take())[1] if self._next[:1] in (":", "@") else None
        if token[-1] == "(":
            number, end = token[:-1], ")"
        elif token[0] == "[" and self.last_closed.get(token[1:-1], inf) < len(self._tokens):
            number, end = token[1:-1] + "%", f"[/{token[1:]}"
        else:
            return self._word(token.strip("[]"))
        weight = weight_of(number, token)
        return [part.times(weight) for part in self.parts(token, end, depth + 1)], None

    def _word(self, word: str) -> tuple[list[Part], float | None]:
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


def _any_weight(given: Any) -> float:
    if type(given) is not int and (type(given) is bool or not isinstance(given, Real | Decimal)):
        raise wrong_type("a number as a weight", given)
    try:
        weight = float(given)
    except (OverflowError, ValueError):
        raise InputError("a weight is too large for a float") from None
    if given and not weight:
        raise InputError("a weight is too small for a float")
    if weight < 0 or not isfinite(weight):
        problem = f"{weight} is a bad weight: expected a finite number from 0 up"
        raise InputError(problem, token=str(weight))
    return weight


def check_text(text: str, words: Vocabulary, marked: set[str]) -> None:
    """`marked` are the numbers that have a closing mark, as in [/40]."""
    _check_dialects(text, words.size, marked)
    _check_list_marks(text)
    unweighted = _without_weight_marks(text, marked)
    if words.size == 4:
        _check_pieces_of_a_hand(unweighted)
    _check_wildcards(unweighted, words.size)
    if comma := DECIMAL_COMMA.search(text):
        start = WORD.split(text[max(0, comma.start() - 20) : comma.start()] + " ")[-2:][0]
        shown = start.strip() + comma[0]
        whole = shown.replace("@0,", ":0,").replace(",", ".")
        advice = f"write {quote(whole)}, or put a space after the comma"
        raise refusal(shown, f"may be one weight, or a weight and a hand: {advice}")
    for match in (*AFTER_HANDS.finditer(text), *BEFORE_HANDS.finditer(text)):
        is_group = match[0][0] == "(" and text[match.start() - 1] in "0123456789.%"
        if not (is_group or ("[" in match[0] and match[1] in marked)):
            raise _weight_or_hands(match[1])
    pieces = WORD.split(text)
    check_sheet(pieces[1::2], pieces[::2])
    neighbours = zip(pieces[1::2], pieces[2::2], pieces[3::2], pieces[4::2], strict=False)
    for first, gap, second, after in neighbours:
        is_bare = PER_CENT(second) and not re.match(r"\(|\s*!", after)
        if is_bare and not re.search("[:@!(]", first + gap):
            raise _weight_or_hands(second, first)
        is_open = first[-1] in "-\u2013" and not gap.strip(" \t")
        if is_open and words.knows(first + second):
            meanings = f"the span {quote(first + second)}, or {quote(first)} and all below it"
            problem = f"{quote(first + gap + second)} may be {meanings}, and more"
            raise InputError(f"{problem}: {ONE_OR_TWO}", token=first)
    for match in HALVES.finditer(text) if words.size == 4 else ():
        if words.knows(whole := match[1] + match[2]):
            problem = f"{quote(match[0].strip())} may be {quote(whole)}, or two parts"
            raise InputError(f"{problem}: {ONE_OR_TWO}", token=match[1])


def _without_weight_marks(text: str, marked: set[str]) -> str:
    """The text with a comma for each mark such as "[40]", "[/40]" and "0.5("."""

    def replacement(mark: re.Match[str]) -> str:
        is_weight = mark[1] is None or mark[1] in marked
        return "," if is_weight else mark[0]

    return WEIGHT_MARK.sub(replacement, text)


def _check_list_marks(text: str) -> None:
    if mark := LIST_MARK.search(text):
        advice = "leave out the bullets or numbers, as in 'AA,KK'"
        raise refusal(mark[1], f"is not a range, and looks like the mark of a list: {advice}")


def _check_pieces_of_a_hand(text: str) -> None:
    """Other tools read "[X][X][X][X]" and "(AA)(KK)" as one pattern, not as several parts."""
    if piece := PIECE_OF_A_HAND.search(text):
        problem = "may be a piece of one hand, as in poker-eval, whose notation is not read"
        advice = "write one hand without brackets, as in 'AAKK', or 'xxxxr' for four suits"
        raise refusal(piece[0], f"{problem}: {advice}; or put commas between the parts")


def _check_wildcards(text: str, size: int) -> None:
    """A bullet, or a stray x of an Omaha hand, would swallow the other parts as "every hand".

    That meaning is of use only beside "!", or as a first part that later ones give other weights.
    """
    pieces = WORD.split(text)
    words, gaps = pieces[1::2], pieces[::2]
    for at, word in enumerate(words):
        if len(words) == 1 or not WILDCARDS[size].fullmatch(word):
            continue
        before, after = gaps[at], gaps[at + 1]
        if "!" in before or "!" in after:
            continue
        if at == 0 and (re.search(r"[,;|\r\n]", after) or words[1][0] in ":@"):
            continue
        other = "a bullet" if size == 2 else "a bullet or a piece of a hand"
        advice = "write 'random' for the first; for the second, write the parts as in 'AA,KK'"
        raise refusal(word, f"may be every hand, or {other}: {advice}")


def check_sheet(words: Sequence[str], gaps: Sequence[str]) -> None:
    """Refuse hands beside bare numbers, as a sheet has them. There is a gap round every word."""
    marks = ["", *(gap.strip(" ").replace("\r\n", "\n") or " " for gap in gaps[1:-1]), ""]
    numbers = [
        bool(IS_NUMBER(word)) and not gap.startswith("(")
        for word, gap in zip(words, gaps[1:], strict=True)
    ]
    for at, pair in enumerate(pairwise(words)):
        before, mark, after = marks[at : at + 3]
        if not any(numbers[at : at + 2]) or not re.fullmatch("[ \t,;|\"']+", mark):
            continue
        hands, number = pair if numbers[at + 1] else pair[::-1]
        if ":" in hands or "@" in hands:
            continue
        is_row, is_alone = mark not in (before, after), len(words) == 2
        if number.endswith("%"):
            doubtful = mark in " \t" or (is_row and not is_alone)
        else:
            is_class = mark in " \t" and ONE_CLASS.fullmatch(hands)
            doubtful = is_row and (bool(is_class) or not is_alone) and not PAIR.fullmatch(number)
        if doubtful:
            raise _weight_or_hands(number, hands)
    has_weights = re.search("[:@!]", "".join([*words, *gaps]))
    if len(words) % 2 or len(words) < 4 or all(numbers) or has_weights:
        return
    has_rows = set(marks[1::2]).isdisjoint(marks[::2])
    for first in (1, 0):  # hands and numbers in turn
        unlikely = [word for word in words[first::2] if not PAIR.fullmatch(word)]
        if all(numbers[first::2]) and (has_rows or (unlikely and numbers.count(False) > 1)):
            raise _weight_or_hands([*unlikely, words[first]][0])


def _check_dialects(text: str, size: int, marked: set[str]) -> None:
    for match in SUIT_GROUP.finditer(text) if size == 4 else ():
        ranks = re.sub("[X*]", "", match[match.lastindex or 0].upper())
        if len(set(ranks)) == len(ranks) and ranks not in marked:
            raise InputError(
                f"the brackets of {quote(match[0])} may give cards one suit, as in MonkerSolver, "
                "whose notation is not read; or only group them: for the first, list the hands "
                "with their suits, such as 'AsKsQhJh'; for the second, leave the brackets out",
                token=match[0],
            )
    for pattern, difference in OTHERWISE_IN_PROPOKERTOOLS.items():
        if "@" in text and re.search(pattern, re.sub(rf"[@:]{NUMBER}%?", "", text)):
            ours = re.sub(rf"@({NUMBER})%?", r":\1%", text)
            problem = f"a range with '@' may be ProPokerTools', where {difference}"
            here = f"for the one here, write the weights as in {quote(ours, 500)}"
            raise InputError(f"{problem}: for that meaning, list the hands; {here}")


def check_weights(parts: Sequence[Part]) -> None:
    """A hand may get a second weight only from a part that lies within an earlier, wider one."""
    givers: dict[int, Part] = {}  # by hand, the widest part that gave it its present weight
    sets: dict[Part, set[int]] = {}
    for part in parts:
        shared = givers.keys() & part.hands
        earlier = sorted({givers[hand] for hand in shared}, key=lambda other: other.text)
        for other in (other for other in earlier if other.weight != part.weight):
            hands = sets.get(other) or sets.setdefault(other, set(other.hands))
            if len(part.hands) >= len(hands) or not hands.issuperset(part.hands):
                raise _two_weights(other, part)
        wider = {e for e in earlier if e.weight == part.weight and len(e.hands) > len(part.hands)}
        kept = {hand: givers[hand] for hand in shared if givers[hand] in wider}
        givers |= dict.fromkeys(part.hands, part) | kept


def _two_weights(earlier: Part, later: Part) -> InputError:
    def spelt(part: Part, other: Part | None = None) -> list[str]:
        if other and set(other.hands).issuperset(part.hands):
            return []
        removed = f"!({other.text})" if other and "!" in other.text else other and f"!{other.text}"
        return [f"{part.text}{removed or ''}{f':{part.weight:.15g}' * (part.weight != 1)}"]

    (one,), (other,) = spelt(earlier), spelt(later)
    first = ",".join([one, *spelt(later, earlier)])
    second = ",".join([*spelt(earlier, later), other])
    hand = "".join(names_of(max(set(earlier.hands).intersection(later.hands))))
    problem = f"{quote(one)} and {quote(other)} give {hand} two weights"
    problem += ", and tools differ on which holds"
    return ambiguous(problem, quote(first, 500), quote(second, 500), other)


def _weight_or_hands(number: str, hands: str = "AA") -> InputError:
    value = number.removesuffix("%")
    weighted = f"{hands}:{number}{'%' * (value == number and float(value) > 1)}"
    more = f"{hands},{'0%-' * (value != number)}{number}"
    if value == number and not re.fullmatch("[2-9]{2}", number):
        problem = f"{quote(number)} stands like a weight: write {quote(weighted)}"
        return InputError(f"{problem}, and so for each part", token=number)
    return refusal(
        number,
        f"may be a weight, or more hands: write {quote(weighted)} for the first, "
        f"or {quote(more)} for the second, with a comma alone between all the parts",
    )
