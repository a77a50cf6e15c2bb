"""Table files, and a checked reader for each kind of game. docs/tables.md describes the layout."""

from __future__ import annotations

import os
import sys

from lookup import _cards
from lookup._cards import PRIMES, RANK_MASKS, RANKS, PerfectHash, product_of
from lookup._engine import SEPARATOR_BYTES, engine
from lookup._errors import TableError, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

MAGIC = b"HANDRANK"
VERSION = 1
HEADER_SIZE = 32  # magic, version, number of sections, fingerprint
NAME_SIZE = 16
ENTRY_SIZE = NAME_SIZE + 8  # name, bytes an item, number of items
ALIGNMENT = 8
LARGEST_FILE = 1 << 24
TYPECODES: dict[int, Literal["B", "H", "I"]] = {1: "B", 2: "H", 4: "I"}
SUFFIX = ".tbl"
SAFE_MARKS = dict.fromkeys(b"-_./:")  # in a word of a command
PACKAGE = os.path.dirname(os.path.dirname(__file__))  # as its loader spells it

# Named here so that a deleted table is reported as missing, not as an unknown game.
RESERVED_POKER = "holdem omaha omaha-hi-lo stud-hi-lo short-deck razz deuce-seven badugi"
RESERVED_GAMES = {"dice": ("421",), "poker": tuple(RESERVED_POKER.split())}
# Release 1 let users take these names, so the user folder may hold another table of such a name.
UNRESERVED_GAMES = {
    "dice": ("poker-dice",),
    "poker": ("three-card", "any-size", "stud", "five-card", "jacks-or-better", "deuces-wild"),
}
CHOICES = {"two-and-three": _cards.TWO_AND_THREE, "different-suits": _cards.DIFFERENT_SUITS}
MAX_STRENGTH, MAX_POINTS = (1 << 14) - 1, 0xFFFF
MAX_DICE, MAX_FACES, CAMEL_TYPES = 8, 12, 7
RANK_LETTERS = RANKS.encode().ljust(256)


