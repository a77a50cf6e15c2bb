"""How a row lays out its cards: by names, labels or groups; and its template for the scanner."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, repeat

from lookup._cards import FLOP, PLAIN_SEPARATORS, TURN
from lookup._errors import InputError, listed, quote
from lookup._files import Format, Header, key_of
from lookup._inputs import CLOSING, LONG_TEXT, OPENING, split_words
from lookup.poker._notation import card_words, in_letters, spelt_in, without_phrases

FIRST, SECOND, BOARD, ON_TURN, ON_RIVER, THIRD_PLAYER = range(6)  # BOARD may be just the flop
GAP = "[ _-]?"
# What may follow a name, as in hero_cards, p1 card 2 and flop3.
SUFFIX = rf"(?:{GAP}hole)?(?: hand(?! ?\d)|[_-]?hand|{GAP}(?:cards?|c))?(?:{GAP}\d)?"
PLAYER = f"(?:player|p|hand|seat){GAP}"
DEAL_NAMES = (
    f"hero|{PLAYER}(?:1|one)|(?:first|1st){GAP}player",
    f"villain|{PLAYER}(?:2|two)|(?:second|2nd){GAP}player",
    "board|community|flop",
    "turn",
    "river",
    f"{PLAYER}[03-9]",
)
FEWEST_CARDS = 5  # that make a line of any words a row
BRACKETS = OPENING + CLOSING
MARKS = (BRACKETS, ",", ";", "|", "\t", "\"'`")
WHITE_SPACE = re.compile("[\\s\udca0]")


def count_cards(text: str) -> int:
    """0 unless the text is all cards."""
    counts = [len(spelt_in(word) or ()) for word in card_words(text[:LONG_TEXT])]
    return sum(counts) if all(counts) else 0


def holds_cards(line: str) -> bool:
    """Whether half of its words are cards, or five ranks stand as they would with lost suits."""
    # With the suit first, a name such as c2 is a card; but c1 is none, and starts such a list.
    words = card_words(re.sub(r"(?i)\b([cdhs])[01]\b(?:\W+\1\d+\b)+", "", line))
    cards = [word for word in words if spelt_in(word)]
    if cards and 2 * len("".join(cards)) >= len("".join(words)):
        return True
    text = in_letters(" ".join(words))
    ranks = re.findall(
        r"(?i:(?:(?:10|[2-9TJQKA])[cdhs]){2,})"
        r"|(?<![A-Za-z0-9])(?:10|[2-9](?![0-9])|[TJQKA](?![a-z]{2})|[tjqka][cdhs]?\b)",
        # Headers count their columns: card 1, card 2 and so on.
        re.sub(r"(?i)\b(card|player|hand|board|flop|hero|villain)[ _-]\d\b", "", text),
    )
    return sum(max(1, len(rank) // 2) for rank in ranks) >= FEWEST_CARDS or any(
        2 * len(rank) > len(text) > 3 for rank in ranks
    )


def split_labels(line: str) -> list[tuple[str, str]]:
    """Each label of a line, and the cards that follow it; nothing if it is no such line."""
    label, *pieces = re.split("[:=]", without_phrases(line))
    groups = []
    for number, piece in enumerate(pieces, 1):
        words = split_words(piece)
        last = number == len(pieces)
        cards = next((at for at, word in enumerate(words) if not spelt_in(word)), len(words))
        cards = len(words) if last else min(cards, len(words) - 1)
        if not words or any(map(spelt_in, split_words(label)[:-1])):
            return []
        if cards:
            groups.append((" ".join(split_words(label)), " ".join(words[:cards])))
        label = " ".join(words[cards:])
    return groups


class Labels:
    """The rule: each line has the labels of the first, each once, and in any order."""

    def __init__(self, form: Format) -> None:
        self._part = form.part
        self.first: Sequence[str] = ()
        self._own: dict[str, int] = {}  # what the first line's unknown labels stand for
        self.reordered = False  # whether any line has left the usual order

    def parts(self, labels: Sequence[str]) -> list[int]:
        keys = list(map(key_of, labels))
        known = {key: part for key in keys if (part := self._part(key)) is not None}
        unknown = [key for key in keys if key not in known]
        taken = {min(part, BOARD) for part in known.values()}
        if not self.first:
            free = [part for part in (FIRST, SECOND, BOARD) if part not in taken]
            self._own = dict(zip(unknown, free, strict=False))
        has_third = THIRD_PLAYER in known.values() or not taken.isdisjoint(self._own.values())
        if has_third or len(set(keys)) < len(keys) or set(unknown) != set(self._own):
            raise self.refusal(labels)
        self.first = self.first or labels
        parts = [(self._own | known)[key] for key in keys]
        self.reordered |= parts != sorted(parts)
        return parts

    def check_lone(self, label: str) -> None:
        """One label over all the cards may number the deal, but cannot be a player's."""
        key = key_of(label)
        is_known = self._part(key) is not None and not key.startswith("hand")
        if self.reordered or key in self._own or is_known:
            raise self.refusal([label])

    def refusal(self, labels: Sequence[str]) -> InputError:
        found = listed(map(quote, labels), "and") if labels else "none"
        if not self.first:
            return InputError(f"expected two players and a board, found the labels {found}")
        first = listed(map(quote, self.first), "and")
        odd = next((label for label in labels if label not in self.first), None)
        problem = f"expected the labels {first}, each once, as on the first line; found {found}"
        return InputError(problem, token=odd)


