"""Range text that can mean two things is refused, with a spelling for each meaning."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lookup._errors import InputError, quote
from lookup._support.words import SEPARATORS
from lookup.poker._ranges.parts import IS_NUMBER, NUMBER, Part, Vocabulary, names_of

IN_A_WORD = rf"[^{re.escape(SEPARATORS)}\s!]"
WORD = re.compile(rf"({IN_A_WORD}+)")
DECIMAL_COMMA = re.compile(rf"(?:[:@]0,[0-9]+|@[0-9]+,(?!([2-9])\1)[0-9]+)%?(?!{IN_A_WORD})")
AFTER_HANDS = re.compile(rf"(?<={IN_A_WORD})[ \t]*[(\[{{] *({NUMBER}%?) *[)\]}}]")
BEFORE_HANDS = re.compile(rf"\[({NUMBER})\][ \t]*\w")
HALVES = re.compile(r"(?<![^,;\n]) ?([\w*]{2}) ([\w*]{2}) ?(?![^,;\r\n:@])")  # of an Omaha hand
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


def check_text(text: str, words: Vocabulary, marked: set[str]) -> None:
    """`marked` are the numbers that have a closing mark, as in [/40]."""
    _check_dialects(text, words.size, marked)
    if comma := DECIMAL_COMMA.search(text):
        start = WORD.split(text[max(0, comma.start() - 20) : comma.start()] + " ")[-2:][0]
        shown = start.strip() + comma[0]
        whole = shown.replace("@0,", ":0,").replace(",", ".")
        raise InputError(
            f"{quote(shown)} may be one weight, or a weight and a hand: "
            f"write {quote(whole)}, or put a space after the comma",
            token=shown,
        )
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
        else:
            is_class = mark in " \t" and ONE_CLASS.fullmatch(hands)
            doubtful = is_row and (bool(is_class) or not is_alone) and not PAIR.fullmatch(number)
        if doubtful:
            raise _weight_or_hands(number, hands)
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
            raise InputError(
                f"a range with '@' may be ProPokerTools', where {difference}: for that meaning, "
                f"list the hands; for the one here, write the weights as in {quote(ours, 500)}"
            )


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
    first, second = (
        ",".join(both) for both in ([one, *spelt(later, earlier)], [*spelt(earlier, later), other])
    )
    hand = "".join(names_of(max(set(earlier.hands).intersection(later.hands))))
    return InputError(
        f"{quote(one)} and {quote(other)} give {hand} two weights, and tools differ on which "
        f"holds: write {quote(first, 500)} for the first, or {quote(second, 500)} for the second",
        token=other,
    )


def _weight_or_hands(number: str, hands: str = "AA") -> InputError:
    value = number.removesuffix("%")
    weighted = f"{hands}:{number}{'%' * (value == number and float(value) > 1)}"
    more = f"{hands},{'0%-' * (value != number)}{number}"
    if value == number and not re.fullmatch("[2-9]{2}", number):
        problem = f"{quote(number)} stands like a weight: write {quote(weighted)}"
        return InputError(f"{problem}, and so for each part", token=number)
    return InputError(
        f"{quote(number)} may be a weight, or more hands: write {quote(weighted)} for the first, "
        f"or {quote(more)} for the second, with a comma alone between all the parts",
        token=number,
    )
