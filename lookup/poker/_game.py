"""A poker game: the functions of `lookup.poker`, each handed to the package that does the work."""

from __future__ import annotations

from lookup._arguments import is_missing, read_count, read_strength, wrong_type
from lookup._cards import MAX_JOKERS, NAMES
from lookup._engine import engine
from lookup._errors import InputError
from lookup._tables.file import Table
from lookup._tables.shipped import RESERVED_GAMES, open_shipped, shown
from lookup._unchanging import Unchanging
from lookup._values import DeferredImports
from lookup._wording import printable
from lookup.poker._spec import Spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterable, Iterator, Mapping
    from decimal import Decimal
    from fractions import Fraction
    from typing import Any, SupportsIndex, Unpack, overload

    from lookup._engine.protocol import Cards
    from lookup._files import Columns
    from lookup._hints import ArrayLike, Buffer, Counts, Floats, Generator, How, Ints, Out, Shorts
    from lookup._jobs import Progress
    from lookup._lines import Source
    from lookup._tables.places import Given, Key
    from lookup.poker import results
    from lookup.poker._ranges import Player

    Rows = ArrayLike | Buffer | Iterable[Cards | None]
    Amount = float | Fraction | Decimal
    Seed = int | Generator | None
    ByPlayer = ArrayLike | Iterable[Iterable[float]] | None
    Boards = Rows | Cards | None

with DeferredImports(globals()):  # so that `evaluate` pays for none of them
    from . import (
        _batches,
        _chances,
        _deals,
        _equity,
        _indexer,
        _notation,
        _outs,
        _ranges,
        _showdown,
    )

WILD_GAME, WILD_TABLE = "holdem", "wild"


