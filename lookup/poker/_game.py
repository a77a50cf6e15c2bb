"""A poker game: the functions of `lookup.poker`, each handed to the module that does the work.

Those modules are imported on first use, so that `evaluate` pays for none of them.
"""

from lookup._engine import engine
from lookup._errors import InputError, digits, integer, wrong_type
from lookup._reading.words import rank_letters
from lookup._tables.keys import RANKS
from lookup._tables.places import SHIPPED_GAMES, open_house_game, open_shipped
from lookup.poker._cards import MOST_JOKERS, NAMES
from lookup.poker._variant import Variant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from lookup._reading.chunks import Source
    from lookup._tables.format import Table
    from lookup.poker._cards import Cards
    from lookup.poker._ranges import Range
    from lookup.poker._results import Equity, Hand, Showdown, Tally
    from lookup.poker._seating import Player

WILD_GAME, WILD_TABLE = "holdem", "wild"


class Game:
    """The functions of `lookup.poker`, for one variant."""

    def __init__(self, name: str, wild: str, jokers: int, table: "Table | None" = None) -> None:
        self._key = name, wild, jokers
        self._ranker = engine.Ranker(self)
        self._variant = Variant(name, table, wild, jokers, self._ranker) if table else None
        # The engine's own callable: a wrapper would cost as much as the look-up.
        self.evaluate = self._ranker.evaluate

    def __repr__(self) -> str:
        name, wild, jokers = self._key
        options = (f", wild={wild!r}" if wild else "") + (f", jokers={jokers}" if jokers else "")
        return f"poker.game({name!r}{options})"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, self._key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def CATEGORIES(self) -> tuple[str, ...]:  # noqa: N802 - named as in the module
        """The names of this game's categories, weakest first."""
        return self._load().high.categories

    def evaluate_many(
        self, cards: "Any", board: "Any" = None, *, out: "Any" = None, threads: int | None = None
    ) -> "Any":
        """The strength of each row of an integer array, or of each hand of an iterable.

        `board` is one board for all, or one a row. NumPy input gives a uint16 array, and
        anything else an array("H"); `out` is filled and returned instead, if it is given.
        """
        from lookup.poker._bulk import evaluate_many

        return evaluate_many(self._load(), cards, board, out, threads)

    def categories(self, strengths: "Any") -> "Any":
        """For each strength, its index into CATEGORIES: NumPy's uint8, or array("B")."""
        from lookup.poker._categories import categories

        return categories(self._load().high, strengths)

    def describe(self, cards: "Cards", board: "Cards" = ()) -> "Hand":
        """The best hand: `.strength`, `.category`, `.cards`, `.plays_as` and `.low`."""
        from lookup.poker._describing import describe

        return describe(self._load(), *self._checked(cards, board))

    def showdown(
        self, hands: "Iterable[Cards]", board: "Cards" = (), *, one_deck: bool = True
    ) -> "Showdown":
        """Who wins, and why: `.winners`, `.hands`, `.shares` and `.reason`."""
        from lookup.poker._showdown import showdown

        return showdown(self._load(), hands, board, one_deck)

    def tally(self, source: "Source", *, cards_per_deal: int | None = None) -> "Tally":
        """Count `.first`, `.second` and `.draws` over two-player deals, one a line.

        `source` is a path, an open file or an iterable of lines. With `cards_per_deal`,
        line breaks mean nothing.
        """
        from lookup.poker._deals import tally

        return tally(self._load(), source, cards_per_deal)

    def equity(
        self,
        players: "Iterable[Player]",
        board: "Cards" = (),
        dead: "Cards" = (),
        *,
        exact: bool | None = None,
        samples: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
    ) -> "Equity":
        """Each player's `.shares` of the pot, `.wins`, `.ties` and standard `.errors`.

        A player is cards, a range such as "QQ+,AKs", or "random". The result is `.exact`
        unless the work is too great; `exact=True` or `samples` forces the choice.
        """
        from lookup.poker._equity import equity
        from lookup.poker._seating import seat_players

        spot = seat_players(self._load(), players, board, dead)
        return equity(spot, exact, samples, seed, threads)

    def outs(self, hands: "Iterable[Cards]", board: "Cards") -> tuple[tuple[str, ...], ...]:
        """For each player, the next cards after which it is alone in the lead."""
        from lookup.poker._outs import outs

        return outs(self._load(), hands, board)

    def parse_range(self, text: str) -> "Range":
        """The combinations of a range and their weights: {("As", "Ks"): 1.0, ...}."""
        from lookup.poker._ranges import parse_range

        return parse_range(self._load(), text)

    def card_ids(self, cards: "Cards") -> list[int]:
        """The ids of different cards, in their order."""
        return self._load().deck.deal(cards)[0]

    def card_names(self, cards: "Cards") -> list[str]:
        """The names, such as "As", of different cards, in their order."""
        return [NAMES[card] for card in self.card_ids(cards)]

    def _load(self) -> Variant:
        if self._variant is None:
            name, wild, jokers = self._key
            table = open_shipped(WILD_TABLE if wild or jokers else name)
            self._variant = Variant(name, table, wild, jokers, self._ranker)
        return self._variant

    def _checked(self, cards: "Cards", board: "Cards") -> tuple[list[int], list[int]]:
        variant = self._load()
        hand, shared = variant.deck.deal(cards, board)
        variant.check_size(len(hand), len(shared))
        return hand, shared

    def _evaluate_slowly(self, cards: "Cards", board: "Cards" = ()) -> int:
        """The ranker hands over its first call, and any that is unusual or wrong."""
        return self._load().rank(*self._checked(cards, board))

    _evaluate_slowly.__qualname__ = "evaluate"  # as a complaint about arguments should name it

    def _reduce_ranker(self) -> tuple[object, ...]:
        return getattr, (self, "_ranker")


# Only shipped games are kept: a user may rebuild a table while the program runs.
_games: dict[tuple[str, str, int], Game] = {}


def game(name: str, *, wild: "str | Iterable[str]" = (), jokers: int = 0) -> Game:
    """A variant, or house rules that `tablegen build` has compiled, with the module's functions.

    In hold'em, `wild` names the wild ranks, and `jokers` is the number of jokers in the deck.
    """
    shipped = isinstance(name, str) and name in SHIPPED_GAMES["poker"]
    table = None if shipped else open_house_game(name, "poker")
    jokers = integer(jokers, "a number of jokers")
    if not 0 <= jokers <= MOST_JOKERS:
        raise InputError(f"expected 0 to {MOST_JOKERS} jokers, not {digits(jokers)}")
    key = name, _wild_ranks(wild), jokers
    if name != WILD_GAME and any(key[1:]):
        raise InputError(f"wild cards and jokers are allowed only in {WILD_GAME}, not in {name}")
    if table:
        return Game(*key, table)
    return _games.get(key) or _games.setdefault(key, Game(*key))


def _wild_ranks(wild: "str | Iterable[str]") -> str:
    letters = ""
    for ranks in [wild] if isinstance(wild, str) or not hasattr(wild, "__iter__") else wild:
        if not isinstance(ranks, str):
            raise wrong_type("wild ranks as text, such as '2'", ranks)
        letters += rank_letters(ranks)
    return "".join(rank for rank in RANKS if rank in letters)


def _restore(name: str, wild: str, jokers: int) -> Game:
    return game(name, wild=wild, jokers=jokers)
