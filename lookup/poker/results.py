"""What the poker functions return. Players are counted from 0, except in printed text."""

from __future__ import annotations

from lookup._engine import engine
from lookup._player_names import Names, name_of, read_names
from lookup._result import Ranked, Result, as_data, field, lazy_field, result_type
from lookup.poker._categories import Category
from lookup.poker._describer import HI_LO, Describer
from lookup.poker._referee import Referee, Seats

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterable
    from fractions import Fraction

    from lookup._hints import Floats
    from lookup.poker import _settlement
    from lookup.poker._stakes import Money

__all__ = [
    "Category",
    "Choice",
    "Deal",
    "Equities",
    "Equity",
    "Hand",
    "Holding",
    "Keep",
    "Pot",
    "Potential",
    "Showdown",
    "Tally",
]


@result_type
class Hand(Ranked):
    """The best hand in some cards. `<` compares the strengths of two hands of one game."""

    strength: int = field("The hand's place among all hands of its game, from 1. Higher wins.")
    category: Category = field('The kind of hand, such as "full house".')
    _ranking: str | None = field("The ranking that the strength belongs to.")
    _describer: Describer = field("What works out the lazy fields.")
    _held: int = field("The mask of the player's own cards.")
    _board: int = field("The mask of the board.")

    @classmethod
    def _of(cls, describer: Describer, strength: int, held: int, board: int) -> Hand:
        values = {
            "strength": strength,
            "category": describer.category_by_strength[strength],
            "_ranking": describer.ranking,
            "_describer": describer,
            "_held": held,
            "_board": board,
        }
        return cls._from_dict(values)

    @lazy_field
    def title(self) -> str:
        """The hand in full words, such as "Full house, kings over nines"."""
        return self._describer.title(self.strength)

    @lazy_field
    def cards(self) -> tuple[str, ...]:
        """The cards that play, most significant first."""
        return self._describer.best_cards(self.strength, self._held, self._board)

    @lazy_field
    def plays_as(self) -> tuple[str, ...]:
        """The same as `cards`, with each wild card replaced by the card that it stands for."""
        return self._describer.plays_as(self.strength, self._held, self._board) or self.cards

    @lazy_field
    def low(self) -> Hand | None:
        """In a hi-lo game, the best low in the same cards. It is None if there is no low."""
        of_lows = self._describer.of_lows
        if of_lows is None:
            return None
        strength = of_lows.rank(self._held, self._board)
        return Hand._of(of_lows, strength, self._held, self._board) if strength else None

    @lazy_field
    def points(self) -> int | None:
        """What the hand pays, in a game with points such as video poker; otherwise None."""
        points = self._describer.table.points
        return points[self.strength] if points else None

    def _check_has_order(self) -> None:
        Ranked._check_has_order(self)
        if self._ranking == HI_LO:
            raise TypeError(
                "cannot order the hands of a hi-lo game, since each has a high and may have a low; "
                "compare .strength for the high half or .low for the low half, or use showdown"
            )

    def __str__(self) -> str:
        from lookup._render.text import hand_text

        return hand_text(self)

    def _repr_html_(self) -> str:
        from lookup._render.notebooks import hand_html

        return hand_html(self)


@result_type
class Pot(Result):
    """The main pot of a showdown, or one of its side pots."""

    amount: Money = field("What the pot holds.")
    players: tuple[int, ...] = field("The players who could win it.")
    winners: tuple[int, ...] = field("The players who take a part of it.")
    payouts: tuple[Money, ...] = field("What it pays to each player, folded or not.")
    reason: str = field("Who wins it and why, in a sentence.")
    _names: Names = field("The players' names, or None if they go by number.", default=None)

    @classmethod
    def _pickled_fields(cls) -> tuple[str, ...]:
        return (*cls._fields, "_names")

    def __str__(self) -> str:
        from lookup._render.text import pot_text

        return pot_text("Pot", self)


