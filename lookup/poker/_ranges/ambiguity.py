"""Text that people or tools read in different ways. It is refused, with a way to write each.

A *word* is a run of anything but separators, spaces and "!", and a *gap* is what lies between two
words. Much of the doubt comes from numbers: "75" may be seven-five, or a weight of 75%.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from lookup._errors import InputError
from lookup._inputs import SEPARATORS
from lookup._wording import bad_token, quote
from lookup.poker._ranges.parts import Vocabulary
from lookup.poker._ranges.weights import IS_NUMBER, NUMBER

IN_A_WORD = rf"[^{re.escape(SEPARATORS)}\s!]"
WORD = re.compile(rf"({IN_A_WORD}+)")
# As in ":0,75" and "@12,5". In "@50,77", what follows the comma is taken for a pair.
DECIMAL_COMMA = re.compile(rf"(?:[:@]0,[0-9]+|@[0-9]+,(?!([2-9])\1)[0-9]+)%?(?!{IN_A_WORD})")
# A number in brackets, as in "AA(75)" and in "[75] AA".
AFTER_HANDS = re.compile(rf"(?<={IN_A_WORD})[ \t]*[(\[{{] *({NUMBER}%?) *[)\]}}]")
BEFORE_HANDS = re.compile(rf"\[({NUMBER})\][ \t]*\w")
HALVES = re.compile(r"(?<![^,;\n]) ?([\w*]{2}) ([\w*]{2}) ?(?![^,;\r\n:@])")  # of an Omaha hand
ONE_OR_TWO = "remove the space, or add a comma"
PAIR = re.compile(r"([2-9])\1")  # A pair that is also a number, such as 77.
ONE_CLASS = re.compile(r"[0-9A-Za-z]+")  # Such as "AKs", but not "QQ+" or "22-55".
PER_CENT = re.compile(f"{NUMBER}%").fullmatch
SPACED_PER_CENT = re.compile(r"(?<![0-9.])([0-9.]+)\s+%")
OTHERWISE_IN_PROPOKERTOOLS = {
    r"[0-9]%(?![(])": "a per cent of hands follows another order",
    "(?i)x": "x is a suit",
}
SOME_RANKS = "[2-9TJQKAX*]{2,4}"
# Ranks in brackets, which may give them one suit. Round brackets after a weight, as in "50%(AK)",
# only make a group. Square ones must touch more of the hand, or they may be a list or a weight.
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


def check_text(text: str, words: Vocabulary, marked: set[str]) -> None:
    """Raise an error if the text of a range can be read in two ways.

    `words.size` is the number of cards in a hand, which is 4 in Omaha. `marked` are the numbers
    that have a closing mark, as 40 has in "[40]AA[/40]", and so are surely weights.
    """
    if words.size == 4:
        _check_suit_groups(text, marked)
    if "@" in text:
        _check_propokertools(text)
    _check_list_marks(text)
    _check_per_cent_signs(text)
    unweighted = _without_weight_marks(text, marked)
    if words.size == 4:
        _check_pieces_of_a_hand(unweighted)
    _check_wildcards(unweighted, words.size)
    _check_decimal_commas(text)
    _check_bracketed_numbers(text, marked)
    pieces = WORD.split(text)  # gaps and words in turn, with a gap at each end
    _check_sheet(words, pieces[1::2], gaps=pieces[::2])
    _check_neighbours(words, pieces[1::2], gaps=pieces[::2])
    if words.size == 4:
        _check_halves(text, words)


def _check_suit_groups(text: str, marked: set[str]) -> None:
    """In MonkerSolver's notation for Omaha, "(AK)" is an ace and a king of one suit."""
    for group in SUIT_GROUP.finditer(text):
        inside = group[0][1:-1]
        ranks = re.sub("[X*]", "", inside.upper())
        may_be_suited = len(set(ranks)) == len(ranks)  # The cards of a pair never are.
        if may_be_suited and ranks not in marked:
            raise InputError(
                f"the brackets of {quote(group[0])} may give cards one suit, as in MonkerSolver, "
                "whose notation is not read; or only group them: for the first, list the hands "
                "with their suits, such as 'AsKsQhJh'; for the second, leave the brackets out",
                token=group[0],
            )


