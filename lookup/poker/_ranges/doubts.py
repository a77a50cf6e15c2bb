"""Range text that can mean two things.

The rule: where the manual has fixed no meaning, such text is refused, with both readings.
Where it has, and another tool reads the text otherwise, there is a note.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lookup._errors import InputError, quote
from lookup._support.words import SEPARATORS
from lookup.poker._ranges.parts import IS_NUMBER, NUMBER, Part, Vocabulary

IN_A_WORD = rf"[^{re.escape(SEPARATORS)}\s!]"
WORD = re.compile(rf"({IN_A_WORD}+)")
DECIMAL_COMMA = re.compile(rf"(?:[:@]0,[0-9]+|@[0-9]+,(?!([2-9])\1)[0-9]+)%?(?!{IN_A_WORD})")
AFTER_HANDS = re.compile(rf"(?<={IN_A_WORD})[ \t]*[(\[{{] *({NUMBER}%?) *[)\]}}]")
BEFORE_HANDS = re.compile(rf"\[({NUMBER})\][ \t]*\w")
HALVES = re.compile(r"(?<![^,;\n]) ?([\w*]{2}) ([\w*]{2}) ?(?![^,;\r\n:@])")  # of an Omaha hand
PAIR = re.compile(r"([2-9])\1")
ONE_CLASS = re.compile(r"[0-9A-Za-z]+")
OTHERWISE_IN_PROPOKERTOOLS = {
    r"[0-9]%(?![(])": "a per cent of hands follows another order there, and ':' means 'and'",
    "(?i)x": "x is a suit there, and here any card",
}


def check_text(text: str, words: Vocabulary, marked: set[str]) -> None:
    """`marked` are the numbers that have a closing mark, as in [/40]."""
    if comma := DECIMAL_COMMA.search(text):
        start = WORD.split(text[max(0, comma.start() - 20) : comma.start()] + " ")[-2:][0]
        shown = start.strip() + comma[0]
        raise InputError(
            f"{quote(shown)} may be one weight, or a weight and a hand: "
            f"write {quote(shown.replace(',', '.'))}, or put a space after the comma",
            token=shown,
        )
    for match in (*AFTER_HANDS.finditer(text), *BEFORE_HANDS.finditer(text)):
        is_group = match[0][0] == "(" and text[match.start() - 1] in "0123456789.%"
        if not (is_group or ("[" in match[0] and match[1] in marked)):
            raise _weight_or_hands(match[1])
    pieces = WORD.split(text)
    check_sheet(pieces[1::2], pieces[::2])
    for first, gap, second in zip(pieces[1::2], pieces[2::2], pieces[3::2], strict=False):
        is_open = first[-1] in "-\u2013" and not gap.strip(" \t")
        if is_open and words.knows(first + second):
            raise InputError(
                f"{quote(first + gap + second)} may be the span {quote(first + second)}, or "
                f"{quote(first)} and all below it, and more: remove the space, or add a comma",
                token=first,
            )
    for match in HALVES.finditer(text) if words.size == 4 else ():
        if words.knows(whole := match[1] + match[2]):
            raise InputError(
                f"{quote(match[0].strip())} may be {quote(whole)}, or two parts: "
                "remove the space, or add a comma",
                token=match[1],
            )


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
            doubtful |= numbers[at + 1] and not numbers[at] and hands[:2].upper() in ("AA", "KK")
        else:
            is_class = mark in " \t" and ONE_CLASS.fullmatch(hands)
            doubtful = is_row and (bool(is_class) or not is_alone) and not PAIR.fullmatch(number)
        if doubtful:
            raise _weight_or_hands(number)
    if (
        len(words) % 2
        or len(words) < 4
        or all(numbers)
        or re.search("[:@!]", "".join([*words, *gaps]))
    ):
        return
    has_rows = set(marks[1::2]).isdisjoint(marks[::2])
    for first in (1, 0):  # hands and numbers in turn
        unlikely = [word for word in words[first::2] if not PAIR.fullmatch(word)]
        if all(numbers[first::2]) and (has_rows or (unlikely and numbers.count(False) > 1)):
            raise _weight_or_hands([*unlikely, words[first]][0])


def dialect_notes(text: str, parts: Sequence[Part], has_groups: bool) -> Iterator[str]:
    """Only text with a mark of ProPokerTools' or of eval7's is likely to come from there."""
    if "@" in text or has_groups:
        yield from _notes_on_repeats(parts, has_groups)
    bare = re.sub(rf"@{NUMBER}%?", "@", text)
    for pattern, difference in OTHERWISE_IN_PROPOKERTOOLS.items():
        if "@" in text and re.search(pattern, bare):
            yield f"ProPokerTools reads {quote(text)} otherwise: {difference}"


def _notes_on_repeats(parts: Sequence[Part], has_groups: bool) -> Iterator[str]:
    weights: dict[int, float] = {}
    by_id: dict[int, float] = {}  # hands that come again need no second look
    for part in parts:
        is_new = id(part.hands) not in by_id
        shared = weights.keys() & part.hands if is_new else ()
        earlier = [weights[hand] for hand in shared] if is_new else [by_id[id(part.hands)]]
        if earlier and (has_groups or max(earlier) > part.weight):
            other = (
                "eval7 would add them up" if has_groups else "ProPokerTools would take the largest"
            )
            yield f"some hands have two weights, and the later one is taken; {other}"
            return
        by_id[id(part.hands)] = part.weight
        weights |= dict.fromkeys(part.hands if is_new else (), part.weight)


def _weight_or_hands(number: str) -> InputError:
    return InputError(
        f"{quote(number)} may be a weight, or more hands: write a weight as in "
        f"AA:{number.removesuffix('%')}%, or put a comma alone between all the parts",
        token=number,
    )