@result_type
class Showdown(Result):
    """Who wins a deal, and why."""

    winners: tuple[int, ...] = field("The index of each player who takes a share, counted from 0.")
    _referee: Referee = field("What explains the result.")
    _packed_seats: bytes = field("The cards and their strengths, as `Seats` reads them.")
    _money: _settlement.Settlement | None = field("It is None without stakes.", default=None)
    _names: Names = field("The players' names, or None if they go by number.", default=None)

    @classmethod
    def _pickled_fields(cls) -> tuple[str, ...]:
        return (*cls._fields, "_names")

    def _with_names(self, names: object) -> Showdown:
        return Showdown(
            winners=self.winners,
            _referee=self._referee,
            _packed_seats=self._packed_seats,
            _names=read_names(names, len(Seats(self._packed_seats).held)),
        )

    def _with_stakes(self, bets: object, pot: object, chip: object) -> Showdown:
        from lookup.poker import _settlement

        settlement = _settlement.Settlement(
            self._referee.spec, Seats(self._packed_seats), bets, pot, chip
        )
        return Showdown(
            winners=settlement.winners() or self.winners,
            _referee=self._referee,
            _packed_seats=self._packed_seats,
            _money=settlement,
            _names=self._names,
        )

    @lazy_field
    def hands(self) -> tuple[Hand, ...]:
        """Each player's best hand. It is None for one who folded, or won before there was one."""
        seats = Seats(self._packed_seats)
        describer = self._referee.describer
        hands: list[Hand | None] = []
        for player, strength in enumerate(seats.high):
            if strength:
                hands.append(Hand._of(describer, strength, seats.held[player], seats.board))
            else:
                hands.append(None)
        # A type that admitted None would make every user who has no folds check for one.
        return tuple(hands)  # type: ignore[arg-type]

    @lazy_field
    def shares(self) -> tuple[Fraction, ...]:
        """Each player's share of what was contested, as fractions that sum to 1."""
        from lookup.poker._settlement import shares_of_one_pot

        if self._money and self._money.contenders:
            return self._money.shares()
        return shares_of_one_pot(Seats(self._packed_seats), self.winners)

    @lazy_field
    def reason(self) -> str:
        """Who wins and why, in a sentence. With side pots, it is about the main pot."""
        seats = Seats(self._packed_seats)
        if self._money and self._money.contenders:
            return self._referee.reason(seats, self._money.contenders[0], self._names)
        return self._referee.reason(seats, seats.live(), self._names)

    @lazy_field
    def payouts(self) -> tuple[Money, ...] | None:
        """What each player is paid, with any bet that goes back. It is None without stakes."""
        return self._money.payouts() if self._money else None

    @lazy_field
    def pots(self) -> tuple[Pot, ...] | None:
        """The main pot, and then the side pots. It is None without stakes."""
        if self._money is None:
            return None
        seats = Seats(self._packed_seats)
        pots = []
        for index, contenders in enumerate(self._money.contenders):
            payouts = self._money.payouts_of_pot(index)
            pot = Pot(
                amount=self._money.amount_of_pot(index),
                players=tuple(sorted(contenders)),
                winners=tuple([player for player, paid in enumerate(payouts) if paid]),
                payouts=payouts,
                reason=self._referee.reason(seats, contenders, self._names),
                _names=self._names,
            )
            pots.append(pot)
        return tuple(pots)

    @lazy_field
    def net(self) -> tuple[Money, ...] | None:
        """Each player's payout, less what it put in. It is None if that is not known."""
        return self._money.net() if self._money else None

    @lazy_field
    def returned(self) -> tuple[Money, ...] | None:
        """The part of each player's bet that nobody matched. It is None without stakes."""
        return self._money.returned() if self._money else None

    def __str__(self) -> str:
        from lookup._render.text import verdict_lines

        lines = []
        for player, hand in enumerate(self.hands):
            lines.append(f"{name_of(player, self._names)}: {hand or 'no hand'}")
        return "\n".join([*lines, *verdict_lines(self)])

    def _repr_html_(self) -> str:
        from lookup._render.notebooks import showdown_html

        return showdown_html(self)


@result_type
class Equity(Result):
    """Each player's prospects, over all the ways to finish a deal or over a sample of them.

    The counts are integers, unless the weights of a range enter them. With stakes, they are those
    of the main pot.
    """

    shares: tuple[float, ...] = field("Each player's mean share of what is contested, from 0 to 1.")
    wins: tuple[float, ...] = field("The number of deals in which each player takes the whole pot.")
    ties: tuple[float, ...] = field("The number of deals in which each player takes a part of it.")
    errors: tuple[float, ...] = field(
        "The standard error of each share, which is 0 if it is exact."
    )
    deals: float = field("The number of deals that were counted.")
    exact: bool = field("Whether every deal was counted, rather than a sample.")
    payouts: tuple[float, ...] | None = field(
        "What each player is paid on average. It is None without stakes.", default=None
    )
    net: tuple[float, ...] | None = field(
        "Each player's mean payout, less what it put in. It is None if that is not known.",
        default=None,
    )
    returned: tuple[float, ...] | None = field(
        "The part of each player's bet that nobody matched. It is None without stakes.",
        default=None,
    )

    def __str__(self) -> str:
        from lookup._render.text import equity_notes, share_text

        players = range(len(self.shares))
        lines = [f"Player {player + 1}: {share_text(self, player)}" for player in players]
        return "\n".join([*lines, *equity_notes(self)])

    def _repr_html_(self) -> str:
        from lookup._render.notebooks import equity_html

        return equity_html(self)


