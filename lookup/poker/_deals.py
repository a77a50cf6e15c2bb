"""Files of two-player deals, and of single hands: how a row lays out its cards by names, labels or
groups."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby, islice, pairwise
from operator import add, itemgetter

from lookup._arguments import read_integer
from lookup._cards import FLOP, NAMES, TURN, Deck
from lookup._engine import NATIVE, engine
from lookup._errors import InputError
from lookup._files import Columns, Format, Header, has_words, key_of, names_in
from lookup._inputs import CLOSING, LONG_TEXT, OPENING, split_words
from lookup._wording import number_text, plural, quote, word_list
from lookup.poker import _notation
from lookup.poker._notation import card_words, distinct, in_letters, read_cards, spelt_in
from lookup.poker._templates import CARD, USUAL_CARDS, template_of
from lookup.poker.results import Deal, Hand, Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lookup._lines import Lines, Source
    from lookup.poker._spec import Spec

Deals = tuple[bytes, Sequence[int]]  # their ids, and the line on which each ends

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
MAX_TEMPLATES = 16


class CardFormat(Format):
    """What files of deals and of hands share."""

    deck: Deck
    is_named = False  # by the user, who then answers for the columns that are left out

    def holds_data(self, line: str) -> bool:
        return count_cards(line) > 0 or holds_cards(line)

    def choose_columns(self, header: Header, cells: list[str]) -> list[int]:
        """Says how many cards each cell of the first row has."""
        counts = list(map(count_cards, cells))
        for at in range(1, len(cells) if header.line else 0):
            if counts[at] == counts[at - 1] == 1 and not key_of(header.names[at]):
                header.parts[at] = header.parts[at - 1]  # a heading that spans several columns
        return counts

    def check_ignored(self, header: Header, cells: list[str], dealt: Iterable[int]) -> None:
        if self.is_named or not header.line:
            return
        columns = list(zip(header.names, header.parts, cells, strict=True))
        wanted = " ".join(cell for _, part, cell in columns if part is not None)
        for name, part, cell in columns:
            # A label such as S2 counts as a card only where the deal too has a rare spelling.
            if part is not None or not count_cards(cell):
                continue
            if re.fullmatch(USUAL_CARDS, wanted) and not re.fullmatch(USUAL_CARDS, cell):
                continue
            others = set(_notation.cards_among(cell))
            if others.difference(dealt) and others <= {*self.deck.spellings.values()}:
                problem = f"the column {quote(name)} holds {quote(cell)}, which is not in the row's"
                advice = f"to read it or to leave it out, {self.remedy}"
                raise InputError(f"{problem} {self.noun}: {advice}", token=name)


class DealFormat(CardFormat):
    noun, usual_header = "deal", "id,hero,villain,board"
    other_remedy = ", or give other names with --players and --board"

    def __init__(self, spec: Spec, cards_per_deal: int | None, players: Any, board: Any) -> None:
        self.spec, self.deck = spec, spec.deck
        self._sizes = {2 * held + shared: (held, shared) for held, shared in spec.deal_sizes}
        self._allowed = f"a deal of {spec.name} has {word_list(self._sizes)} cards"
        self._size = self._first_line = 0  # the size is the cards of a deal, once it is known
        self.is_wrapped = cards_per_deal is not None
        if cards_per_deal is not None:
            self.needs_order = "lines whose cards follow one another"
            self._size = read_integer(cards_per_deal, "a number of cards")
            if self._size not in self._sizes:
                raise InputError(f"{self._allowed}, not {number_text(self._size)}")
        self._pending: list[int] = []  # the start of a deal that runs over a line
        self._order: list[int] = []  # of a line that has no cells; empty for the usual one
        self._labels = Labels(self)
        self._templates = deque[bytes](maxlen=MAX_TEMPLATES)  # the latest first
        self._last: tuple[bytes, Header | None] | None = None  # a deal to make a template of
        self._take_names(players, board)

    def _take_names(self, players: Any, board: Any) -> None:
        board = sorted(board) if isinstance(board, set | frozenset) else board
        own_players, own_board = (
            [name for name in names_in(given, what) if key_of(name)] if given is not None else []
            for given, what in ((players, "players"), (board, "the board"))
        )
        if players is not None and len(own_players) != 2:
            raise InputError(f"expected the names of 2 players' columns, found {len(own_players)}")
        self._own_names = own_players + own_board
        self._own_keys = keys = list(map(key_of, self._own_names))
        for name in (name for name in self._own_names if keys.count(key_of(name)) > 1):
            raise InputError(f"the column {quote(name)} is named twice", token=name)
        own = [r"[\W_]*".join(map(re.escape, key)) for key in keys]
        names, never = list(DEAL_NAMES), "(?!)"
        if own_players:
            names[FIRST], names[SECOND], names[THIRD_PLAYER] = own[0], own[1], never
        if board is not None:
            names[BOARD:THIRD_PLAYER] = "|".join(own[len(own_players) :]) or never, never, never
        self.names = tuple(f"(?:{name}){SUFFIX}" for name in names)
        self.is_named = bool(own_players)

    @property
    def dealt(self) -> tuple[int, int]:
        return self._sizes[self._size]

    def part(self, name: str) -> int | None:
        """A name of the user's may be another of them with a suffix."""
        if key_of(name) in self._own_keys:
            return min(self._own_keys.index(key_of(name)), BOARD) if self.is_named else BOARD
        return super().part(name)

    def is_out_of_order(self, text: str) -> bool:
        """`hands` is both players, and a start such as `Hand 2:` only numbers a deal."""
        text = re.sub(r"(?i)^\W*hand \d+:", "", text)
        sides = [min(part, BOARD) for part in self.mentions(text) if part != THIRD_PLAYER]
        before_hands = re.match(r"(?i).*\bhands\b", text) if BOARD in sides else None
        parts = self.mentions(before_hands[0]) if before_hands else []
        return sides != sorted(sides) or any(BOARD <= part <= ON_RIVER for part in parts)

    def lacks(self, header: Header, row: str) -> list[str]:
        size = self._size or len(_notation.cards_among(row[:LONG_TEXT]))
        deals = [self._sizes[size]] if size in self._sizes else self._sizes.values()
        sides = ["player 1", "player 2", "the board"][: 2 + all(shared for _, shared in deals)]
        own = self._own_names[:2] if self.is_named else []
        sides[: len(own)] = map(quote, own)
        return [side for part, side in enumerate(sides) if part not in header.parts]

    def obey(self, header: Header, cells: list[str]) -> None:
        counts, parts = self.choose_columns(header, cells), header.parts
        if THIRD_PLAYER in parts:
            name = quote(header.names[parts.index(THIRD_PLAYER)])
            raise self.unclear(f"the column {name} is a third player, but a deal has two")
        for side in (FIRST, SECOND, BOARD) if cells else ():
            # `player1` may hold a person's name beside `hand1`, and `turn` a count beside `board`.
            own = [at for at, part in enumerate(parts) if part is not None and min(part, 2) == side]
            stems = {at: self._stem(header.names[at]) for at in own if key_of(header.names[at])}
            holding = {stem: quote(header.names[at]) for at, stem in stems.items() if counts[at]}
            if len(holding) > 1:
                both = word_list(holding.values(), "and")
                raise self.unclear(f"the columns {both} stand for the same cards")
            for at, stem in stems.items():
                parts[at] = parts[at] if stem in holding or not holding else None
        if self.is_wrapped and None not in parts:
            header.row_delimiter = ""
        self.header, self._order = header, header.named * (header.named != sorted(header.named))
        self._templates.clear()

    def _stem(self, name: str) -> str:
        """It is the same for names that go together: hero1 and hero2, or flop and turn."""
        stem = re.match("player|p|hand|seat|hero|villain|board|community", key := key_of(name))
        return stem[0] if stem and not key.startswith(tuple(self._own_keys)) else ""

    def advice(self, first_row: str) -> str:
        cards = len(set(_notation.cards_among(first_row)))
        if cards in self.spec.total_sizes and cards < min(self._sizes) - 1 and not self.is_wrapped:
            return "; for one hand a row, use `handrank rank --file` (evaluate_many in Python)"
        return ""

    def scan(self, lines: Lines, last_row: str) -> Deals | None:
        wraps = self.is_wrapped and not (self.header and self.header.row_delimiter)
        if not NATIVE or (wraps and self._labels.reordered):
            return None
        learnt = self._last and not wraps and template_of(last_row, lines.ending, *self._last)
        if learnt and learnt not in self._templates:
            self._templates.appendleft(learnt)
        self._last, steps = None, None if wraps else b"".join(self._templates)
        ids, ends, lines.offset, lines.number = engine.scan_deals(
            self.spec.ranker, lines.at_hand, lines.number, self._size, steps, bytes(self._pending)
        )
        if wraps:
            whole = len(ids) - len(ids) % self._size
            ids, self._pending = self._in_usual_order(ids[:whole], self._size), list(ids[whole:])
        return (ids, memoryview(ends).cast("Q")) if ids else None

    def read_line(self, text: str, line: int) -> Iterator[Deals]:
        has_label = len(text) < LONG_TEXT and (":" in text or "=" in text)
        labelled = split_labels(text) if has_label and not self._pending else []
        if labelled:
            deals: Iterable[bytes] = [self._read_labelled(labelled, text)]
        elif self._labels.reordered and has_words(text):
            raise self._labels.refusal([])
        else:
            deals = self._read_wrapped(text) if self.is_wrapped else self._read_deal(text)
        for deal in deals:
            for name in () if self._first_line or self.header else self._own_names:
                if self.part(name) not in (self.part(label) for label, _ in labelled):
                    raise InputError(f"no column is named {quote(name)}: no header", token=name)
            yield self._accept(deal, line, None)

    def read_cells(self, header: Header, cells: list[str], line: int) -> list[Deals]:
        columns = zip(header.parts, cells, strict=True)
        sides = self._sides([(part, cell) for part, cell in columns if part is not None])
        self.check_ignored(header, cells, [card for side in sides for card in side])
        return [self._accept(self._from_sides(sides, cells), line, header)]

    def finish(self) -> None:
        if self._pending:
            left = f"{plural(len(self._pending), 'card')} left over"
            raise InputError(f"{left}: expected {self._size} to a deal")

    def _accept(self, deal: bytes, line: int, header: Header | None) -> Deals:
        self._size, self._first_line = len(deal), self._first_line or line
        self._last = deal, header
        return deal, (line,)

    def _read_deal(self, text: str) -> list[bytes]:
        if not (cards := read_cards(self.deck, text)):
            return []
        self._check_count(text, len(cards))
        # A long gap is cut down to its marks, since `check_groups` remembers what it has seen.
        between = re.split(CARD, in_letters(text))[1:-1]
        gaps = tuple(gap if len(gap) < 8 else "".join(sorted(set(gap))) * 2 for gap in between)
        sizes = tuple(len(list(run)) for _, run in groupby(self._parts(len(cards))))
        check_groups(gaps, sizes, not self._order)
        return [self._in_usual_order(bytes(distinct(self.deck, cards, [text])), len(cards))]

    def _read_wrapped(self, text: str) -> Iterator[bytes]:
        cards = _notation.each_card(self.deck, text)
        while more := list(islice(cards, self._size - len(self._pending))):
            self._pending = distinct(self.deck, self._pending + more, [text])
            if len(self._pending) == self._size:
                deal, self._pending = bytes(self._pending), []
                yield self._in_usual_order(deal, self._size)

    def _read_labelled(self, groups: list[tuple[str, str]], text: str) -> bytes:
        if len(groups) == 1:  # such as "Deal 1:"
            self._labels.check_lone(groups[0][0])
            return self._read_deal(re.split("[:=]", text)[-1])[0]
        labels, cards = zip(*groups, strict=True)
        before, parts = (self._labels.first, self._labels.reordered), self._labels.parts(labels)
        if (self._labels.first, self._labels.reordered) != before:
            self._templates.clear()  # what was good may be refused from here on
        return self._from_sides(self._sides(list(zip(parts, cards, strict=True))), [text])

    def _sides(self, parts: list[tuple[int, str]]) -> list[list[int]]:
        sides: list[list[int]] = [[], [], []]
        for part, cards in sorted(parts, key=lambda pair: pair[0]):
            sides[min(part, BOARD)] += read_cards(self.deck, cards)
        return sides

    def _from_sides(self, sides: list[list[int]], written: list[str]) -> bytes:
        first, second, board = map(len, sides)
        allowed = [self.dealt] if self._size else list(self._sizes.values())
        if first != second or (first, board) not in allowed:
            expected = word_list(
                f"{held} each and {shared} on the board" for held, shared in allowed
            )
            found = f"the players have {first} and {second} cards, and the board {board}"
            raise InputError(f"{found}: expected {expected}")
        return bytes(distinct(self.deck, [card for side in sides for card in side], written))

    def _parts(self, size: int) -> list[int]:
        """What each card of a line without cells belongs to."""
        held, shared = self._sizes[size]
        order = self._order or [FIRST, SECOND, BOARD]
        cards = held, held, shared - (ON_TURN in order) - (ON_RIVER in order), 1, 1
        runs = [part for part, _ in groupby(order)]
        if len(set(runs)) == len(runs):
            parts = [part for part in runs for _ in range(cards[part])]
        else:  # as in hero1, villain1, hero2, villain2
            parts = [part for part in order for _ in range(cards[part] // order.count(part))]
        names = self.header.names if self.header and self._order else []
        stems = {(self.part(name), self._stem(name)) for name in names if key_of(name)}
        if len(parts) != size or len(stems) > len(set(runs)):
            text = quote(self.header.text if self.header else "")
            raise self.unclear(f"these {size} cards do not fit the header {text}")
        return parts

    def _in_usual_order(self, ids: bytes, size: int) -> bytes:
        """For any number of deals."""
        if not self._order:
            return ids
        parts, ordered = self._parts(size), bytearray(ids)
        for place, written in enumerate(sorted(range(size), key=parts.__getitem__)):
            ordered[place::size] = ids[written::size]
        return bytes(ordered)

    def _check_count(self, line: str, count: int) -> None:
        if count == self._size or (not self._size and count in self._sizes):
            return
        as_before = f", as on line {self._first_line}" * bool(self._first_line)
        expected = f"expected {self._size} cards{as_before}" if self._size else self._allowed
        found = count if count < _notation.TOO_MANY else f"over {_notation.TOO_MANY - 1}"
        problem = f"{expected}, found {found} in {quote(line[:LONG_TEXT].strip())}"
        if not self._size or abs(count - self._size) > 1:
            flags = word_list(f"--cards {size}" for size in self._sizes)
            problem += f"; if the lines were rewrapped, use {flags} (cards_per_deal in Python)"
        raise InputError(problem)


class HandFormat(CardFormat):
    """A batch is one hand as it was written, and its description."""

    noun, usual_header = "hand", "id,hand,board"
    other_remedy = "; for deals of two players, use `handrank poker`"
    names = (
        rf"(?:(?:hole|pocket|hero|player|hand)(?:{GAP}(?:hand|cards?|c))?|cards?|c)(?:{GAP}\d)?",
        rf"(?:board|community|flop|turn|river)(?:{GAP}(?:cards?|c))?(?:{GAP}\d)?",
    )

    def __init__(self, deck: Deck, describe: Callable[[Any, Any], Hand], board: str) -> None:
        self.deck, self._describe, self._board = deck, describe, board

    def lacks(self, header: Header, row: str) -> list[str]:
        return [] if 0 in header.parts else ["the hand"]

    def obey(self, header: Header, cells: list[str]) -> None:
        counts, parts = self.choose_columns(header, cells), header.parts
        held = [at for at, count in enumerate(counts) if parts[at] == 0 and count]
        for at, cell in enumerate(cells if held else ()):
            # A column named `hand` may hold a category. `card3` can only hold a card.
            is_numbered = re.fullmatch(r"(?!player|hand)\D+\d", key_of(header.names[at]))
            if cell.strip() and not (counts[at] or is_numbered or parts[at]):
                parts[at] = None
        if len(whole := [quote(header.names[at]) for at in held if counts[at] > 1]) > 1:
            names = word_list(whole, "and")
            raise self.unclear(f"the cards under {names} may be one hand, or several")
        if 1 in parts and self._board:
            name = quote(header.names[parts.index(1)])
            raise InputError(f"there is a column {name}, and --board too")
        self.header = header

    def read_line(self, text: str, line: int) -> list[tuple[str, Hand]]:
        return [self._described(text, "")] if has_words(text) else []

    def read_cells(self, header: Header, cells: list[str], line: int) -> list[tuple[str, Hand]]:
        columns = list(zip(header.parts, cells, strict=True))
        held, shared = (" ".join(cell for part, cell in columns if part == own) for own in (0, 1))
        if not has_words(held):
            raise InputError(f"the column {quote(header.names[header.parts.index(0)])} is empty")
        if None in header.parts:
            dealt = read_cards(self.deck, f"{held} {shared} {self._board}")
            self.check_ignored(header, cells, dealt)
        return [self._described(held, shared)]

    def _described(self, held: str, shared: str) -> tuple[str, Hand]:
        hand = self._describe(held, shared or self._board)
        return " ".join(split_words(f"{held} {shared}")), hand


def tally(source: Source, form: DealFormat, columns: Columns) -> Tally:
    totals = [0, 0, 0]
    for ids, lines in form.read(source, columns):
        rows = memoryview(ids).cast("B", (len(lines), len(ids) // len(lines)))
        totals = list(map(add, totals, engine.count_winners(form.spec.ranker, rows, form.dealt[0])))
    return Tally(first=totals[0], second=totals[1], draws=totals[2])


def read_deals(source: Source, form: DealFormat, columns: Columns) -> Iterator[Deal]:
    batches = form.read(source, columns)
    return chain.from_iterable(_as_results(ids, lines, *form.dealt) for ids, lines in batches)


def columns_of(cards: Sequence[Any], held: int, shared: int) -> list[list[tuple[Any, ...]]]:
    """The first hands of some deals, the second, and the boards. No loop runs in Python."""
    size = 2 * held + shared
    each = [cards[at::size] for at in range(size)]
    groups = each[:held], each[held : 2 * held], each[2 * held :]
    return [list(zip(*group, strict=True)) or [()] * len(each[0]) for group in groups]


def _as_results(ids: bytes, lines: Sequence[int], held: int, shared: int) -> list[Deal]:
    *hands, boards = columns_of(itemgetter(*ids)(NAMES), held, shared)
    pairs = zip(*hands, strict=True)
    return Deal._from_columns(len(lines), line=lines, hands=pairs, board=boards)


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
    label, *pieces = re.split("[:=]", _notation.without_phrases(line))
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
        found = word_list(map(quote, labels), "and") if labels else "none"
        if not self.first:
            return InputError(f"expected two players and a board, found the labels {found}")
        first = word_list(map(quote, self.first), "and")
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
            expected = (
                f"{sizes[0]} for each player{board}" if usual_order else word_list(sizes, "and")
            )
            problem = f"the {what} hold {word_list(groups, 'and')} cards: expected {expected}"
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
