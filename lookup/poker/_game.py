"""A poker game: the functions of `lookup.poker`, each handed to the package that does the work.

A method imports its package when it is called, so that a first `evaluate` pays for none of them.
Even `_arguments`, which would add 0.08 ms, waits for an argument that is unusual.
"""

from __future__ import annotations

from lookup._cards import MAX_JOKERS, NAMES
from lookup._engine import engine, ranker_first
from lookup._errors import InputError
from lookup._tables.file import Table
from lookup._tables.shipped import RESERVED_GAMES, open_shipped, shown
from lookup._unchanging import Unchanging
from lookup._wording import printable
from lookup.poker._spec import Spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from decimal import Decimal
    from fractions import Fraction
    from typing import Any, SupportsIndex, Unpack, overload

    from lookup._engine.protocol import Cards
    from lookup._files.lines import Source
    from lookup._files.names import Columns
    from lookup._hints import ArrayLike, Buffer, Counts, Floats, Generator, How, Ints, Out, Shorts
    from lookup._jobs import Progress
    from lookup._tables.places import Given, Key
    from lookup.poker import _equity, _indexer, results
    from lookup.poker._ranges import Player

    Rows = ArrayLike | Buffer | Iterable[Cards | None]
    Amount = float | Fraction | Decimal
    Seed = int | Generator | None
    ByPlayer = ArrayLike | Iterable[Iterable[float]] | None
    Boards = Rows | Cards | None

WILD_GAME = "holdem"  # Only this shipped game may be given wild cards,
WILD_TABLE = "wild"  # and it is then ranked by this table.