@result_type
class Equities(Result):
    """The equity of every hand of a range.

    Each field has an item for each of `combinations()`. NumPy input gives NumPy arrays.
    """

    shares: array[float] = field(
        "Each hand's share of the pot. It is NaN for one that is outside the range, or has no deal."
    )
    met: array[float] = field(
        "The weight of the opposing hands that each hand can meet, or 0 where its share is NaN."
    )
    weights: array[float] = field("Each hand's own weight, or 0 if one of its cards is gone.")

    @property
    def share(self) -> float:
        """The share of the whole range, as `equity` gives it."""
        # The copies are aligned, which the arrays of a pickle need not be.
        shares = memoryview(self.shares.tobytes()).cast("d")
        weights = memoryview(self.weights.tobytes()).cast("d")
        met = memoryview(self.met.tobytes()).cast("d")
        return engine.mean_share(shares, weights, met)

    def grid(self) -> Floats:
        """The share of each class of hands, 13 by 13: aces first, suited above the diagonal."""
        from lookup._arrays import import_numpy

        grid: Floats = import_numpy("grid").array(self._shares_by_cell())
        return grid

    def as_dict(self) -> dict[str, object]:
        return Result.as_dict(self) | {"share": as_data(self.share)}

    def _shares_by_cell(self) -> list[list[float]]:
        from lookup._grid import cells

        return [[self._mean_share(hands) for hands in row] for row in cells()]

    def _mean_share(self, hands: list[int]) -> float:
        from array import array

        shares = array("d", [self.shares[hand] for hand in hands])
        weights = array("d", [self.weights[hand] for hand in hands])
        met = array("d", [self.met[hand] for hand in hands])
        return engine.mean_share(shares, weights, met)

    def _identity(self) -> tuple[bytes, ...]:
        """As bytes, the arrays can be hashed, and a NaN equals itself."""
        return self.shares.tobytes(), self.weights.tobytes(), self.met.tobytes()

    def __repr__(self) -> str:
        return f"<Equities of {sum(map(bool, self.met)):,} hands, {self.share:.2%} in all>"

    def __str__(self) -> str:
        from lookup._render.grids import grid_lines

        grid = grid_lines(self._shares_by_cell(), is_equity=True)
        return "\n".join([*grid, f"Equity: {self.share:.2%}"])

    def _repr_svg_(self) -> str:
        from lookup._render.grids import range_picture

        caption = [f"Equity: {self.share:.2%}"]
        return range_picture(caption, self._shares_by_cell(), is_equity=True, hits={})


@result_type
class Potential(Result):
    """How a hand stands against a range now, and how that may change by the river."""

    now: float = field("The hand's share of the pot if the cards were shown now.")
    positive: float = field("The chance that it comes from behind, if it is behind now.")
    negative: float = field("The chance that it falls behind, if it is ahead now.")
    share: float = field("Its mean share of the pot on the river.")
    mean_square: float = field("The mean, over runouts, of the square of its share on the river.")

    def __str__(self) -> str:
        potential = f"potential +{self.positive:.2%} / -{self.negative:.2%}"
        return f"Now {self.now:.2%}, on the river {self.share:.2%}; {potential}"


@result_type
class Holding(Result):
    """What two cards have made on a board, and what they are drawing to."""

    made: str = field('The made hand, such as "top pair".')
    draws: tuple[str, ...] = field('The draws, such as "gutshot". There are none on the river.')

    def __str__(self) -> str:
        return f"{self.made}; {', '.join(self.draws)}" if self.draws else self.made


@result_type
class Deal(Result):
    """One deal of a file."""

    line: int = field("The number of the line on which the deal ends, from 1.")
    hands: tuple[tuple[str, ...], ...] = field("Each player's cards, or None for an empty seat.")
    board: tuple[str, ...] = field("The cards that all share.")

    def __str__(self) -> str:
        groups = [" ".join(hand) if hand else "-" for hand in self.hands]
        if self.board:
            groups.append(" ".join(self.board))
        return f"Line {self.line}: {' | '.join(groups)}"


@result_type
class Tally(Result):
    """How the deals of a file came out."""

    first: int = field("The number of deals that the first player won.")
    second: int = field("The number of deals that the second player won.")
    draws: int = field("The number of deals in which no one player had the largest share.")
    wins: tuple[int, ...] = field("The number of deals that each player won.")
    skipped: int = field("The number of unfinished deals that were left out.")

    def __str__(self) -> str:
        lines = [f"{number}: {wins}" for number, wins in enumerate(self.wins, 1)]
        return "\n".join([*lines, f"D: {self.draws}"])


@result_type
class Choice(Result):
    """One choice of cards to keep before a draw."""

    keep: tuple[str, ...] = field("The cards to keep, in the order dealt.")
    points: Fraction = field("The mean points, once the other cards are replaced.")

    def __str__(self) -> str:
        mean = f"{float(self.points):.4f} points on average"
        return f"Keep {' '.join(self.keep) or 'nothing'}: {mean}"


@result_type
class Keep(Result):
    """The best choice of cards to keep before a draw."""

    keep: tuple[str, ...] = field("The cards to keep, in the order dealt.")
    points: Fraction = field("The mean points, once the other cards are replaced.")
    _list_choices: Callable[[], Iterable[Choice]] = field("What works out `choices`.")

    @lazy_field
    def choices(self) -> tuple[Choice, ...]:
        """Every choice of cards to keep, best first."""
        return tuple(self._list_choices())

    def __repr__(self) -> str:
        return f"Keep(keep={self.keep}, points={self.points!r})"

    def __str__(self) -> str:
        return str(Choice(keep=self.keep, points=self.points))


# Pickles of release 1 name these classes.
ScoredHand = Hand
Settlement = Showdown
Expectation = Equity