class Table:
    """A checked file: named arrays of unsigned integers, and named facts."""

    def __init__(self, data: bytes, path: str, remedy: str) -> None:
        self.data, self.path, self._remedy = data, path, remedy
        self.require(data, "it is empty")
        self.require(len(data) >= HEADER_SIZE + 4, "it is cut short")
        self.require(data.startswith(MAGIC), "it is not a handrank table")
        if (version := _word(data, 8)) > VERSION:
            newer = f"has format {version}, newer than format {VERSION} of this release"
            raise TableError(f"the table {printable(path)} {newer}; upgrade handrank, or {remedy}")
        intact = engine.crc32(memoryview(data)[:-4]) == _word(data, len(data) - 4)
        self.require(intact and version == VERSION, "its checksum or version is wrong")
        self.fingerprint = data[16:HEADER_SIZE]
        self.sections = self._split(memoryview(data)[:-4])
        lines = str(self.section("facts", 1), "utf-8", "replace").splitlines()
        self.facts = dict(line.partition("=")[::2] for line in lines)

    @classmethod
    def read(cls, path: str, remedy: str) -> Table:
        try:
            return cls(_bytes_of(path), path, remedy)
        except OSError:
            from lookup._system import retry_while_locked, with_true_cause

        try:
            return cls(retry_while_locked(lambda: _bytes_of(path), path), path, remedy)
        except OSError as error:
            raise unreadable(path, with_true_cause(error), remedy) from None

    def ranking(self, name: str) -> str:
        """A name for the scale of its strengths. A user may rebuild a table from other rules."""
        return f"{name} (rules {self.fingerprint[:8].hex()})"

    def damaged(self, detail: str) -> TableError:
        return TableError(printable(f"the table {self.path} is damaged ({detail}); {self._remedy}"))

    def require(self, holds: object, detail: str) -> None:
        if not holds:
            raise self.damaged(detail)

    def section(self, name: str, width: int, count: int | None = None) -> memoryview:
        found = self.sections.get(name)
        if found is None or found.itemsize != width or count not in (None, len(found)):
            raise self.damaged(f"the section '{name}' is missing or has the wrong size")
        return found

    def fact(self, name: str) -> str:
        self.require(name in self.facts, f"the fact '{name}' is missing")
        return self.facts[name]

    def numbers(self, name: str, count: int | None = None) -> list[int]:
        words = self.fact(name).split()
        sound = all(word.isdecimal() and len(word) <= 10 for word in words)
        self.require(sound and words and count in (None, len(words)), f"bad fact '{name}'")
        return [int(word) for word in words]

    def number(self, name: str) -> int:
        return self.numbers(name, 1)[0]

    def category_names(self) -> tuple[str, ...]:
        """A user's names may hold commas, so they have a section of their own."""
        if "names" not in self.sections:
            return tuple(self.fact("categories").split(","))
        names = str(self.section("names", 1), "utf-8", "replace").split("\0")
        self.require(all(names) and len(names) <= 256, "its names are malformed")
        return tuple(names)

    def perfect_hash(self) -> PerfectHash:
        mix, size, pilots = self.number("mix"), self.number("slots"), self.section("pilots", 2)
        whole = len(pilots) > 1 and len(pilots).bit_count() == 1
        self.require(whole and size and mix <= _cards.WORD, "its hash is malformed")
        return PerfectHash((mix, pilots, size))

    def matchups(self) -> tuple[PerfectHash, memoryview, memoryview]:
        found = self.perfect_hash()
        return found, self.section("wins", 4, found.size), self.section("ties", 4, found.size)

    def _split(self, body: memoryview) -> dict[str, memoryview]:
        start = HEADER_SIZE + ENTRY_SIZE * _word(body, 12)
        self.require(start <= len(body), "its list of sections is cut short")
        sections = {}
        for entry in range(HEADER_SIZE, start, ENTRY_SIZE):
            name = str(body[entry : entry + NAME_SIZE], "latin-1").rstrip("\0")
            width = _word(body, entry + NAME_SIZE)
            end = start + width * _word(body, entry + NAME_SIZE + 4)
            self.require(width in TYPECODES and end <= len(body), "a section does not fit")
            sections[name] = swap_if_big_endian(body[start:end].cast(TYPECODES[width]))
            start = end + -end % ALIGNMENT
        self.require(start == len(body), "its length is wrong")
        return sections


def shipped_folder() -> str:
    installed, checkout = os.path.join(PACKAGE, "data"), os.path.dirname(PACKAGE)
    if not os.path.isdir(installed) and os.path.isfile(os.path.join(checkout, "pyproject.toml")):
        return os.path.join(checkout, "data")
    return installed


def table_path(folder: str, name: str) -> str:
    return os.path.join(folder, name + SUFFIX)


def is_usable_name(name: str) -> bool:
    """Whether a name is one plain file name, and the same one, on every system."""
    plain = name.isascii() and name.replace("-", "").replace("_", "").isalnum()
    is_port = name[:3] in ("com", "lpt") and len(name) == 4 and name[3].isdigit()
    device = is_port or name in ("aux", "con", "nul", "prn")
    return plain and name[0].isalnum() and name == name.lower() and len(name) <= 64 and not device


def remedy_for(*words: str) -> str:
    """The command that takes these arguments, to be run as it is printed."""
    if not all(word.isascii() and word.translate(SAFE_MARKS).isalnum() for word in words):
        import shlex
        from subprocess import list2cmdline

        words = ((list2cmdline if os.name == "nt" else shlex.join)(words),)
    return printable(f"run `tablegen build {' '.join(words)}` to rebuild it")


def shown(key: str | bytes) -> str:
    return repr(key) if isinstance(key, str) else f"<a table of {len(key):,} bytes>"


def open_shipped(name: str) -> Table:
    table = Table.read(table_path(shipped_folder(), name), remedy_for(name))
    table.require(table.fact("name") == name, f"it holds the table '{table.fact('name')}'")
    return table