def _check_propokertools(text: str) -> None:
    """Weights with "@" come from ProPokerTools, where some words name other hands than here."""
    unweighted = re.sub(rf"[@:]{NUMBER}%?", "", text)
    for pattern, difference in OTHERWISE_IN_PROPOKERTOOLS.items():
        if not re.search(pattern, unweighted):
            continue
        with_colons = re.sub(rf"@({NUMBER})%?", r":\1%", text)
        problem = f"a range with '@' may be ProPokerTools', where {difference}"
        advice = f"for the one here, write the weights as in {quote(with_colons, 500)}"
        raise InputError(f"{problem}: for that meaning, list the hands; {advice}")


def _check_list_marks(text: str) -> None:
    if mark := LIST_MARK.search(text):
        advice = "leave out the bullets or numbers, as in 'AA,KK'"
        raise bad_token(mark[1], f"is not a range, and looks like the mark of a list: {advice}")


def _check_per_cent_signs(text: str) -> None:
    if spaced := SPACED_PER_CENT.search(text):
        advice = f"write {quote(spaced[1] + '%')}"
        raise bad_token(spaced[0], f"has a space before its per cent sign: {advice}")


def _without_weight_marks(text: str, marked: set[str]) -> str:
    """The text with a comma for each mark such as "[40]", "[/40]" and "0.5("."""

    def replacement(mark: re.Match[str]) -> str:
        is_weight = mark[1] is None or mark[1] in marked
        return "," if is_weight else mark[0]

    return WEIGHT_MARK.sub(replacement, text)


def _check_pieces_of_a_hand(text: str) -> None:
    """Other tools read "[X][X][X][X]" and "(AA)(KK)" as one pattern, not as several parts."""
    if piece := PIECE_OF_A_HAND.search(text):
        problem = "may be a piece of one hand, as in poker-eval, whose notation is not read"
        advice = "write one hand without brackets, as in 'AAKK', or 'xxxxr' for four suits"
        raise bad_token(piece[0], f"{problem}: {advice}; or put commas between the parts")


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
        raise bad_token(word, f"may be every hand, or {other}: {advice}")


def _check_decimal_commas(text: str) -> None:
    """In "AA:0,75", the comma may be a decimal point, or stand before the hand 75."""
    comma = DECIMAL_COMMA.search(text)
    if not comma:
        return
    before = text[max(0, comma.start() - 20) : comma.start()]
    words_before = WORD.findall(before)
    hands = words_before[-1] if words_before else before.strip()
    shown = hands + comma[0]
    whole = shown.replace("@0,", ":0,").replace(",", ".")
    advice = f"write {quote(whole)}, or put a space after the comma"
    raise bad_token(shown, f"may be one weight, or a weight and a hand: {advice}")


def _check_bracketed_numbers(text: str, marked: set[str]) -> None:
    """In "AA(75)" and "[75] AA", the number may be a weight."""
    for match in (*AFTER_HANDS.finditer(text), *BEFORE_HANDS.finditer(text)):
        whole, number = match.group(0, 1)
        is_group = whole[0] == "(" and text[match.start() - 1] in "0123456789.%"
        is_mark = "[" in whole and number in marked
        if not (is_group or is_mark):
            raise _weight_or_hands(number)


def _check_sheet(vocabulary: Vocabulary, words: Sequence[str], gaps: Sequence[str]) -> None:
    """Refuse hands beside bare numbers, as when two columns of a spreadsheet are pasted.

    `gaps[n]` comes before `words[n]`, and one more gap ends the text.
    """
    # Separators are gaps that are tidied so as to be compared: ", " and "," are then the same.
    inner = [gap.strip(" ").replace("\r\n", "\n") or " " for gap in gaps[1:-1]]
    separators = ["", *inner, ""]
    is_number = [
        bool(IS_NUMBER(word)) and not gap.startswith("(")
        for word, gap in zip(words, gaps[1:], strict=True)
    ]
    _check_rows(vocabulary, words, separators, is_number)
    has_weights = re.search("[:@!]", "".join([*words, *gaps]))
    if not has_weights:
        _check_columns(words, separators, is_number)


