"""Who wins a showdown, and what share of the pot."""

from array import array
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from lookup._cards import mask_of
from lookup._cards.pots import MAX_PLAYERS, split_pot
from lookup._errors import InputError, is_missing, listed, within
from lookup._support.iterables import as_list
from lookup._support.lazy import unfinished
from lookup.poker._hands.describing import Describer
from lookup.poker._notation import parse_cards, rereadable
from lookup.poker._showdown.reasons import reason
from lookup.poker._spec import Spec
from lookup.poker.results import Hand, Showdown

MAX_HANDS = 100_000


class Referee:
    """Makes one game's showdowns, and works out their later fields."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.describer = spec, Describer(spec)

    def showdown(self, hands: Any, board: Any, one_deck: bool) -> Showdown:
        spec, written = self.spec, as_list(hands, "hands", MAX_HANDS)
        held, shared = parse_hands(spec, written, board, one_deck, may_fold=True)
        known = array("Q", [mask_of(shared)])
        for cards in (held.get(player, []) for player in range(len(written))):
            high = spec.rank(cards, shared) if cards and spec.allows(len(cards), len(shared)) else 0
            low = spec.rank(cards, shared, low=True) if high and spec.low else 0
            known.extend((mask_of(cards), high, low))
        _, masks, highs, lows = unpacked(known.tobytes())
        # The last player left may have no hand yet.
        winners, shares = _split(highs if any(highs) else masks, lows)
        return unfinished(Showdown, self, known.tobytes(), {"winners": winners, "shares": shares})

    def hands(self, result: Showdown, known: bytes) -> tuple[Hand | None, ...]:
        (board, *players), hand = unpacked(known), self.describer.hand
        each = zip(*players, strict=True)
        return tuple([hand(high, held, board, low) if high else None for held, high, low in each])

    def reason(self, result: Showdown, known: bytes, players: Iterable[int] | None = None) -> str:
        """Among some of the players; by default, all who have not folded."""
        board, masks, _, _ = unpacked(known)
        live = [player for player, held in enumerate(masks) if held]
        if len(live) == 1 < len(masks):
            return f"Player {live[0] + 1} wins: the others folded."
        hands = {player: result.hands[player] for player in players or live}
        self.spec.high.file.require(all(hands.values()), "a hand has no strength")
        return reason(self.spec, hands, board)


def unpacked(known: bytes) -> tuple[int, list[int], list[int], list[int]]:
    """The board; and by player, the cards, the strength, and that of the low."""
    words = array("Q", known).tolist()
    return words[0], words[1::3], words[2::3], words[3::3]


def split_by_key(key: int) -> tuple[tuple[int, ...], tuple[Fraction, ...]]:
    """The winners and shares, as `protocol.Results` has them."""
    winners, players = divmod(key, 1 << 4)
    halves = divmod(winners, 1 << MAX_PLAYERS)
    low, high = ([half >> who & 1 for who in range(players)] for half in halves)
    return _split(high, low)


def parse_hands(
    spec: Spec, hands: list[Any], board: Any, one_deck: bool = True, may_fold: bool = False
) -> tuple[dict[int, list[int]], list[int]]:
    """The ids of the cards of each player who has not folded, and of the board, all checked."""
    written = {
        player: rereadable(cards)
        for player, cards in enumerate(hands)
        if not (may_fold and is_missing(cards))
    }
    if not written:
        raise InputError(f"expected at least 1 hand, found {'only folds' if hands else 0}")
    board = rereadable(board)
    try:
        (shared,) = parse_cards(spec.deck, board)
    except InputError as error:
        raise within(error, "board") from None
    held = []
    for player, cards in written.items():
        try:
            _, hand = parse_cards(spec.deck, shared, cards)
            # When all the others fold, the deal may stop before there is a hand to rank.
            stopped_early = len(hand) + len(shared) < spec.total_sizes[-1]
            if not (len(written) == 1 < len(hands) and stopped_early):
                spec.check_dealt(len(hand), len(shared))
            elif spec.full_board:
                spec.check_beside_board(len(hand), len(shared))
            if not hand:
                raise InputError("expected at least 1 card in hand, found 0")
        except InputError as error:
            raise within(error, f"player {player + 1}") from None
        held.append(hand)
    if len(sizes := sorted(set(map(len, held)))) > 1 and not spec.mixes_sizes:
        raise InputError(
            f"the hands are of unequal size, with {listed(sizes, 'and')} cards: "
            "expected as many in each, except in the game any-size"
        )
    if one_deck:
        shared, *held = parse_cards(spec.deck, board, *written.values())
    return dict(zip(written, held, strict=True)), shared


def _split(high: list[int], low: list[int]) -> tuple[tuple[int, ...], tuple[Fraction, ...]]:
    pot = 2 * high.count(max(high)) * low.count(max(low))
    shares = split_pot(high, low, pot)
    return paid(shares), tuple([Fraction(share, pot) for share in shares])


def paid(payouts: Iterable[object]) -> tuple[int, ...]:
    return tuple([player for player, payout in enumerate(payouts) if payout])