class Game(Unchanging):
    """The functions of `lookup.poker`, for one variant. `game` makes it."""

    __module__ = "lookup.poker"

    def __init__(self, name: Key, wild: str, jokers: int, table: Table | None = None) -> None:
        self._key = name, wild, jokers
        self._rules = table.fingerprint if table else None  # a user may rebuild a table
        self._made_by = _restore, (*self._key, self._rules)
        self._holdings: dict[int, results.Holding] = {}  # by the engine's key
        # Pickles of `evaluate` reach the ranker by this name.
        reduced = getattr, (self, "_ranker")
        slowly = self._evaluate_slowly, self.describe, self.showdown, self.equity, self._plan
        self._ranker = ranker = engine.Ranker(reduced, *slowly)
        self._spec = Spec(table.fact("name"), table, "", 0, ranker) if table else None
        # The engine's own callables, since a wrapper would cost as much as the look-up. Each hands
        # its first call, and any that is unusual or wrong, to the method that it stands in for.
        self.evaluate = engine.shared(ranker.evaluate)
        for name in ("describe", "showdown", "equity"):
            setattr(self, name, engine.shared(getattr(ranker, name)))

    def __repr__(self) -> str:
        name, wild, jokers = self._key
        options = (f", wild={wild!r}" if wild else "") + (f", jokers={jokers}" if jokers else "")
        return f"poker.game({shown(name)}{options})"

    @property
    def CATEGORIES(self) -> tuple[str, ...]:  # noqa: N802 - named as in the module
        """The names of this game's categories, weakest first."""
        return self._load().categories

    @property
    def DEALS(self) -> tuple[tuple[int, int], ...]:  # noqa: N802
        """The sizes that this game deals, in hand and on the board, the usual one first."""
        return self._load().deal_sizes

    @property
    def HI_LO(self) -> bool:  # noqa: N802
        """Whether a low takes half the pot."""
        return self._load().low is not None

    if TYPE_CHECKING:

        @overload
        def evaluate_many(
            self, cards: Rows, board: Boards = None, *, out: Out, **how: Unpack[How]
        ) -> Out: ...
        @overload
        def evaluate_many(  # type: ignore[overload-overlap]
            self, cards: ArrayLike, board: Boards = None, *, out: None = None, **how: Unpack[How]
        ) -> Ints: ...
        @overload
        def evaluate_many(
            self, cards: Rows, board: Boards = None, *, out: None = None, **how: Unpack[How]
        ) -> array[int]: ...

    def evaluate_many(
        self,
        cards: object,
        board: object = None,
        *,
        out: object = None,
        threads: int | None = None,
        pad: int | None = None,
        missing: int | None = None,
    ) -> object:
        """The strength of each row of an integer array, or of each hand of an iterable.

        `board` is one board for all, or one a row. NumPy input gives a NumPy array, and
        anything else an array.array, both of 32 bits; `out` is filled and returned instead, if it
        is given. An array may have more dimensions, and an id that equals `pad` is no card.
        A row that has no hand is an error, unless `missing` gives the strength for it.
        """
        return _batches.evaluate_many(
            self._load(), cards, board, pad=pad, missing=missing, out=out, threads=threads
        )

    if TYPE_CHECKING:

        @overload
        def categories(self, strengths: ArrayLike, *, missing: int | None = None) -> Shorts: ...
        @overload
        def categories(
            self, strengths: Iterable[SupportsIndex], *, missing: int | None = None
        ) -> array[int]: ...

    def categories(self, strengths: object, *, missing: int | None = None) -> object:
        """For each strength, its index into CATEGORIES: NumPy's int16, or array("h").

        A strength of 0 is an error, unless `missing` gives the index for it, such as pandas' -1.
        """
        return _batches.categories_of(self._load().high, strengths, missing)

    def category(self, strength: SupportsIndex) -> results.Category:
        """The category of a strength that `evaluate` gave."""
        spec = self._load()
        return spec.categories[spec.high.indexes[read_strength(strength, spec.high.top)]]

    def title(self, strength: SupportsIndex) -> str:
        """The same in full, such as "Full house, kings over nines"."""
        describer = self._load().helper(_showdown.prepare_results).describer
        return describer.title(read_strength(strength, self._load().high.top))

    def describe(self, cards: Cards, board: Cards = ()) -> results.Hand:
        """The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."""
        return _showdown.describe(self._load(), *self._checked(cards, board))

    def showdown(
        self,
        hands: Iterable[Cards | None],
        board: Cards = (),
        *,
        one_deck: bool = True,
        bets: Iterable[Amount] | None = None,
        pot: Amount | Iterable[Amount] = 0,
        chip: Amount | None = None,
    ) -> results.Showdown:
        """Who wins, and why: `.winners`, `.hands`, `.shares` and `.reason`.

        A hand of None has folded. `bets`, what each player put in, adds `.payouts`, `.net`,
        `.returned` and `.pots`. `pot` is money that nobody had to match, such as a big-blind ante:
        one amount, or one a player. `chip` is the least that can be paid.
        """
        if one_deck not in (True, False):
            raise wrong_type("True or False for one_deck", one_deck)
        result: results.Showdown | None = self._ranker.read_result(hands, board)
        if result is None:
            result = _showdown.showdown(self._load(), hands, board, one_deck)
        if _are_no_stakes(bets, pot, chip):
            return result
        return result._with_stakes(bets, pot, chip)

    def showdown_many(
        self,
        hands: Rows | Iterable[Rows],
        board: Boards = None,
        *,
        threads: int | None = None,
        folded: ByPlayer = None,
        bets: ByPlayer = None,
    ) -> Floats:
        """Each player's share of each pot: ids of shape (N, players, cards) give (N, players).

        `board` is one board for all, or one a deal. `folded` and `bets` have the shape
        (N, players); with bets, it gives payouts. It needs NumPy.
        """
        return _batches.showdown_many(self._load(), hands, board, folded, bets, threads)

    def deal(self, count: int, cards: int = 7, *, dead: Cards = (), seed: Seed = None) -> Shorts:
        """Random ids of shape (count, cards), each row from one deck. It needs NumPy."""
        return _batches.deal(self._load(), count, cards, dead, seed)

    def tally(
        self,
        source: Source,
        *,
        cards_per_deal: int | None = None,
        players: Columns = None,
        board: Columns = None,
        columns: Columns = None,
    ) -> results.Tally:
        """Count `.first`, `.second` and `.draws` over two-player deals, one a line.

        `source` is a path, an open file or an iterable of lines. With `cards_per_deal`,
        line breaks mean nothing. `columns` is the header that the file should have had, and
        `players` and `board` give other names to look for in a header.
        """
        form = _deals.DealFormat(self._load(), cards_per_deal, players, board)
        return _deals.tally(source, form, columns)

    def read_deals(
        self,
        source: Source,
        *,
        cards_per_deal: int | None = None,
        players: Columns = None,
        board: Columns = None,
        columns: Columns = None,
    ) -> Iterator[results.Deal]:
        """Each deal that `tally` would count, as it is read: `.line`, `.hands` and `.board`."""
        form = _deals.DealFormat(self._load(), cards_per_deal, players, board)
        return _deals.read_deals(source, form, columns)

    def equity(
        self,
        players: Iterable[Player | None],
        board: Cards = (),
        dead: Cards = (),
        *,
        exact: bool | None = None,
        samples: int | None = None,
        seed: Seed = None,
        threads: int | None = None,
        progress: Progress = None,
        bets: Iterable[Amount] | None = None,
        pot: Amount | Iterable[Amount] = 0,
    ) -> results.Equity:
        """Each player's `.shares` of the pot, `.wins`, `.ties` and standard `.errors`.

        A player is cards, in which "??" is one that is not known; a range such as "QQ+,AKs"; or
        "random". The result is `.exact`
        unless the work is too great; `exact=True` or `samples` forces the choice.
        `progress` is called with the share of the work that is done. A player of None has folded.
        `bets` and `pot`, as for `showdown`, add the mean `.payouts` and `.net`.
        """
        spec, stakes = self._load(), None if _are_no_stakes(bets, pot) else (bets, pot)
        is_plain = samples is None and seed is None and progress is None and exact in (None, True)
        if is_plain and not stakes and (threads is None or (type(threads) is int and threads > 0)):
            spec.helper(_showdown.prepare_results)
            if (result := self._ranker.read_result(players, board, dead)) is not None:
                return result  # type: ignore[no-any-return]
        options = _equity.read_options(exact, samples, seed, threads, progress)
        return _equity.equity(spec, players, board, dead, stakes, options)

    def equity_many(
        self,
        hands: Rows,
        board: Boards = None,
        *,
        opponents: int = 1,
        samples: int | None = None,
        seed: Seed = None,
        threads: int | None = None,
        progress: Progress = None,
    ) -> Floats:
        """Each row's share of the pot against random hands. It needs NumPy.

        It is exact for one opponent, wherever `equity` is. Otherwise a row gets 10,000 `samples`.
        """
        options = _equity.read_options(None, samples, seed, threads, progress)
        return _equity.equity_many(self._load(), hands, board, opponents, options)

    def matchups(self, board: Cards) -> _equity.Matchups:
        """For a solver: every hand's `.margin(weights)` over a range, and `.met(weights)`."""
        return _equity.Matchups(self, self._load(), board)

    def equities(
        self,
        hands: Player,
        opponent: Player,
        board: Cards = (),
        dead: Cards = (),
        *,
        threads: int | None = None,
        progress: Progress = None,
    ) -> results.Equities:
        """The exact `.shares` of all `combinations()` against a range, and the weight `.met`."""
        return _equity.equities(self._load(), hands, opponent, board, dead, threads, progress)

    def potential(
        self, cards: Cards, board: Cards, opponent: Player = "random"
    ) -> results.Potential:
        """On a flop or turn: `.now`, `.positive`, `.negative`, `.share` and `.mean_square`."""
        return _equity.potential(self._load(), cards, board, opponent)

    def histograms(
        self,
        board: Cards,
        bins: int = 50,
        opponent: Player = "random",
        *,
        threads: int | None = None,
        progress: Progress = None,
    ) -> Counts:
        """For each of `combinations()`, its runouts counted by river share. It needs NumPy."""
        return _equity.histograms(self._load(), board, bins, opponent, threads, progress)

    def chances(
        self,
        cards: Player = (),
        board: Cards = (),
        dead: Cards = (),
        *,
        size: int | None = None,
        progress: Progress = None,
    ) -> dict[str, Fraction | float]:
        """The chance of each of CATEGORIES once `size` cards are dealt; by default, a whole deal.

        They are exact fractions, or floats if `cards` is a range.
        """
        return _chances.chances(self._load(), cards, board, dead, size, progress)

    def best_keep(self, cards: Cards, pays: Mapping[str, int] | None = None) -> results.Keep:
        """Before one draw: the cards to `.keep`, their mean `.points`, and all the `.choices`.

        It needs a game of five cards with points. `pays` changes the points of some categories.
        """
        return self._load().helper(_chances.Keeper).best_keep(cards, pays)

    def payback(self, pays: Mapping[str, int] | None = None) -> Fraction:
        """The mean points of a deal that is played by `best_keep`."""
        return self._load().helper(_chances.Keeper).payback(pays)

    def classify(self, cards: Cards, board: Cards) -> results.Holding:
        """What two cards have `.made` on a flop, turn or river, and their `.draws`."""
        if (key := self._ranker.classify(cards, board)) not in self._holdings:
            holdings = self._load().helper(_chances.Holdings)
            key = holdings.key_of(cards, board) if key is None else key
            self._holdings[key] = holdings.by_key(key)
        return self._holdings[key]

    def hits(self, range: Player, board: Cards, dead: Cards = ()) -> dict[str, float]:
        """For the name of each made hand and each draw, its share of the range's live weight."""
        return self._load().helper(_chances.Holdings).hits(range, board, dead)

    def indexer(self, *round_sizes: int) -> _indexer.Indexer:
        """Numbers deals up to suits: `.count`, `.index`, `.index_many`, `.cards` and `.size`."""
        return _indexer.Indexer(self, self._load(), round_sizes)

    def combinations(self) -> tuple[tuple[str, ...], ...]:
        """The 1,326 hands. Ids `high > low` stand at `high * (high - 1) // 2 + low`."""
        return _ranges.all_combinations()

    def range_weights(self, range: Player) -> array[float]:
        """A weight for each of `combinations()`. Any such buffer is a range too."""
        return _ranges.range_weights(self._load(), range)  # type: ignore[no-any-return]

    def outs(
        self, hands: Iterable[Cards], board: Cards, dead: Cards = ()
    ) -> tuple[tuple[str, ...], ...]:
        """For each player, the next cards after which it is alone in the lead."""
        return _outs.outs(self._load(), hands, board, dead)

    def parse_range(
        self, text: str | Iterable[str] | Mapping[Any, float]
    ) -> dict[tuple[str, ...], float]:
        """The combinations of a range and their weights: {("As", "Ks"): 1.0, ...}."""
        return _ranges.parse_range(self._load(), text)

    def format_range(self, range: Player) -> str:
        """Short text that `parse_range` reads as the same range."""
        return _ranges.format_range(self._load(), range)

    if TYPE_CHECKING:

        @overload
        def card_ids(self, cards: ArrayLike, *, source: str) -> Shorts: ...
        @overload
        def card_ids(self, cards: Cards, *, source: str | None = None) -> list[int]: ...

    def card_ids(self, cards: Any, *, source: str | None = None) -> Any:
        """The ids of different cards, in their order.

        With a `source` of "treys", "rlcard" or "pypokerengine", integers are that library's ids,
        and a NumPy array gives one of the same shape.
        """
        if source is not None:
            return _batches.convert_ids(self._load().deck, cards, source)
        ids = self._load().ranker.card_ids(cards)
        return _notation.parse_cards(self._load().deck, cards)[0] if ids is None else list(ids)

    def card_names(self, cards: Cards) -> list[str]:
        """The names, such as "As", of different cards, in their order."""
        return [NAMES[card] for card in self.card_ids(cards)]

    def _load(self) -> Spec:
        if self._spec is None:
            name, wild, jokers = str(self._key[0]), *self._key[1:]
            table = open_shipped(WILD_TABLE if wild or jokers else name)
            self._spec = Spec(name, table, wild, jokers, self._ranker)
        return self._spec

    def _checked(self, cards: Cards, board: Cards) -> tuple[list[int], list[int]]:
        spec = self._load()
        hand, shared = _notation.parse_cards(spec.deck, cards, board)
        spec.check_size(len(hand), len(shared))
        return hand, shared

    def _plan(self, players: Any, board: Cards) -> results.Equity:
        """An equity with no options, which the engine has already found to need a plan."""
        return _equity.equity(self._load(), players, board, (), None, _equity.DEFAULTS)

    def _evaluate_slowly(self, cards: Cards, board: Cards = ()) -> int:
        if self._spec is None:
            return self._load().ranker.evaluate(cards, board)
        return self._spec.rank(*self._checked(cards, board))

    _evaluate_slowly.__qualname__ = "evaluate"  # as a complaint about arguments should name it