def _check_rows(
    vocabulary: Vocabulary, words: Sequence[str], separators: list[str], is_number: list[bool]
) -> None:
    """Refuse a number that stands with some hands, apart from the other words.

    Two words make a *row* if what parts them differs from what lies on each side of them, as in
    "AA 75, KK 50". In "AA,75,KK" there is no row, and so no sign here that 75 is a weight.
    """
    is_only_pair = len(words) == 2
    for at, pair in enumerate(pairwise(words)):
        before, between, after = separators[at : at + 3]
        if not any(is_number[at : at + 2]) or not re.fullmatch("[ \t,;|\"']+", between):
            continue
        hands, number = pair if is_number[at + 1] else pair[::-1]
        if ":" in hands or "@" in hands:
            continue
        is_row = between not in (before, after)
        is_spaced = between in " \t"
        # With just two words, any separator makes a row, so that alone shows nothing.
        if number.endswith("%"):
            is_doubtful = is_spaced or (is_row and not is_only_pair)
        elif not is_row or PAIR.fullmatch(number):
            is_doubtful = False
        else:
            is_doubtful = not is_only_pair or (is_spaced and bool(ONE_CLASS.fullmatch(hands)))
        if is_doubtful:
            raise _weight_or_hands(number, _example_hands(vocabulary, hands))


def _check_columns(words: Sequence[str], separators: list[str], is_number: list[bool]) -> None:
    """Refuse hands and numbers that come in turn, whichever are first."""
    if len(words) % 2 or len(words) < 4 or all(is_number):
        return
    # There are rows if one kind of separator lies within each two words, and another around them.
    has_rows = set(separators[1::2]).isdisjoint(separators[::2])
    for column in (1, 0):
        if not all(is_number[column::2]):
            continue
        # A number such as 77 is a likely hand, and one such as 75 is a likelier weight.
        like_weights = [word for word in words[column::2] if not PAIR.fullmatch(word)]
        if like_weights and (has_rows or is_number.count(False) > 1):
            raise _weight_or_hands(like_weights[0])
        if has_rows:
            raise _weight_or_hands(words[column])


def _check_neighbours(vocabulary: Vocabulary, words: Sequence[str], gaps: Sequence[str]) -> None:
    """Refuse two words that may be one part, as "QQ,50%" and "QQ- 88" may."""
    for at, (first, second) in enumerate(pairwise(words)):
        gap = gaps[at + 1]
        after = gaps[at + 2]
        is_bare = PER_CENT(second) and not re.match(r"\(|\s*!", after)
        if is_bare and not re.search("[:@!(]", first + gap):
            raise _weight_or_hands(second, _example_hands(vocabulary, first))
        is_open = first[-1] in "-\u2013" and not gap.strip(" \t")
        if is_open and vocabulary.knows(first + second):
            meanings = f"the span {quote(first + second)}, or {quote(first)} and all below it"
            problem = f"{quote(first + gap + second)} may be {meanings}, and more"
            raise InputError(f"{problem}: {ONE_OR_TWO}", token=first)


def _check_halves(text: str, words: Vocabulary) -> None:
    """In Omaha, "AA KK" may be one hand."""
    for match in HALVES.finditer(text):
        whole = match[1] + match[2]
        if words.knows(whole):
            problem = f"{quote(match[0].strip())} may be {quote(whole)}, or two parts"
            raise InputError(f"{problem}: {ONE_OR_TWO}", token=match[1])


def _example_hands(vocabulary: Vocabulary, word: str) -> str:
    """The user's own word, unless advice that held it would be refused too."""
    return word if vocabulary.knows(word) else "AA"


def _weight_or_hands(number: str, hands: str = "AA") -> InputError:
    """The error for a number that may be the weight of the hands beside it."""
    if number.endswith("%"):
        as_weight = f"{hands}:{number}"
        as_hands = f"{hands},0%-{number}"
    else:
        unit = "%" if float(number) > 1 else ""
        as_weight = f"{hands}:{number}{unit}"
        as_hands = f"{hands},{number}"
        if not re.fullmatch("[2-9]{2}", number):
            problem = f"{quote(number)} stands like a weight: write {quote(as_weight)}"
            return InputError(f"{problem}, and so for each part", token=number)
    return bad_token(
        number,
        f"may be a weight, or more hands: write {quote(as_weight)} for the first, "
        f"or {quote(as_hands)} for the second, with a comma alone between all the parts",
    )