def swap_if_big_endian(items: memoryview) -> memoryview:
    if sys.byteorder == "little":
        return items
    from array import array

    swapped = array(items.format, items)
    swapped.byteswap()
    return memoryview(swapped)


def _bytes_of(path: str) -> bytes:
    if path.startswith(PACKAGE + os.sep) and hasattr(__spec__.loader, "get_data"):
        return __spec__.loader.get_data(path)  # type: ignore[union-attr, no-any-return]
    # A plain read, since truncating a mapped file would kill the process.
    with open(path, "rb") as file:
        size = file.seek(0, 2)
        file.seek(0)
        return file.read(min(size, LARGEST_FILE))


def unreadable(path: str, error: OSError, remedy: str) -> TableError:
    """A zip file's loader gives no number for what it lacks."""
    is_missing = isinstance(error, FileNotFoundError) or not error.errno
    problem = "is missing" if is_missing else f"cannot be read ({error.strerror})"
    return TableError(f"the table {printable(path)} {problem}; {remedy}")


def _word(data: bytes | memoryview, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 4], "little")


class StrengthTable:
    """The strength of every hand, and what is known of each strength."""

    def __init__(self, table: Table) -> None:
        self.file, self.ranks, self.categories = table, table.fact("ranks"), table.category_names()
        self.by_judge = table.fact("kind") == "cards"  # whose reasons are unknown
        # `indexes` are into `categories`, by strength from 0; `plays` is the most cards that do.
        if self.by_judge:
            self.indexes = bytes(1) + table.section("categories", 1)
            self.plays, self.flush_size = table.number("cards"), table.number("flush_size")
            table.require(1 <= self.plays <= self.flush_size <= 5, "its sizes are malformed")
            table.require(max(self.indexes) < len(self.categories), "a category is unknown")
        else:
            self.indexes, tops = b"", table.numbers("category_tops", len(self.categories))
            table.require(tops[-1] <= MAX_STRENGTH and len(tops) <= 256, "a strength is too high")
            table.require(tops[0] and tops == sorted(set(tops)), "its categories are out of order")
            for index, top in enumerate(tops):
                self.indexes = self.indexes.ljust(top + 1, bytes([index]))
            self.plays = self.flush_size = 5
            self._best_ranks = table.section("telling", 1, 3 * len(self.indexes) - 3)
        self.top = len(self.indexes) - 1
        table.require(self.top <= MAX_STRENGTH, "a strength is too high")
        self.points: Sequence[int] = ()  # by strength from 0, if the game has any
        if "points" in table.sections:
            self.points = (0, *table.section("points", 2, len(self.indexes) - 1))
        self.lowball, self.one_probe = table.fact("wins") == "low", bool(table.number("one_probe"))
        self.wild_prime, self.hash = table.number("wild_prime"), table.perfect_hash()
        self.strengths = table.section("strengths", 2, self.hash.size)
        wild_counts = _cards.MAX_CARDS + 1 if self.wild_prime else 1
        self.flushes = table.section("flushes", 2, wild_counts * RANK_MASKS)
        self.arrays = self.hash, self.strengths, self.flushes
        highest = max(engine.largest(self.strengths), engine.largest(self.flushes))
        table.require(highest < len(self.indexes), "a strength is too high")
        table.require(table.fact("wins") in ("high", "low"), "bad fact 'wins'")
        table.require(self.ranks and not self.ranks.strip(RANKS), "its deck is malformed")
        table.require(self.wild_prime < 128, "its wild prime is too large")

    def category(self, strength: int) -> str:
        return self.categories[self.indexes[strength]]

    def best_ranks(self, strength: int) -> tuple[list[int], bool]:
        """The ranks of a strength, most significant first, and whether they make a flush."""
        digits = self._best_ranks[3 * strength - 3 : 3 * strength].hex().rstrip("f")
        ranks = [int(rank, 16) for rank in digits[1:]]
        self.file.require(ranks and max(ranks) < len(RANKS), "a strength has no cards")
        return ranks, digits[0] == "1"


