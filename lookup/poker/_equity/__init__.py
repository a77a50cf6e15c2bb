"""Each player's share of the pot, over the ways that a deal can go on."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import compress, count
from math import fsum, hypot
from operator import add, mul, sub
from typing import Any

from lookup._arguments import is_missing, read_count
from lookup._arrays import import_numpy, integer_view, unwrapped
from lookup._cards import ids_of, mask_of
from lookup._engine import engine
from lookup._engine.protocol import NOBODY, Request
from lookup._errors import InputError, call_with_context, with_context
from lookup._inputs import as_list, iterated
from lookup._jobs import JOB, job_seed, run_jobs, thread_count, work_of
from lookup._pots import MAX_PLAYERS
from lookup._wording import plural
from lookup.poker._batches import read_rows
from lookup.poker._equity import methods
from lookup.poker._equity.each_hand import Matchups, equities, histograms, potential
from lookup.poker._equity.methods import DEFAULTS, Options, read_options
from lookup.poker._notation import UNKNOWN, parse_cards, split_unknown
from lookup.poker._ranges import (
    NEVER_TOGETHER,
    HeldCards,
    Range,
    all_dead,
    read_player,
    refuse_lone_card,
)
from lookup.poker._spec import Spec
from lookup.poker._stakes import Stakes
from lookup.poker.results import Equity

# Beside what is defined here.
__all__ = ["DEFAULTS", "Matchups", "equities", "histograms", "potential", "read_options"]

Counts = tuple[int, ...]
Seats = Counts | bytes
SEATS = bytes(range(MAX_PLAYERS))  # which, unlike a tuple, keep their hash
EXPECTED = f"2 to {MAX_PLAYERS} players"
HOLDINGS = {str, list, tuple, dict}  # none of which is a missing value
UNOPPOSED = Equity(shares=(1.0,), wins=(1,), ties=(0,), errors=(0.0,), deals=1, exact=True)
SAMPLES_A_ROW = 10_000
UNKNOWN_STEP = 10_000  # above any number that `read_rows` gives for the sizes of a row
ROW_COST = 2_000  # of starting on one
SMALL_JOB = JOB // 8  # so that a few hundred rows keep several threads busy


def read_request(
    spec: Spec, written: list[Any], board: Any, dead: Any, seats: Seats = SEATS
) -> Request:
    """`seats` are the players' places among all, folded ones too."""
    if not 2 <= len(written) <= MAX_PLAYERS:
        raise InputError(f"expected {EXPECTED}, found {len(written)}")
    # The engine reads the usual cards. Whatever is unusual or wrong goes to the parser.
    found = spec.ranker.read_players(written, board, dead, spec.full_hands[0])
    masks, shown, deck = found or ([0] * len(written), 0, 0)
    players, ranges = [*masks], []
    unknown = [0] * len(written)  # for each player, how many cards were written as "??"
    for who, mask in enumerate(masks):
        if not mask:
            try:
                players[who] = player = read_player(spec, written[who])
            except InputError as error:
                raise with_context(error, f"player {seats[who] + 1}") from None
            if type(player) is Range:
                ranges.append(who)
            elif type(player) is HeldCards:
                players[who], unknown[who] = player
                found = None
    if not found:
        given = [written[who] if mask else players[who] for who, mask in enumerate(masks)]
        known = [() if type(each) in (int, Range) else each for each in given]
        shown, gone, *masks = map(mask_of, parse_cards(spec.deck, board, dead, *known))
        deck = spec.deck.mask & ~(shown | gone | sum(masks))
        players = [p if type(p) is Range else mask for p, mask in zip(players, masks, strict=True)]
    counts, left = tuple(map(int.bit_count, masks)), deck.bit_count()
    if not found:
        # An unknown card has a place in its hand, and takes a card from the deck.
        counts = tuple(map(add, counts, unknown))
        left -= sum(unknown)
    if 1 in counts:
        for who, mask in enumerate(masks):
            call_with_context(
                f"player {seats[who] + 1}", refuse_lone_card, spec, mask, unknown[who]
            )
    hand_size, to_come = _sizes(spec, counts, shown.bit_count(), left, seats)
    for who in ranges:
        if hand_size != spec.full_hands[0]:
            have = f"have {spec.full_hands[0]} cards, but these have {plural(hand_size, 'card')}"
            raise InputError(f"a range's hands {have}")
        players[who] = live = players[who].within(deck)
        if not live.hands:
            raise all_dead(f"player {seats[who] + 1}")
    if len(ranges) > 1 and not methods.can_be_dealt([players[who].hands for who in ranges]):
        raise InputError(NEVER_TOGETHER)
    return tuple.__new__(Request, (tuple(players), hand_size, shown, to_come, deck, 0))


