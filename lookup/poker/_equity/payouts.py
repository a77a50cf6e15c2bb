"""Equity with folded players and bets: each pot is a question of its own."""

from math import fsum, hypot
from operator import add, sub
from typing import Any

from lookup._engine.protocol import Request
from lookup._errors import InputError, is_missing
from lookup._support.jobs import job_seed
from lookup.poker._equity.answer import Options, answer
from lookup.poker._equity.request import listed_players, read_any_request, read_request
from lookup.poker._spec import Spec
from lookup.poker._stakes import Stakes
from lookup.poker.results import Equity, Expectation

UNOPPOSED = Equity((1.0,), (1,), (0,), (0.0,), 1, True)


def equity(
    spec: Spec, players: Any, board: Any, dead: Any, stakes: Any, options: Options
) -> Equity:
    """`stakes` is the bets and the pot, or None."""
    players = players if type(players) is list else listed_players(players)
    for player in players:
        if stakes or (type(player) is not str and is_missing(player)):
            break
    else:
        return answer(spec, read_request(spec, players, board, dead), options)

    live = [not is_missing(player) for player in listed_players(players)]
    seats = [who for who, is_live in enumerate(live) if is_live]
    if not seats or len(live) < 2:
        raise InputError("expected at least 2 players, of whom at least 1 has not folded")
    # A player who is left alone still has its cards checked.
    written = [players[who] for who in seats] + ["random"] * (len(seats) == 1)
    request = read_any_request(spec, written, board, dead, [*seats, len(live)])
    if stakes:
        return _expectation(spec, request, live, stakes[0], stakes[1], options)
    main = _among(spec, request, seats, seats, options)
    return Equity(*_by_seat(main, seats, len(live)), main.deals, main.exact)


def _expectation(
    spec: Spec, request: Request, live: list[bool], bets: Any, pot: Any, options: Options
) -> Expectation:
    stakes, found = Stakes(bets, live, pot), list[Equity]()
    seats = [who for who, is_live in enumerate(live) if is_live]
    pots = stakes.pots or [(0, tuple(seats))]  # with no pot, one player is left
    for at, (_, contenders) in enumerate(pots):
        own = options._replace(
            exact=True if found and found[0].exact and len(pots[0][1]) > 1 else options.exact,
            # Each pot has deals of its own, so that their errors add as squares.
            seed=job_seed(options.seed, at) if at and options.seed is not None else options.seed,
            progress=_part_of(options.progress, at, len(pots)),
        )
        found.append(_among(spec, request, seats, sorted(contenders), own))
    if options.progress and len(pots[-1][1]) == 1:
        options.progress(1.0)

    def worth(units: int) -> float:
        return units * stakes.above / stakes.below

    runs = [
        (worth(amount), _by_seat(each, sorted(contenders), len(live)))
        for each, (amount, contenders) in zip(found, pots, strict=True)
    ]
    players, total, main = range(len(live)), fsum(amount for amount, _ in runs), runs[0][1]
    won = [fsum(amount * run[0][who] for amount, run in runs) for who in players]
    errors = [hypot(*(amount * run[3][who] for amount, run in runs)) for who in players]
    returned = tuple(map(worth, stakes.returned))
    payouts = tuple(map(add, won, returned))
    return Expectation(
        tuple(each / total for each in won) if total else main[0],
        *main[1:3],
        tuple(each and each / total for each in errors),
        found[0].deals,
        all(each.exact for each in found),
        payouts,
        tuple(map(sub, payouts, map(worth, stakes.put_in or ()))) or None,
        returned,
    )


def _among(
    spec: Spec, request: Request, seats: list[int], contenders: list[int], options: Options
) -> Equity:
    """The others' known cards are out of the deck already. Only a range changes the odds more."""
    if len(contenders) == 1:
        return UNOPPOSED
    by_seat = dict(zip(seats, request.players, strict=True))
    players = [by_seat.pop(who) for who in contenders]
    ranges = [player for player in by_seat.values() if not isinstance(player, int)]
    request = request._replace(players=(*players, *ranges), bystanders=len(ranges))
    return answer(spec, request, options)


def _by_seat(found: Equity, seats: list[int], count: int) -> tuple[Any, Any, Any, Any]:
    """Its shares, wins, ties and errors, with 0 for every other player."""

    def spread(run: tuple[float, ...]) -> tuple[float, ...]:
        own = dict(zip(seats, run, strict=False))
        return tuple(own.get(who, type(run[0])()) for who in range(count))

    return spread(found.shares), spread(found.wins), spread(found.ties), spread(found.errors)


def _part_of(progress: Any, at: int, parts: int) -> Any:
    return progress and (lambda done: progress((at + done) / parts))