class CardTable:
    """A game as its table declares it: what ranks each half of the pot, and the sizes of hands."""

    def __init__(self, table: Table) -> None:
        links = {half: table.facts[half] for half in ("high", "low") if half in table.facts}
        table.require(all(map(is_usable_name, links.values())), "bad fact 'high' or 'low'")
        halves = {half: StrengthTable(open_shipped(name)) for half, name in links.items()}
        self.high = high = halves.get("high") or StrengthTable(table)
        self.low = halves.get("low")
        jokers = table.number("jokers") if "jokers" in table.facts else 0
        self.wild_cards = wild, _ = table.facts.get("wild", ""), jokers  # its own ranks, and jokers
        fits = jokers <= _cards.MAX_JOKERS and not wild.strip(high.ranks)
        table.require(fits and (high.wild_prime or not (wild or jokers)), "its deck is malformed")
        named = table.fact("choice")
        known = named == "any" if high.by_judge else named in (*CHOICES, "any-five")
        table.require(known, "its choice of cards is unknown")
        self.choice = CHOICES.get(
            named, _cards.ONE_PROBE if high.one_probe else _cards.EVERY_CHOICE
        )

        bounds, numbers = table.numbers("sizes", 6), table.numbers("deals")
        self.hand_sizes, self.board_sizes, self.total_sizes = (
            range(bounds[start], bounds[start + 1] + 1) for start in (0, 2, 4)
        )
        # What a file may hold in hand and on the board, the usual sizes first.
        self.deal_sizes = deals = tuple(zip(numbers[::2], numbers[1::2], strict=False))
        sound = deals and all(held and self.allows(held, shown) for held, shown in deals)
        fewest = 1 if self.choice in (_cards.ONE_PROBE, _cards.DIFFERENT_SUITS) else high.plays
        most = _cards.MAX_CARDS * (2 if self.choice == _cards.TWO_AND_THREE else 1)
        fits = fewest <= bounds[4] <= bounds[5] <= most and len(numbers) % 2 == 0
        if self.choice == _cards.TWO_AND_THREE:
            fits &= bounds[0] >= 2 and bounds[2] >= 3
        table.require(
            sound and max(bounds[:4]) <= _cards.MAX_CARDS and fits, "its sizes are malformed"
        )

    def load(self, ranker: engine.Ranker, deck: _cards.Deck, sizes: bytes) -> None:
        high, primes = self.high, bytearray(_cards.FIRST_JOKER + deck.jokers)
        for card in deck.ids:
            primes[card] = high.wild_prime if card in deck.wild else PRIMES[card // 4]
        longest_entry = self.total_sizes[-1] if high.one_probe or high.by_judge else high.plays
        halves = high.arrays, self.low.arrays if self.low else None
        choice, cards = (self.choice, high.flush_size, longest_entry), (primes, deck.wild_mask)
        ranker.load(halves, choice, cards, sizes, (deck.spellings, SEPARATOR_BYTES))

    def allows(self, held: int, shared: int) -> bool:
        fits = held in self.hand_sizes and shared in self.board_sizes
        return fits and held + shared in self.total_sizes


class DiceTable:
    def __init__(self, table: Table) -> None:
        self.file, self.hash, self.names = table, table.perfect_hash(), table.category_names()
        if table.fact("kind") == "rolls":
            self.dice, self.primes = table.number("dice"), table.section("primes", 2)
            self.strengths = table.section("strengths", 2, self.hash.size)
        else:  # releases 1.0 and 1.1 wrote games of 421 in the narrower kind `dice`
            from array import array

            self.dice, self.primes = 3, memoryview(array("H", PRIMES[:6]))
            self.strengths = memoryview(array("H", table.section("strengths", 1, self.hash.size)))
        self.faces, self._categories = len(self.primes), table.section("categories", 1)
        self.top, self.by_face = len(self._categories), (0, *self.primes)
        self._points = table.section("points", 2, self.top) if "points" in table.sections else None
        self.letters = table.facts.get("letters", "")  # another name for each face
        fits = 1 <= self.dice <= MAX_DICE and 2 <= self.faces <= MAX_FACES
        table.require(fits and len(self.letters) in (0, self.faces), "its sizes are malformed")
        in_range = engine.largest(self.strengths) == self.top > 0
        table.require(in_range and max(self._categories) < len(self.names), "a value is too high")
        # By their weakest rolls, since in 421 some take turns.
        self.categories = [self.names[index] for index in dict.fromkeys(self._categories)]

    def strength(self, roll: list[int] | tuple[int, ...]) -> int:
        strength = self.strengths[self.hash.slot(product_of(roll, self.by_face))]
        self.file.require(strength, "a roll has no strength")
        return strength

    def category(self, strength: int) -> str:
        return self.names[self._categories[strength - 1]]

    def points(self, strength: int) -> int | None:
        return self._points[strength - 1] if self._points else None


class CamelTable:
    def __init__(self, table: Table, jokers: bool) -> None:
        prefix = "joker_" if jokers else ""
        self.hash, self.names = table.perfect_hash(), table.category_names()
        self.types = table.section(prefix + "types", 1, self.hash.size)
        self.digits = table.section(prefix + "digits", 1, len(RANKS))
        self.arrays = self.hash, self.types, bytes(PRIMES), self.digits
        self._joker = table.fact("joker") if jokers else None
        self._becomes = table.section("joker_becomes", 1, self.hash.size)
        in_range = max(*self.digits, *self._becomes) < len(RANKS)
        table.require(in_range and max(self.types) < len(self.names), "a value is too high")
        table.require(len(self.names) == CAMEL_TYPES, "it has the wrong number of categories")

    def strength(self, hand: bytes) -> int:
        """Its type, and then its cards as digits."""
        strength = self.types[self.hash.slot(product_of(hand))]
        for card in hand:
            strength = strength * len(RANKS) + self.digits[card]
        return strength

    def category(self, hand: bytes) -> str:
        return self.names[self.types[self.hash.slot(product_of(hand))]]

    def plays_as(self, hand: bytes) -> str:
        becomes = RANKS[self._becomes[self.hash.slot(product_of(hand))]]
        return spelt(hand).replace(self._joker, becomes) if self._joker else spelt(hand)


def spelt(hand: bytes) -> str:
    return hand.translate(RANK_LETTERS).decode()


def read_preflop() -> Table:
    table = open_shipped("preflop")
    if table.fingerprint != open_shipped("holdem").fingerprint:
        remedy = remedy_for("holdem", "preflop")
        raise TableError(f"the table {printable(table.path)} was built from other rules; {remedy}")
    return table


def read_starting_hands() -> list[tuple[int, int]]:
    """Each class as two ranks, best first. It is suited if the first rank is the higher."""
    table = open_shipped("starting-hands")
    cells = table.section("order", 1, len(RANKS) ** 2)
    table.require(sorted(cells) == list(range(len(cells))), "its order is malformed")
    return [divmod(cell, len(RANKS)) for cell in cells]


def load_draws(ranker: engine.Ranker, categories: bytes) -> tuple[list[str], list[str]]:
    """It takes hold'em's category indexes, and gives the names of made hands, and of draws."""
    table, most = open_shipped("draws"), _cards.MAX_ROLES
    found, names = table.perfect_hash(), table.fact("made").split(",")
    roles = table.section("roles", 1, len(RANKS) * found.size)
    made, rows = table.section("made", 2, 10 * 2 * most**2), table.section("rows", 2, RANK_MASKS)
    by_ranks = table.section("by_ranks", 1, _cards.RANK_PAIRS * (engine.largest(rows) + 1))
    suits = table.section("nuts", 1, RANK_MASKS), table.section("by_suit", 1, 2 * 6 * 3 * 2)
    sound = max(set(roles)) < most and all(each & 0xFF < len(names) for each in set(made))
    table.require(sound, "a value is too high")
    ranker.load_classes(found, categories, roles, made, rows, by_ranks, *suits)
    return names, table.fact("draws").split(",")