class Game(Unchanging):
    """The functions of `lookup.poker`, for one variant. `game` makes it."""

    __module__ = "lookup.poker"

    def __init__(self, name: Key, wild: str, jokers: int, table: Table | None = None) -> None:
        self._name = name
        self._wild = wild
        self._jokers = jokers
        self._rules = table.fingerprint if table else None  # A user may rebuild a table.
        self._made_by = _restore, (name, wild, jokers, self._rules)
        self._holdings: dict[int, results.Holding] = {}  # by the key that the ranker gives
        self._titles: dict[int, str] = {}
        self._makes_results = False  # Whether `equity` has told the ranker how to make results.

        # An import inside a method costs 0.2 µs a call, so the quickest calls keep what they need.
        self._evaluate_many: Callable[..., object] | None = None
        self._equity: Callable[..., results.Equity] | None = None
        self._combinations: tuple[tuple[str, ...], ...] | None = None

        # The ranker hands its first call, and any that is unusual or wrong, to the Python function
        # behind the method. `__get__` binds that function to this game.
        self._ranker = engine.Ranker(
            pickled_as=(getattr, (self, "_ranker")),  # Stored pickles hold this name.
            evaluate=Game.evaluate.__get__(self),
            describe=Game.describe.__get__(self),
            showdown=Game.showdown.__get__(self),
            equity=Game.equity.__get__(self),
            plan_equity=self._plan_equity,
        )
        # A shipped table is not read until it is needed.
        self._spec = Spec(table.fact("name"), table, "", 0, self._ranker) if table else None

    def __repr__(self) -> str:
        arguments = [shown(self._name)]
        if self._wild:
            arguments.append(f"wild={self._wild!r}")
        if self._jokers:
            arguments.append(f"jokers={self._jokers}")
        return f"poker.game({', '.join(arguments)})"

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

    @ranker_first
    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        """The strength of the best hand in the cards and the board. Higher wins."""
        spec = self._spec or self._load()
        strength = self._ranker.read_strength(cards, board)
        if strength is None:
            return spec.rank(*self._parse_hand(cards, board))
        return strength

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
        if self._evaluate_many is None:
            from lookup.poker import _batches

            self._evaluate_many = _batches.evaluate_many

        spec = self._spec or self._load()
        return self._evaluate_many(spec, cards, board, pad, missing, out, threads)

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
        from lookup.poker import _batches

        return _batches.categories_of(self._load().high, strengths, missing)

    def category(self, strength: SupportsIndex) -> results.Category:
        """The category of a strength that `evaluate` gave."""
        spec = self._load()
        return spec.categories[spec.high.indexes[_read_strength(strength, spec.high.top)]]

    def title(self, strength: SupportsIndex) -> str:
        """The same in full, such as "Full house, kings over nines"."""
        if type(strength) is int and strength in self._titles:
            return self._titles[strength]

        from lookup.poker import _titles

        table = self._load().high
        checked = _read_strength(strength, table.top)
        self._titles[checked] = _titles.title(table, checked)
        return self._titles[checked]

    @ranker_first
    def describe(self, cards: Cards, board: Cards = ()) -> results.Hand:
        """The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."""
        from lookup.poker import _showdown

        return _showdown.describe(self._load(), *self._parse_hand(cards, board))

    @ranker_first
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
            from lookup._arguments import wrong_type

            raise wrong_type("True or False for one_deck", one_deck)
        result: results.Showdown | None = self._ranker.read_showdown(hands, board)
        if result is None:
            from lookup.poker import _showdown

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

        The hands may also be text, with a column for each seat; an empty seat has folded.
        `board` is one board for all, or one a deal, in one column or several. `folded` and `bets`
        have the shape (N, players); with bets, it gives payouts. It needs NumPy.
        """
        from lookup.poker import _batches

        return _batches.showdown_many(self._load(), hands, board, folded, bets, threads)

    def deal(self, count: int, cards: int = 7, *, dead: Cards = (), seed: Seed = None) -> Shorts:
        """Random ids of shape (count, cards), each row from one deck. It needs NumPy."""
        from lookup.poker import _batches

        return _batches.deal(self._load(), count, cards, dead, seed)

    def tally(
        self,
        source: Source,
        *,
        cards_per_deal: int | None = None,
        players: Columns | int = None,
        board: Columns = None,
        columns: Columns = None,
        one_deck: bool = True,
        skip_unfinished: bool = False,
    ) -> results.Tally:
        """Count each player's `.wins`, and the `.draws`, over deals of 2 to 10 players, one a line.

        `source` is a path, an open file or an iterable of lines. With `cards_per_deal`,
        line breaks mean nothing. `columns` is the header that the file should have had, and
        `players` and `board` give other names to look for in a header; `players` may also be their
        number. Without `one_deck`, players may hold the same card. With `skip_unfinished`, a deal
        that stops early is counted in `.skipped`, and is no error.
        """
        from lookup.poker._files import deals, tallies

        form = deals.DealFormat(
            self._load(),
            cards_per_deal=cards_per_deal,
            players=players,
            board=board,
            one_deck=one_deck,
            skip_unfinished=skip_unfinished,
        )
        return tallies.tally([source], form, columns)

    def read_deals(
        self,
        source: Source,
        *,
        cards_per_deal: int | None = None,
        players: Columns | int = None,
        board: Columns = None,
        columns: Columns = None,
        one_deck: bool = True,
        skip_unfinished: bool = False,
    ) -> Iterator[results.Deal]:
        """Each deal that `tally` would count, as it is read: `.line`, `.hands` and `.board`."""
        from lookup.poker._files import deals, tallies

        form = deals.DealFormat(
            self._load(),
            cards_per_deal=cards_per_deal,
            players=players,
            board=board,
            one_deck=one_deck,
            skip_unfinished=skip_unfinished,
        )
        return tallies.read_deals(source, form, columns)

    @ranker_first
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
        stakes = None if _are_no_stakes(bets, pot) else (bets, pot)
        has_options = samples is not None or seed is not None or progress is not None
        if not stakes and not has_options and exact in (None, True) and _is_plain_count(threads):
            result = self._equity_without_plan(players, board, dead)
            if result is not None:
                return result
            if exact is None and threads is None:
                return self._plan_equity(players, board, dead)

        from lookup.poker import _equity

        spec = self._load()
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
        from lookup.poker import _equity

        options = _equity.read_options(None, samples, seed, threads, progress)
        return _equity.equity_many(self._load(), hands, board, opponents, options)

    def matchups(self, board: Cards) -> _equity.Matchups:
        """For a solver: every hand's `.margin(weights)` over a range, and `.met(weights)`."""
        from lookup.poker import _equity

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
        from lookup.poker import _equity

        return _equity.equities(self._load(), hands, opponent, board, dead, threads, progress)

    def potential(
        self, cards: Cards, board: Cards, opponent: Player = "random"
    ) -> results.Potential:
        """On a flop or turn: `.now`, `.positive`, `.negative`, `.share` and `.mean_square`."""
        from lookup.poker import _equity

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
        from lookup.poker import _equity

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
        from lookup.poker import _chances

        return _chances.chances(self._load(), cards, board, dead, size, progress)

    def best_keep(self, cards: Cards, pays: Mapping[str, int] | None = None) -> results.Keep:
        """Before one draw: the cards to `.keep`, their mean `.points`, and all the `.choices`.

        It needs a game of five cards with points. `pays` changes the points of some categories.
        """
        from lookup.poker import _chances

        return self._load().helper(_chances.Keeper).best_keep(cards, pays)

    def payback(self, pays: Mapping[str, int] | None = None) -> Fraction:
        """The mean points of a deal that is played by `best_keep`."""
        from lookup.poker import _chances

        return self._load().helper(_chances.Keeper).payback(pays)

    def classify(self, cards: Cards, board: Cards) -> results.Holding:
        """What two cards have `.made` on a flop, turn or river, and their `.draws`."""
        key = self._ranker.classify(cards, board)
        if key in self._holdings:
            return self._holdings[key]

        from lookup.poker import _chances

        holdings = self._load().helper(_chances.Holdings)
        if key is None:  # The table is not loaded yet, or the cards need the parser.
            key = holdings.key_of(cards, board)
        self._holdings[key] = holdings.by_key(key)
        return self._holdings[key]

    def hits(self, range: Player, board: Cards, dead: Cards = ()) -> dict[str, float]:
        """For the name of each made hand and each draw, its share of the range's live weight."""
        from lookup.poker import _chances

        return self._load().helper(_chances.Holdings).hits(range, board, dead)

    def indexer(self, *round_sizes: int) -> _indexer.Indexer:
        """Numbers deals up to suits: `.count`, `.index`, `.index_many`, `.cards` and `.size`."""
        from lookup.poker import _indexer

        return _indexer.Indexer(self, self._load(), round_sizes)

    def combinations(self) -> tuple[tuple[str, ...], ...]:
        """The 1,326 hands. Ids `high > low` stand at `high * (high - 1) // 2 + low`."""
        if self._combinations is None:
            from lookup.poker import _ranges

            self._combinations = _ranges.all_combinations()
        return self._combinations

    def range_weights(self, range: Player) -> array[float]:
        """A weight for each of `combinations()`. Any such buffer is a range too."""
        from lookup.poker import _ranges

        return _ranges.range_weights(self._load(), range)  # type: ignore[no-any-return]

    def outs(
        self, hands: Iterable[Cards], board: Cards, dead: Cards = ()
    ) -> tuple[tuple[str, ...], ...]:
        """For each player, the next cards after which it is alone in the lead."""
        from lookup.poker import _outs

        return _outs.outs(self._load(), hands, board, dead)

    def parse_range(
        self, text: str | Iterable[str] | Mapping[Any, float]
    ) -> dict[tuple[str, ...], float]:
        """The combinations of a range and their weights: {("As", "Ks"): 1.0, ...}."""
        from lookup.poker import _ranges

        return _ranges.parse_range(self._load(), text)

    def format_range(self, range: Player) -> str:
        """Short text that `parse_range` reads as the same range."""
        from lookup.poker import _ranges

        return _ranges.format_range(self._load(), range)

    if TYPE_CHECKING:

        @overload
        def card_ids(self, cards: ArrayLike, *, source: str) -> Shorts: ...
        @overload
        def card_ids(self, cards: Cards, *, source: str | None = None) -> list[int]: ...
        @overload
        def card_ids(self, cards: Iterable[Iterable[int]], *, source: str) -> list[list[int]]: ...

    def card_ids(self, cards: Any, *, source: str | None = None) -> Any:
        """The ids of different cards, in their order.

        With a `source` of "treys", "rlcard" or "pypokerengine", integers are that library's ids,
        and a NumPy array gives one of the same shape. With "uci", a row holds a suit and a rank for
        each card, as in the UCI Poker Hand data, and so gives half as many ids.
        """
        spec = self._load()
        if source is not None:
            from lookup.poker import _batches, _library_ids

            source = _library_ids.read_source(source)
            if source != _library_ids.UCI:
                return _batches.convert_ids(spec.deck, cards, source)

            from lookup.poker import _uci

            return _uci.convert_pairs(spec.deck, cards)

        ids = self._ranker.card_ids(cards)
        if ids is not None:
            return list(ids)

        from lookup.poker import _notation

        return _notation.parse_cards(spec.deck, cards)[0]

    def card_names(self, cards: Cards) -> list[str]:
        """The names, such as "As", of different cards, in their order."""
        return [NAMES[card] for card in self.card_ids(cards)]

    def _load(self) -> Spec:
        """The game's tables, which the first call reads and loads into the ranker."""
        if self._spec is None:
            name = str(self._name)
            table = open_shipped(WILD_TABLE if self._wild or self._jokers else name)
            self._spec = Spec(name, table, self._wild, self._jokers, self._ranker)
        return self._spec

    def _parse_hand(self, cards: Cards, board: Cards) -> tuple[list[int], list[int]]:
        """The ids of a hand and of its board, in any form, once their sizes are checked."""
        from lookup.poker import _notation

        spec = self._load()
        hand_ids, board_ids = _notation.parse_cards(spec.deck, cards, board)
        spec.check_size(len(hand_ids), len(board_ids))
        return hand_ids, board_ids

    def _equity_without_plan(
        self, players: Iterable[Player | None], board: Cards, dead: Cards
    ) -> results.Equity | None:
        """The answer for a few known hands from the flop on, or for two before it."""
        if type(board) is tuple and type(dead) is tuple and not (board or dead):
            from lookup.poker import _preflop

            from_table = _preflop.two_known_hands(self._load(), players)
            if from_table is not None:
                return from_table
        if not self._makes_results:
            from lookup.poker import _showdown

            self._load().helper(_showdown.prepare_results)
            self._makes_results = True
        result: results.Equity | None = self._ranker.read_equity(players, board, dead)
        return result

    def _plan_equity(
        self, players: Iterable[Player | None], board: Cards, dead: Cards = ()
    ) -> results.Equity:
        """An equity with no options, which the engine has already found to need a plan."""
        if self._equity is None:
            from lookup.poker import _equity

            self._equity = _equity.equity
        return self._equity(self._spec or self._load(), players, board, dead)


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
    if type(jokers) is not int or jokers != 0:
        from lookup._arguments import read_count

        jokers = read_count(jokers, "jokers", 0, MAX_JOKERS)
    wild_ranks = ""
    if not isinstance(wild, tuple) or wild:
        from lookup import _inputs

        wild_ranks = _inputs.wild_ranks(wild)

    if (wild_ranks or jokers) and name != WILD_GAME:
        other = printable(name if isinstance(name, str) else "a table given as bytes")
        raise InputError(f"wild cards and jokers are allowed only in {WILD_GAME}, not in {other}")
    if table:
        return Game(name, wild_ranks, jokers, table)

    key = name, wild_ranks, jokers
    if key not in _games:
        # Of two threads that race to here, both get the first one's game.
        _games.setdefault(key, Game(name, wild_ranks, jokers))
    return _games[key]


def _read_strength(strength: object, top: int) -> int:
    """A good int is let through here, which spares it the cost of the import."""
    if type(strength) is int and 1 <= strength <= top:
        return strength

    from lookup._arguments import read_strength

    return read_strength(strength, top)


def _is_plain_count(threads: object) -> bool:
    """Whether `threads` is good as it stands, so that a call that starts none may ignore it."""
    return threads is None or (type(threads) is int and threads > 0)


def _are_no_stakes(bets: object, pot: object, chip: object = None) -> bool:
    """Whether no money was given. A missing value, or a pot of 0 in any type of number, is none."""
    if type(pot) is int and chip is None and (bets is None or type(bets) is list):
        return bets is None and not pot
    is_number = hasattr(pot, "__float__") and not hasattr(pot, "__len__") and type(pot) is not bool
    if not (is_number and pot == 0):
        return False

    from lookup._arguments import is_missing

    return is_missing(bets) and is_missing(chip)


def _restore(name: Key, wild: str, jokers: int, rules: bytes | None = None) -> object:
    """Pickles name this function, and this module."""
    from lookup._stored import reopened

    return reopened(lambda given: game(given, wild=wild, jokers=jokers), name, rules)