@lru_cache(1024)
def _sizes(spec: Spec, held: Counts, shown: int, left: int, seats: Seats) -> tuple[int, int]:
    """From counts of cards: the size of each finished hand, and the board's cards to come."""
    board_size, sizes = spec.full_board, spec.full_hands
    if spec.any_board:
        board_size = min(shown, sizes[0] - 1)
        sizes = [sizes[0] - board_size]
    if shown > board_size:
        allowed = f"a board of at most {board_size} cards" if board_size else "no board"
        raise InputError(f"{spec.name} has {allowed}, found {plural(shown, 'card')}")
    if (most := max(held)) > max(sizes):
        problem = f"{spec.name} deals at most {max(sizes)} cards in hand, found {most}"
        advice = "; the games stud and five-card deal more" * spec.is_holdem
        raise InputError(f"player {seats[held.index(most)] + 1}: {problem}{advice}")
    size, deck = min(size for size in sizes if size >= most), len(spec.deck.ids)
    if (lacking := len(held) * size - sum(held) + board_size - shown - left) > 0:
        raise InputError(f"this deal needs {deck + lacking} cards, but the deck has {deck}")
    return size, board_size - shown


def equity(spec: Spec, players: Any, board: Any, dead: Any, stakes: Any, how: Options) -> Equity:
    """`stakes` is the bets and the pot, or None."""
    players = as_list(players, "players", 1000, EXPECTED)
    has_folds = not HOLDINGS.issuperset(map(type, players)) and any(map(is_missing, players))
    if not (stakes or has_folds):
        return methods.answer(spec, read_request(spec, players, board, dead), how)
    live = [not is_missing(player) for player in players]
    seats = list(compress(count(), live))
    if not seats or len(live) < 2:
        raise InputError("expected at least 2 players, of whom at least 1 has not folded")
    # A player who is left alone still has its cards checked.
    written = [players[who] for who in seats] + ["random"] * (len(seats) == 1)
    request = read_request(spec, written, board, dead, (*seats, len(live)))
    if stakes:
        return _expectation(spec, request, live, Stakes(stakes[0], live, stakes[1]), how)
    return _among(spec, request, live, seats, how)


def _expectation(
    spec: Spec, request: Request, live: list[bool], stakes: Stakes, options: Options
) -> Equity:
    found, report, seats = list[Equity](), options.progress, range(len(live))
    pots = stakes.pots or [(0, (live.index(True),))]  # with no pot, one player is left
    for at, (_, contenders) in enumerate(pots):
        own = options._replace(
            exact=True if found and found[0].exact and len(pots[0][1]) > 1 else options.exact,
            # Each pot has deals of its own, so that their errors add as squares.
            seed=job_seed(options.seed, at) if at and options.seed is not None else options.seed,
            progress=report and partial(lambda at, done: report((at + done) / len(pots)), at),
        )
        found.append(_among(spec, request, live, sorted(contenders), own))
    if report and len(pots[-1][1]) == 1:
        report(1.0)
    amounts = list(map(float, stakes.worth([amount for amount, _ in pots])))
    won = [fsum(map(mul, amounts, [pot.shares[who] for pot in found])) for who in seats]
    spread = [hypot(*map(mul, amounts, [pot.errors[who] for pot in found])) for who in seats]
    returned, total = tuple(map(float, stakes.worth(stakes.returned))), fsum(amounts)
    payouts, main = tuple(map(add, won, returned)), found[0]
    shares = tuple(each / total for each in won) if total else main.shares
    errors = tuple(each and each / total for each in spread)
    net = tuple(map(sub, payouts, stakes.worth(stakes.put_in or ()))) or None
    return Equity(
        shares=shares,
        wins=main.wins,
        ties=main.ties,
        errors=errors,
        deals=main.deals,
        exact=all(each.exact for each in found),
        payouts=payouts,
        net=net,
        returned=returned,
    )