@lru_cache(256)
def check_groups(gaps: tuple[str, ...], sizes: tuple[int, ...], usual_order: bool) -> None:
    """`gaps` lie between the cards, and `sizes` are those of the hands and board, as written.

    People space cards unevenly, so only a grouping that looks meant is held against a line.
    """

    def groups_by(is_cut: Callable[[str], object]) -> list[int]:
        cuts = [at for at, gap in enumerate(gaps, 1) if is_cut(gap)]
        return [end - start for start, end in pairwise([0, *cuts, len(gaps) + 1])]

    def marked(marks: str) -> list[int]:
        return groups_by(lambda gap: not set(marks).isdisjoint(gap))

    def fits(groups: list[int]) -> bool:
        cuts, ends = set(accumulate(groups)), set(accumulate(sizes))
        return _fits(cuts, sizes[0], shared) if usual_order else cuts <= ends or cuts >= ends

    shared, cells = sum(sizes[2:]), marked("".join(MARKS))
    by_marks, by_spaces = [cells], [groups_by(bool), groups_by(WHITE_SPACE.search)]
    if not (fits(cells) and 3 <= len(cells) <= len(gaps)):
        by_marks += map(marked, MARKS)
        wide = groups_by(lambda gap: len(gap) > 1 and gap.isspace())
        by_spaces += [wide] * (len(wide) >= 3)
    suspects = [marked(BRACKETS), *[cells] * (len(cells) == 3 and cells[-1] > 1)]
    suspects += [*filter(_looks_meant, by_marks), *filter(_is_some_deal, by_spaces)]
    for groups in suspects:
        if not fits(groups):
            what = "brackets" if groups is suspects[0] else "groups"
            board = f" and then {shared} on the board" if shared else ""
            expected = f"{sizes[0]} for each player{board}" if usual_order else listed(sizes, "and")
            problem = f"the {what} hold {listed(groups, 'and')} cards: expected {expected}"
            advice = "add a header, or give one as in --columns board,hero,villain"
            raise InputError(f"{problem}; for another order, {advice}")


def _fits(cuts: set[int], held: int, shared: int) -> bool:
    hands, size = 2 * held, 2 * held + shared
    first = {cut for cut in cuts if cut < held}
    second = {cut - held for cut in cuts if held < cut < hands}
    board = {cut - hands for cut in cuts if hands < cut < size}
    are_streets = cuts - {size} in ({hands + TURN}, {hands + FLOP, hands + TURN})
    if are_streets or not (first or second or board):
        return True
    if hands not in cuts or not (board <= {FLOP, TURN} or len(board) == shared - 1):
        return False
    whole_or_single = {len(first), len(second)} <= {0, held - 1}
    return not (first or second) or (held in cuts and (first == second or whole_or_single))


def _looks_meant(groups: list[int]) -> bool:
    """A card stands alone on purpose only as a turn or a river, or with the rest of a board."""
    return [len(run) for run in re.findall("1+", _as_digits(groups))] in ([], [3], [4], [5])


def _is_some_deal(groups: list[int]) -> bool:
    """Whether they are a board, and hands of one size; or a whole board before two hands."""
    digits = _as_digits(groups)
    rests = (digits.replace(board, "", 1) for board in "345" if board in digits)
    return digits in ("54", "58") or any(re.fullmatch(r"([2-7])\1+", rest) for rest in rests)


