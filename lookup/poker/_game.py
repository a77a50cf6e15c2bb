"""A poker game: the functions of `lookup.poker`, each handed to the package that does the work.

A method imports its package when it is called, so that a first `evaluate` pays for none of them.
Even `_arguments`, which would add 0.08 ms, waits for an argument that is unusual.
"""

from __future__ import annotations

from lookup._cards import MAX_JOKERS, NAMES, name_with_symbol
from lookup._engine import engine, ranker_first
from lookup._errors import InputError
from lookup._tables.file import Table
from lookup._tables.shipped import RESERVED_GAMES, open_shipped, shown
from lookup._unchanging import Unchanging
from lookup._wording import printable
from lookup.poker._spec import Spec

TYPE_CHECKING: bool = False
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
    """One variant of poker, with the same functions as `lookup.poker`. `poker.game` makes it.

    >>> poker.game("razz").describe("Ac 2d 3h 4s 5c").title
    'Five-four low'
    """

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
    def DECK(self) -> tuple[str, ...]:  # noqa: N802
        """The names of this game's cards, with any jokers. Deal from it with `random.sample`."""
        return tuple([NAMES[card] for card in self._load().deck.ids])

    @property
    def HI_LO(self) -> bool:  # noqa: N802
        """Whether a low takes half the pot."""
        return self._load().low is not None

    @ranker_first
    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        """Return the strength of the best hand in the cards and the board. The higher strength
        wins.

        Each argument is text, or a sequence of cards or ids. A card that is unknown or repeated, or
        a number of cards that the game does not rank, raises InputError.

        >>> poker.evaluate("Ah Kh", board="Qh Jh Th 2c 2d")
        7462
        """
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
        """Return the strength of each hand of an iterable, or of each row of an array of ids.

        `board` is one board for all the rows, or one for each. An id that equals `pad` is no card.
        `threads` limits how many threads share a large array. NumPy input gives a NumPy array, and
        anything else an `array.array`, both of 32 bits; if you give `out`, it is filled and
        returned instead.

        A bad row raises InputError. So does a row that has no hand, unless `missing` gives its
        strength.

        >>> list(poker.evaluate_many(["As Ks Qs Js Ts", "7c 5d 4h 3s 2c"]))
        [7462, 1]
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
        """Return the category of each strength, as an index into CATEGORIES.

        A NumPy array gives one of int16, and any other iterable an `array.array`. A strength that
        no hand has raises InputError, but if you give `missing`, that is the index for a strength
        of 0.

        >>> [poker.CATEGORIES[index] for index in poker.categories([1, 7462])]
        ['high card', 'straight flush']
        """
        from lookup.poker import _batches

        return _batches.categories_of(self._load().high, strengths, missing)

    def category(self, strength: SupportsIndex) -> results.Category:
        """Return the category of a strength. A number that is no strength raises InputError.

        >>> poker.category(7462)
        'straight flush'
        """
        spec = self._load()
        return spec.categories[spec.high.indexes[_read_strength(strength, spec.high.top)]]

    def title(self, strength: SupportsIndex, *, low: bool = False) -> str:
        """Return a strength in full words. A number that is no strength raises InputError.

        With `low`, the strength is that of a low in a hi-lo game.

        >>> poker.title(poker.evaluate("Kc Kd Kh 9c 9d"))
        'Full house, kings over nines'
        """
        if type(strength) is int and strength in self._titles and not low:
            return self._titles[strength]

        from lookup.poker import _titles

        if low:
            lows = self._load().low
            if lows is None:
                raise InputError(f"low=True is for hi-lo games, and {self._load().name} is not one")
            return _titles.title(lows, _read_strength(strength, lows.top))

        table = self._load().high
        checked = _read_strength(strength, table.top)
        self._titles[checked] = _titles.title(table, checked)
        return self._titles[checked]

    @ranker_first
    def describe(self, cards: Cards, board: Cards = ()) -> results.Hand:
        """Return the best hand in the cards and the board, as a `Hand` that says which cards play.

        Each argument is text, or a sequence of cards or ids. A card that is unknown or repeated, or
        a number of cards that the game does not rank, raises InputError.

        >>> hand = poker.describe("Ah Kh", board="Qh 7h 2c 9h 3s")
        >>> hand.title, hand.cards
        ('Flush, ace high', ('Ah', 'Kh', 'Qh', '9h', '7h'))
        """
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
        names: Iterable[str] | None = None,
    ) -> results.Showdown:
        """Return a `Showdown`, which says who wins a deal and why.

        `hands` has each player's cards, or None for a player who folded. `names` has their names,
        for the result's text. Unless `one_deck` is true, two players may hold the same card.

        To settle the pots, give `bets`, which is what each player put in. `pot` is money that
        nobody had to match, as one amount or one for each player. `chip` is the least that can be
        paid.

        Bad cards, or stakes that cannot be settled, raise InputError.

        >>> result = poker.showdown(["Ah Kh", "Qs Qd"], "Qh 7h 2c 9h 3s", names=["Ann", "Bob"])
        >>> result.winners, result.reason
        ((0,), 'Ann wins: flush beats three of a kind.')
        """
        if one_deck not in (True, False):
            from lookup._arguments import wrong_type

            raise wrong_type("True or False for one_deck", one_deck)
        result: results.Showdown | None = self._ranker.read_showdown(hands, board)
        if result is None:
            from lookup.poker import _showdown

            result = _showdown.showdown(self._load(), hands, board, one_deck)
        if names is not None:
            result = result._with_names(names)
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
        """Return each player's share of each of many pots, as a NumPy array of (deals, players).

        `hands` is an array of ids of the shape (deals, players, cards), or text with a column for
        each seat, in which an empty seat has folded. `board` is one board for all the deals, or one
        for each. `folded` and `bets` have the shape of the result, which with `bets` holds the
        payouts. A bad deal raises InputError.

        >>> poker.showdown_many([["As Ad", "Ks Kd"]], "2c 7h 9d Jc 3s").tolist()
        [[1.0, 0.0]]
        """
        from lookup.poker import _batches

        return _batches.showdown_many(self._load(), hands, board, folded, bets, threads)

    def deal(self, count: int, cards: int = 7, *, dead: Cards = (), seed: Seed = None) -> Shorts:
        """Return `count` random deals for a simulation, as a NumPy array with a row of ids each.

        Each row has `cards` cards, from a deck of its own that lacks the `dead` cards. `seed` is an
        integer or a NumPy generator. Asking for more cards than are left raises InputError. To deal
        one hand to several players, use `random.sample` on DECK.

        >>> poker.deal(1000, cards=7).shape
        (1000, 7)
        """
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
        """Count each player's wins, and the draws, in a file that has one deal on each line.

        `source` is a path, an open file or an iterable of lines. With `cards_per_deal`, line breaks
        mean nothing. `columns` is the header that the file should have had. `players` and `board`
        give other names to look for in a header, and `players` may also be their number. Unless
        `one_deck` is true, players may hold the same card. With `skip_unfinished`, a deal that
        stops early is only counted.

        The result is a `Tally`. A bad line raises InputError, which gives its number.

        >>> poker.tally(["Ah Kh  Qs Qd  Qh 7h 2c 9h 3s"]).wins
        (1, 0)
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
        """Yield a `Deal` for each deal of a path, an open file or an iterable of lines.

        The options are those of `tally`. A bad line raises InputError when it is reached.

        >>> next(poker.read_deals(["Ah Kh  Qs Qd  Qh 7h 2c 9h 3s"])).hands
        (('Ah', 'Kh'), ('Qs', 'Qd'))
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
        """Return an `Equity`: each player's mean share of the pot, once the deal is finished.

        A player is cards, in which "??" is one that is not known; a range such as "QQ+,AKs";
        "random"; or None for one who folded. The `dead` cards cannot be dealt.

        Every deal is counted, unless that is too much work. `exact=True` always counts, and
        `samples` always samples, by the `seed` if there is one. `threads` limits the threads, and
        `progress` is called with the share of the work that is done. `bets` and `pot`, as for
        `showdown`, add the mean payouts.

        Bad cards, a bad range, or players who cannot be dealt together raise InputError.

        >>> result = poker.equity(["Ah Kh", "Qs Qd"], board="Qh 7h 2c 3s")
        >>> result.wins, result.deals
        ((7, 37), 44)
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
        """Return each hand's share of the pot against random `opponents`, as a NumPy array.

        `board` is one board for all the hands, or one for each. Against one opponent the shares are
        exact, wherever `equity` would be. Otherwise each hand gets 10,000 `samples`. `seed`,
        `threads` and `progress` are as for `equity`. A bad row raises InputError.

        >>> poker.equity_many(["As Ah"]).round(3).tolist()
        [0.852]
        """
        from lookup.poker import _equity

        options = _equity.read_options(None, samples, seed, threads, progress)
        return _equity.equity_many(self._load(), hands, board, opponents, options)

    def matchups(self, board: Cards) -> _equity.Matchups:
        """Return a `Matchups`, which plays every hand on this board against ranges, for a solver.

        A bad board, or a game that is not dealt like hold'em, raises InputError.

        >>> river = poker.matchups("Qh 7h 2c 3s 9h")
        >>> river.margin("KK")[poker.combinations().index(("Ah", "Jh"))]
        6.0
        """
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
        """Return an `Equities`: the exact share of each hand of a range, against another range.

        The `dead` cards cannot be dealt. `threads` and `progress` are as for `equity`. A bad range
        or board raises InputError.

        >>> poker.equities("AA", "KK", board="Qh 7h 2c 3s 9d").share
        1.0
        """
        from lookup.poker import _equity

        return _equity.equities(self._load(), hands, opponent, board, dead, threads, progress)

    def potential(
        self, cards: Cards, board: Cards, opponent: Player = "random"
    ) -> results.Potential:
        """Return a `Potential`: how two cards stand against a range now, and by the river.

        The board is a flop or a turn. Any other board, bad cards or a bad range raise InputError.

        >>> outlook = poker.potential("Ah Kh", "Qh 7h 2c 3s", opponent="QsQd")
        >>> outlook.now, round(outlook.share * 44)
        (0.0, 7)
        """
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
        """Count each hand's runouts by its share on the river, against the `opponent` range.

        The result is a NumPy array, with a row for each of `combinations()` and `bins` columns.
        `threads` and `progress` are as for `equity`. A board that is neither a flop nor a turn
        raises InputError.

        >>> poker.histograms("Qh 7h 2c 3s", bins=10).shape
        (1326, 10)
        """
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
        """Return a dict with the chance of ending on each of CATEGORIES.

        `cards` and `board` are what is known, and the `dead` cards cannot be dealt. The deal ends
        at `size` cards, which is by default a whole deal. The chances are exact fractions, or
        floats if `cards` is a range. Bad cards, or a question that is too much work, raise
        InputError.

        >>> poker.chances("Ah Kh", "Qh 7h 2c", size=6)["flush"]
        Fraction(9, 47)
        """
        from lookup.poker import _chances

        return _chances.chances(self._load(), cards, board, dead, size, progress)

    def best_keep(self, cards: Cards, pays: Mapping[str, int] | None = None) -> results.Keep:
        """Return a `Keep`: which of five cards to keep before one draw, for the most points.

        `pays` gives some categories other points. A game that lacks points or five cards, or an
        unknown category, raises InputError.

        >>> poker.game("jacks-or-better").best_keep("Ah Kh Qh Jh 2h").keep
        ('Ah', 'Kh', 'Qh', 'Jh')
        """
        from lookup.poker import _chances

        return self._load().helper(_chances.Keeper).best_keep(cards, pays)

    def payback(self, pays: Mapping[str, int] | None = None) -> Fraction:
        """Return the mean points of a deal of video poker that is played as well as it can be.

        `pays` gives some categories other points. A game that lacks points or five cards, or an
        unknown category, raises InputError.

        >>> round(float(poker.game("jacks-or-better").payback()), 4)
        0.9954
        """
        from lookup.poker import _chances

        return self._load().helper(_chances.Keeper).payback(pays)

    def classify(self, cards: Cards, board: Cards) -> results.Holding:
        """Return a `Holding`: what two cards have made on a board, and what they draw to.

        Bad cards, a board of under three cards, or a game other than hold'em raise InputError.

        >>> poker.classify("Qs Qd", "Qh 7h 2c").made
        'set'
        """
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
        """Return a dict with the share of a range that has each made hand, and each draw.

        Hands that hold a card of the board, or a `dead` card, drop out. A bad range or board raises
        InputError.

        >>> poker.hits("QQ,77", "Qh 7h 2c")["set"]
        1.0
        """
        from lookup.poker import _chances

        return self._load().helper(_chances.Holdings).hits(range, board, dead)

    def indexer(self, *round_sizes: int) -> _indexer.Indexer:
        """Return an `Indexer`, which gives one number to all the deals that differ only by suits.

        Each argument is the number of cards in one round. Over seven in all raise InputError.

        >>> poker.indexer(2).count
        169
        """
        from lookup.poker import _indexer

        return _indexer.Indexer(self, self._load(), round_sizes)

    def combinations(self) -> tuple[tuple[str, ...], ...]:
        """Return the 1,326 hands of two cards, in the order that arrays of weights follow.

        The hand of the ids `high > low` stands at `high * (high - 1) // 2 + low`. It raises
        nothing.

        >>> poker.combinations()[0], poker.combinations()[-1]
        (('2d', '2c'), ('As', 'Ah'))
        """
        if self._combinations is None:
            from lookup.poker import _ranges

            self._combinations = _ranges.all_combinations()
        return self._combinations

    def range_weights(self, range: Player) -> array[float]:
        """Return a range as an array, with a weight for each of `combinations()`.

        Such an array is itself a range. A bad range raises InputError.

        >>> sum(poker.range_weights("AA,KK:0.5"))
        9.0
        """
        from lookup.poker import _ranges

        return _ranges.range_weights(self._load(), range)  # type: ignore[no-any-return]

    def outs(
        self, hands: Iterable[Cards], board: Cards, dead: Cards = ()
    ) -> tuple[tuple[str, ...], ...]:
        """Return for each player the next cards that would put that player alone in the lead.

        The board is a flop or a turn, and the `dead` cards cannot come. Any other board, or bad
        cards, raise InputError.

        >>> poker.outs(["Ah Kh", "Qs Qd"], "Qh 7h 2c 3s")[0]
        ('Jh', 'Th', '9h', '8h', '6h', '5h', '4h')
        """
        from lookup.poker import _outs

        return _outs.outs(self._load(), hands, board, dead)

    def parse_range(
        self, text: str | Iterable[str] | Mapping[Any, float]
    ) -> dict[tuple[str, ...], float]:
        """Return a dict with each hand of a range, and its weight.

        The range is text, a list of its parts, or a dict of weights. One that is malformed, or that
        tools read in different ways, raises InputError.

        >>> poker.parse_range("AKs:0.5")[("As", "Ks")]
        0.5
        """
        from lookup.poker import _ranges

        return _ranges.parse_range(self._load(), text)

    def format_range(self, range: Player) -> str:
        """Return short text for a range in any form. A bad range raises InputError.

        >>> poker.format_range(["AA", "KK", "QQ"])
        'QQ+'
        """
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
        """Return the ids of some cards, in their order. A bad or repeated card raises InputError.

        With a `source` of "treys", "rlcard" or "pypokerengine", integers are that library's ids,
        and a NumPy array gives one of the same shape. With "uci", a row holds a suit and a rank for
        each card, as in the UCI Poker Hand data, and so gives half as many ids.

        >>> poker.card_ids("2c 2d As")
        [0, 1, 51]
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

    if TYPE_CHECKING:

        @overload
        def card_names(self, cards: int, *, symbols: bool = False) -> str: ...
        @overload
        def card_names(self, cards: Cards, *, symbols: bool = False) -> list[str]: ...

    def card_names(self, cards: Any, *, symbols: bool = False) -> str | list[str]:
        """Return the names of some cards, in their order. One id alone gives one name.

        With `symbols`, they are written as on their faces. A bad or repeated card raises
        InputError.

        >>> poker.card_names([51, "10h"]), poker.card_names(0)
        (['As', 'Th'], '2c')
        >>> poker.card_names("As Th", symbols=True)
        ['A♠', '10♥']
        """
        is_one_id = hasattr(cards, "__index__") and not getattr(cards, "ndim", 0)
        if is_one_id:
            return self.card_names([cards], symbols=symbols)[0]
        if symbols:
            return [name_with_symbol(card) for card in self.card_ids(cards)]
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
    """Return a `Game`: one of GAMES, or the game of a table that `tablegen` built.

    A table is given by its name, its path, its bytes, or as a resource of a package. In hold'em,
    `wild` names the wild ranks, and `jokers` is the number of jokers in the deck. An unknown name
    raises InputError, and a damaged table raises TableError.

    >>> poker.game("holdem", wild="2").describe("As Ad Ah Ac 2c").category
    'five of a kind'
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