def _among(
    spec: Spec, request: Request, live: list[bool], contenders: list[int], options: Options
) -> Equity:
    """The others get 0. Their known cards are out of the deck; only a range changes the odds."""
    found, seats = UNOPPOSED, range(len(live))
    if len(contenders) > 1:
        by_seat = dict(zip(compress(seats, live), request.players, strict=True))
        players = [by_seat.pop(who) for who in contenders]
        ranges = [player for player in by_seat.values() if not isinstance(player, int)]
        request = request._replace(players=(*players, *ranges), bystanders=len(ranges))
        found = methods.answer(spec, request, options)

    def by_seat_or_zero(values: tuple[float, ...]) -> tuple[float, ...]:
        zero = 0 * values[0]  # Counts stay integers.
        return tuple(values[contenders.index(who)] if who in contenders else zero for who in seats)

    return Equity(
        shares=by_seat_or_zero(found.shares),
        wins=by_seat_or_zero(found.wins),
        ties=by_seat_or_zero(found.ties),
        errors=by_seat_or_zero(found.errors),
        deals=found.deals,
        exact=found.exact,
    )


def equity_many(spec: Spec, hands: Any, board: Any, opponents: Any, options: Options) -> Any:
    numpy = import_numpy("equity_many")
    opponents = read_count(opponents, "opponents", 1, MAX_PLAYERS - 1)
    hands, unknown = _split_unknown_rows(hands)
    masks, sizes = read_rows(numpy, spec, hands, board)
    if unknown:
        # Rows are worked out together only if they also have as many unknown cards.
        by_row = numpy.broadcast_to(sizes, len(masks)).tolist()
        sizes = [size + UNKNOWN_STEP * unknown.get(row, 0) for row, size in enumerate(by_row)]
    shares, done = numpy.empty(len(masks)), 0
    for size in dict.fromkeys(sizes):
        rows = numpy.flatnonzero(numpy.broadcast_to(numpy.equal(sizes, size), len(masks)))
        hand, shown = map(ids_of, masks[rows[0]].tolist())
        first, found = int(rows[0]), array("d")
        cards = [*hand] + [UNKNOWN] * unknown.get(first, 0)
        players = [cards] + ["random"] * opponents
        request = call_with_context(
            f"row {first}", read_request, spec, players, shown, (), line=first
        )
        own = options._replace(seed=job_seed(options.seed, size), progress=None)
        for more in _share_alike(spec, request, masks[rows], own):
            found.extend(more)
            if options.progress:
                options.progress((done + len(found)) / len(masks))
        shares[rows], done = found, done + len(rows)
    return shares


def _split_unknown_rows(hands: Any) -> tuple[Any, dict[int, int]]:
    """The known cards of each row; and the number of unknown ones, for each row that has any."""
    hands = unwrapped(hands)
    if integer_view(hands, "card ids") is not None:
        return hands, {}
    known_rows, unknown_by_row = [], {}
    for row, cards in enumerate(iterated(hands, "an array or iterable of hands")):
        known, unknown = call_with_context(f"row {row}", split_unknown, cards, line=row)
        known_rows.append(known)
        if unknown:
            unknown_by_row[row] = unknown
    return known_rows, unknown_by_row


def _share_alike(spec: Spec, request: Request, masks: Any, options: Options) -> Iterable[Any]:
    """The shares, a few at a time, of rows that differ from the request only in their cards."""
    _, samples, seed, threads, _ = options
    (method, *_), most = methods.methods_for(spec, methods.sizes_of(request), methods.METHODS)
    is_exact = len(request.players) == 2 and not samples and method.work <= most
    cost, how, samples = method.work, method.how, 0 if is_exact else samples or SAMPLES_A_ROW
    if samples:
        cost = work_of(methods.Sample(spec, request, samples, seed).tasks())
        how = False, NOBODY
    size = max(1, SMALL_JOB // (cost + ROW_COST))

    @cache
    def share_one(hand: int, board: int, seed: int) -> Sequence[float]:
        players, deck = (hand, *request.players[1:]), spec.deck.mask & ~(hand | board)
        asked = request._replace(players=players, board=board, deck=deck)
        found = methods.answer(spec, asked, Options(is_exact, samples, seed, threads, None))
        return found.shares[:1]

    def share_some(start: int) -> Sequence[float]:
        rows, own = masks[start : start + size], samples and job_seed(seed, start)
        shares = array("d", [0]) * len(rows)
        engine.share_rows(spec.ranker, request, rows, how, samples, own, shares)
        return shares

    if how is None or cost > JOB:  # an answer from a table, or one that is many jobs
        each = enumerate(zip(*masks.T.tolist(), strict=True))
        return (share_one(*row, samples and job_seed(seed, at)) for at, row in each)
    return run_jobs(share_some, range(0, len(masks), size), thread_count(threads))