def _as_digits(groups: list[int]) -> str:
    """A digit a group, with the streets of a board joined."""
    digits = "".join(str(min(size, 9)) for size in groups)
    return re.sub("(311|41)(?!1)", "5", digits)


Pieces = Iterator[tuple[int, str]]  # each a kind of step, and the text that it stands for

# The spellings that the scanner knows.
CARD = "(?:(?:10|[2-9TJQKAtjqka])(?:[cdhsCDHS]|[\u2660-\u2667][\ufe0e\ufe0f]?)|[Jj][Kk])"
USUAL_CARDS = f"(?:[{re.escape(PLAIN_SEPARATORS)}]|{CARD})+"
MAX_TEMPLATES, LONGEST_ROW = 16, 1000
# A template of a row is steps. Each has some literal text, and then: a card, whose value is its
# place in the deal; a card that repeats one of the deal; a cell that is skipped, whose value is the
# byte that ends it; three digits or more; nothing; or the end.
CARD_STEP, ECHO_STEP, FIELD_STEP, DIGITS_STEP, TEXT_STEP, LAST_STEP = range(6)


def template_of(row: str, ending: bytes, deal: bytes, header: Header | None) -> bytes:
    """The steps of a row that Python has read as this deal; none, if it cannot be sure of them."""
    if len(row) > LONGEST_ROW or (not header and "#" in row) or row.count('"') % 2:
        return b""
    steps, text, places = b"", b"", []
    for kind, piece in _in_cells(row, header) if header else _in_line(row):
        if kind == TEXT_STEP:
            text += piece.encode(errors="surrogateescape")
            continue
        if kind == CARD_STEP:
            places.append(deal.find((spelt_in(piece) or [0])[0]))
        value = places[-1] if kind == CARD_STEP else ord(piece) if kind == FIELD_STEP else 0
        steps, text = steps + step(text, kind, max(value, 0)), b""
    is_whole = sorted(places) == list(range(len(deal)))
    return steps + step(text + ending, LAST_STEP, 0) if is_whole else b""


def _in_line(row: str) -> Pieces:
    """A lone label may number its deal. Fewer than three digits may name a player."""
    numbered = ":" in row and re.fullmatch(r"([^:=0-9]*)[0-9]{3,}([^:=0-9]*[:=][^:=]*)", row)
    if numbered:
        yield from ((TEXT_STEP, numbered[1]), (DIGITS_STEP, ""))
    yield from _cards(numbered[2] if numbered else row, CARD_STEP)


def _in_cells(row: str, header: Header) -> Pieces:
    """It stops short of a row that it cannot be sure of, which then lacks cards."""
    delimiter = header.row_delimiter
    pieces = re.split(f'({re.escape(delimiter)} *)(?=(?:[^"]*"[^"]*")*[^"]*$)', row)
    cells, gaps = pieces[::2], [*pieces[1::2], ""]
    if any(cells[len(header.parts) :]) or not all(re.fullmatch('"[^"]*"|[^"]*', c) for c in cells):
        return
    if delimiter == " " and ("#" in row or not all(cells)):
        return
    for at, (cell, gap) in enumerate(zip(cells, gaps, strict=True)):
        if at >= len(header.parts) or header.parts[at] is not None:
            if "#" in cell:
                return
            yield from _cards(cell, CARD_STEP)
        elif re.fullmatch(USUAL_CARDS, cell) and re.search(CARD, cell):
            yield from _cards(cell, ECHO_STEP)
        elif cell.startswith('"'):
            yield from ((TEXT_STEP, '"'), (FIELD_STEP, '"'), (TEXT_STEP, '"'))
        else:
            yield FIELD_STEP, delimiter
        yield TEXT_STEP, gap


def _cards(text: str, kind: int) -> Pieces:
    """Only whole words are cards: there is none in `Black`."""
    for at, run in enumerate(re.split(rf"(?<![^\W_])((?:{CARD})+)(?![^\W_])", text)):
        yield from zip(repeat(kind), re.findall(CARD, run)) if at % 2 else [(TEXT_STEP, run)]


def step(text: bytes, kind: int, value: int) -> bytes:
    """| the text:64 | a mask of its bytes:64 | its length:8 | the kind:8 | the value:8 | 0:40 |"""
    if len(text) > 8:
        return step(text[:8], TEXT_STEP, 0) + step(text[8:], kind, value)
    fields = text, b"\xff" * len(text), bytes([len(text), kind, value])
    return b"".join([field.ljust(8, b"\0") for field in fields])
