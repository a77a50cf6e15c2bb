"""Hands against each other: who wins, why, what each pot pays, and the cards that take the lead."""

from __future__ import annotations

from _operator import gt, sub
from itertools import compress, count

from lookup._cards import FLOP, NAMES, TURN, mask_of, names_of
from lookup._errors import InputError, about, is_missing, listed, within
from lookup._inputs import as_list
from lookup._pots import halves, pay, split_pot
from lookup._values import DeferredImports
from lookup.poker._hands import Describer, difference
from lookup.poker._notation import parse_cards, read_cards, read_masks, rereadable
from lookup.poker.results import Equity, Hand, Pot, Showdown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from fractions import Fraction
    from typing import Any

    from lookup._tables import StrengthTable
    from lookup.poker._spec import Spec

with DeferredImports(globals()):  # it needs `fractions`
    from lookup.poker import _stakes

MAX_HANDS = 100_000


def words_of(known: Any) -> Sequence[int]:
    """What a showdown knows, which the engine gives as bytes."""
    return memoryview(known).cast("Q").tolist() if type(known) is bytes else known


class Referee:
    """Makes one game's showdowns, and works out their later fields. So can the engine, once this
    has told it how."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.describer = spec, Describer(spec)
        kinds = [(kind, kind._slots) for kind in (Hand, Showdown, Equity)]
        dealt = sum(1 << held for held in spec.full_hands if spec.full_board)
        spec.ranker.load_results(*kinds, self.describer, self, self.describer.categories, dealt)

    def showdown(self, hands: Any, board: Any, one_deck: bool) -> Showdown:
        spec, written = self.spec, as_list(hands, "hands", MAX_HANDS)
        held, shared = parse_hands(spec, written, board, one_deck, may_fold=True)
        known = [mask_of(shared)]
        for cards in (held.get(player, []) for player in range(len(written))):
            high = spec.rank(cards, shared) if cards and spec.allows(len(cards), len(shared)) else 0
            low = spec.rank(cards, shared, low=True) if high and spec.low else 0
            known += mask_of(cards), high, low
        highs, lows = halves(list(held), known[2::3], known[3::3])
        return Showdown._lazily(self, known, tuple(sorted({*highs, *lows})))

    def hands(self, result: Showdown) -> tuple[Hand | None, ...]:
        known, hand = words_of(result._known), self.describer.hand
        each = zip(known[1::3], known[2::3], strict=True)
        return tuple([hand(high, held, known[0]) if high else None for held, high in each])

    def shares(self, result: Showdown) -> tuple[Fraction, ...]:
        known = words_of(result._known)
        highs, lows = halves(result.winners, known[2::3], known[3::3] if self.spec.low else ())
        pot, taken = 2 * len(highs) * len(lows), [0] * (len(known) // 3)
        pay(pot, highs, lows, taken)
        return _stakes.fractions(taken, pot)

    def reason(self, result: Showdown, players: Iterable[int] = ()) -> str:
        """Among some of the players; by default, all who have not folded."""
        known, hands = words_of(result._known), result.hands
        live = [player for player, held in enumerate(known[1::3]) if held]
        if len(live) == 1 < len(hands):
            return f"Player {live[0] + 1} wins: the others folded."
        contenders = {player: hands[player] for player in sorted(players) or live}
        self.spec.high.file.require(all(contenders.values()), "a hand has no strength")
        high = _for_half(self.spec.high, contenders, known[0])
        if not self.spec.low:
            return high
        lows = {player: hand.low for player, hand in contenders.items() if hand.low}
        low = _for_half(self.spec.low, lows, known[0]) if lows else "nobody has one."
        return f"High: {high} Low: {low}"

    def _without_stakes(self, result: Showdown) -> None:
        return None

    payouts = pots = net = returned = _without_stakes


class Settlement:
    """Makes one showdown with stakes, and works out its later fields."""

    def __init__(self, plain: Showdown, bets: Any, pot: Any, chip: Any) -> None:
        known = words_of(plain._known)
        masks, high, low = known[1::3], known[2::3], known[3::3]
        self._plain, self._stakes = plain, _stakes.Stakes(bets, masks, pot, chip)
        spec, shown = plain._source.spec, known[0].bit_count()
        if not 0 < spec.full_board <= shown and masks.count(0) < len(masks) - 1:
            for held in set(map(int.bit_count, masks)):
                if held and not spec.is_finished(held, shown):
                    raise InputError(_stakes.UNFINISHED)
        low = low if spec.low else ()
        self._decided = [(amount, *halves(who, high, low)) for amount, who in self._stakes.pots]
        self._won, self._parts = self._stakes.paid(self._decided)
        self._paid, back = self._won[:], max(self._stakes.returned)  # at most one player gets any
        self._paid[self._stakes.returned.index(back)] += back * self._parts

    def result(self) -> Showdown:
        winners = tuple(compress(count(), self._won)) or self._plain.winners
        return Showdown._lazily(self, None, winners)

    def hands(self, result: Showdown) -> tuple[Hand, ...]:
        return self._plain.hands

    def shares(self, result: Showdown) -> tuple[Fraction, ...]:
        whole = sum(self._won)
        return _stakes.fractions(self._won, whole) if whole else self._plain.shares

    def reason(self, result: Showdown, pot: int = 0) -> str:
        players = self._stakes.pots[pot][1] if self._decided else ()
        return str(self._plain._source.reason(self._plain, players))

    def payouts(self, result: Showdown) -> tuple[_stakes.Money, ...]:
        return self._stakes.worth(self._paid, self._parts)

    def returned(self, result: Showdown) -> tuple[_stakes.Money, ...]:
        return self._stakes.worth(self._stakes.returned)

    def net(self, result: Showdown) -> tuple[_stakes.Money, ...] | None:
        if self._stakes.put_in is None:
            return None
        put_in = [amount * self._parts for amount in self._stakes.put_in]
        return self._stakes.worth(map(sub, self._paid, put_in), self._parts)

    def pots(self, result: Showdown) -> tuple[Pot, ...]:
        stakes, pots = self._stakes, []
        for at, (amount, players) in enumerate(stakes.pots):
            payouts = stakes.worth(*stakes.paid(self._decided[at : at + 1]))
            who = tuple(sorted(players)), tuple(compress(count(), payouts))
            pots.append(Pot(*stakes.worth([amount]), *who, payouts, self.reason(result, at)))
        return tuple(pots)


def parse_hands(
    spec: Spec, hands: list[Any], board: Any, one_deck: bool = True, may_fold: bool = False
) -> tuple[dict[int, list[int]], list[int]]:
    """The ids of the cards of each player who has not folded, and of the board, all checked."""
    live = ((who, own) for who, own in enumerate(hands) if not (may_fold and is_missing(own)))
    if not (written := {player: rereadable(cards) for player, cards in live}):
        raise InputError(f"expected at least 1 hand, found {'only folds' if hands else 0}")
    board, held = rereadable(board), []
    (shared,) = about("board", parse_cards, spec.deck, board)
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
        problem = f"the hands are of unequal size, with {listed(sizes, 'and')} cards"
        raise InputError(f"{problem}: expected as many in each, except in the game any-size")
    if one_deck:
        shared, *held = parse_cards(spec.deck, board, *written.values())
    return dict(zip(written, held, strict=True)), shared


def _for_half(table: StrengthTable, hands: Mapping[int, Hand], board: int) -> str:
    best, *beaten = sorted({hand.strength for hand in hands.values()}, reverse=True)
    winners = {player + 1: hand for player, hand in hands.items() if hand.strength == best}
    edge = difference(table, best, beaten[0]) if beaten else None
    if len(winners) == 1:
        return f"Player {min(winners)} wins: {edge or 'no other hand is in contention'}."
    shown = sorted(names_of(board))
    if all(sorted(hand.cards) == shown for hand in winners.values()):
        why = f"{'both' if len(winners) == 2 else 'all'} play the board"
    else:
        why = f"equal hands ({next(iter(winners.values())).title.lower()})"
    rest = f"; against the rest, {edge}" if edge else ""
    return f"Players {listed(winners, 'and')} tie: {why}{rest}."


def outs(spec: Spec, hands: Any, board: Any, dead: Any) -> tuple[tuple[str, ...], ...]:
    if not spec.full_board:
        raise InputError(f"{spec.name} has no board, and so no outs")
    hands, board = list(map(rereadable, as_list(hands, "hands", MAX_HANDS))), rereadable(board)
    try:
        held, shown, deck = read_masks(spec, hands, board, dead)
    except InputError:
        _refuse(spec, hands, board)  # it says whose cards are at fault
        raise
    size, counts = shown.bit_count(), set(map(int.bit_count, held))
    is_usual = len(held) > 1 == len(counts) and min(counts) in spec.full_hands
    if size not in (FLOP, TURN) or not is_usual:
        _refuse(spec, hands, board)
    for cards in counts:
        spec.check_size(cards, size + 1)
    # A row for each player, and a column for each id. A card that cannot come gives all 0.
    rows = [spec.ranker.rank_next(hand, shown, deck, False) for hand in held]
    if spec.low:
        from math import factorial

        lows = [spec.ranker.rank_next(hand, shown, deck, True) for hand in held]
        pot = 2 * factorial(len(held))
        columns = zip(zip(*rows, strict=True), zip(*lows, strict=True), strict=True)
        rows = list(zip(*[split_pot(high, low, pot) for high, low in columns], strict=True))
    found = []
    for who, row in enumerate(rows):
        others = rows[:who] + rows[who + 1 :]
        best = map(max, *others) if len(others) > 1 else others[0]
        found.append(tuple(compress(NAMES, map(gt, row, best)))[::-1])
    return tuple(found)


def _refuse(spec: Spec, hands: list[Any], board: Any) -> None:
    if (shown := len(read_cards(spec.deck, board))) not in (FLOP, TURN):
        raise InputError(f"outs need a board of {FLOP} or {TURN} cards, found {shown}")
    if len(parse_hands(spec, hands, board)[0]) < 2:
        raise InputError("outs need at least 2 hands, found 1")