# Only shipped games are kept: a user may rebuild a table while the program runs.
_games: dict[tuple[Key, str, int], Game] = {}


def game(name: Given, *, wild: str | Iterable[str] = (), jokers: int = 0) -> Game:
    """A variant, or a table that `tablegen` built, with the module's functions.

    A table is given by its name, its path, its bytes, or as a resource of a package. In hold'em,
    `wild` names the wild ranks, and `jokers` is the number of jokers in the deck.
    """
    table = None
    if not (isinstance(name, str) and name in RESERVED_GAMES["poker"]):
        from lookup._tables.places import open_game

        name, table = open_game(name, "poker")
    jokers = read_count(jokers, "jokers", 0, MAX_JOKERS)
    ranks = ""
    if not isinstance(wild, tuple) or wild:
        from lookup._inputs import wild_ranks

        ranks = wild_ranks(wild)
    key = name, ranks, jokers
    if name != WILD_GAME and any(key[1:]):
        other = printable(name if isinstance(name, str) else "a table given as bytes")
        raise InputError(f"wild cards and jokers are allowed only in {WILD_GAME}, not in {other}")
    if table:
        return Game(*key, table)
    return _games.get(key) or _games.setdefault(key, Game(*key))


def _are_no_stakes(bets: object, pot: object, chip: object = None) -> bool:
    if type(pot) is int and chip is None and (bets is None or type(bets) is list):
        return bets is None and not pot
    is_number = hasattr(pot, "__float__") and not hasattr(pot, "__len__") and type(pot) is not bool
    return is_number and pot == 0 and is_missing(bets) and is_missing(chip)


def _restore(name: Key, wild: str, jokers: int, rules: bytes | None = None) -> Any:
    """Pickles name this function, and this module."""
    from lookup._stored import reopened

    return reopened(lambda given: game(given, wild=wild, jokers=jokers), name, rules)
