"""The equity of a whole table, where players may have folded, and bets may make side pots.

Each pot is a question of its own, among its *contenders*: the players who can win it. A *seat* is a
player's place among all the players, with those who have folded.
"""

from collections.abc import Iterable, Sequence
from math import fsum, hypot

from lookup._arguments import is_missing
from lookup._engine.protocol import Cards, Request
from lookup._errors import InputError
from lookup._inputs import as_list
from lookup._jobs import Progress, job_seed
from lookup.poker._equity.answers import answer
from lookup.poker._equity.options import DEFAULTS, Options
from lookup.poker._equity.requests import EXPECTED_PLAYERS, read_request
from lookup.poker._spec import Spec
from lookup.poker._stakes import Stakes
from lookup.poker.results import Equity

MAX_SEATS = 1000
NEVER_FOLDED = {str, list, tuple, dict}  # No value of these types is missing.
UNOPPOSED = Equity(shares=(1.0,), wins=(1,), ties=(0,), errors=(0.0,), deals=1, exact=True)


def equity(
    spec: Spec,
    players: object,
    board: Cards,
    dead: Cards,
    bets_and_pot: tuple[object, object] | None = None,
    options: Options = DEFAULTS,
) -> Equity:
    if isinstance(players, dict):
        advice = "pass list(players.values()), since only showdown takes names="
        raise TypeError(f"expected a list of players, not dict; {advice}")
    written = as_list(players, "players", MAX_SEATS, EXPECTED_PLAYERS)
    if not bets_and_pot and not _has_folds(written):
        return answer(spec, read_request(spec, written, board, dead), options)

    live = [not is_missing(player) for player in written]
    live_seats = _live_seats(live)
    if not live_seats or len(live) < 2:
        raise InputError("expected at least 2 players, of whom at least 1 has not folded")

    live_players = [written[seat] for seat in live_seats]
    if len(live_players) == 1:
        # A player who is left alone still has its cards checked, against one in an extra seat.
        live_players.append("random")
    request = read_request(spec, live_players, board, dead, seats=(*live_seats, len(live)))

    if not bets_and_pot:
        return _equity_of_pot(spec, request, live, live_seats, options)
    bets, pot = bets_and_pot
    return _equity_of_stakes(spec, request, live, Stakes(bets, live, pot), options)


def _has_folds(players: list[object]) -> bool:
    for player in players:  # noqa: SIM110 - `any` of a generator takes 0.2 µs more.
        if type(player) not in NEVER_FOLDED and is_missing(player):
            return True
    return False


def _live_seats(live: list[bool]) -> list[int]:
    return [seat for seat, is_live in enumerate(live) if is_live]


def _equity_of_pot(
    spec: Spec, request: Request, live: list[bool], contenders: list[int], options: Options
) -> Equity:
    """The equity of every seat in one pot. Those that do not contend for it get 0."""
    if len(contenders) > 1:
        result = answer(spec, _among(contenders, request, live), options)
    else:
        result = UNOPPOSED

    def by_seat(values: Sequence[float]) -> tuple[float, ...]:
        zero = type(values[0])(0)  # Counts stay integers.
        by_contender = dict(zip(contenders, values, strict=False))  # Bystanders come after them.
        return tuple(by_contender.get(seat, zero) for seat in range(len(live)))

    return Equity(
        shares=by_seat(result.shares),
        wins=by_seat(result.wins),
        ties=by_seat(result.ties),
        errors=by_seat(result.errors),
        deals=result.deals,
        exact=result.exact,
    )


def _among(contenders: list[int], request: Request, live: list[bool]) -> Request:
    """The question for a pot that only some of the request's players can win.

    The others' known cards are already out of the deck, and their unknown ones change no odds. A
    range does change them, so it stays as a bystander, which is dealt cards but cannot win.
    """
    players_by_seat = dict(zip(_live_seats(live), request.players, strict=True))
    players = [players_by_seat.pop(seat) for seat in contenders]
    bystanders = [player for player in players_by_seat.values() if not isinstance(player, int)]
    return request._replace(players=(*players, *bystanders), bystanders=len(bystanders))


def _equity_of_stakes(
    spec: Spec, request: Request, live: list[bool], stakes: Stakes, options: Options
) -> Equity:
    """What each seat can expect from all the pots. The counts of deals are the main pot's."""
    # If every bet goes back, there is no pot, and only one player is left.
    pots = stakes.pots or [(0, (live.index(True),))]
    contenders_by_pot = [sorted(contenders) for _, contenders in pots]
    results = _equities_of_pots(spec, request, live, contenders_by_pot, options)
    amounts = _as_money(stakes, [amount for amount, _ in pots])

    winnings = []
    errors_in_money = []
    by_pot = list(zip(amounts, results, strict=True))
    for seat in range(len(live)):
        winnings.append(fsum([amount * result.shares[seat] for amount, result in by_pot]))
        errors_in_money.append(hypot(*[amount * result.errors[seat] for amount, result in by_pot]))

    returned = _as_money(stakes, stakes.returned)
    payouts = tuple(won + back for won, back in zip(winnings, returned, strict=True))
    net = None
    if stakes.put_in:
        put_in = _as_money(stakes, stakes.put_in)
        net = tuple(payout - paid for payout, paid in zip(payouts, put_in, strict=True))

    main_pot = results[0]
    total = fsum(amounts)
    return Equity(
        shares=tuple(won / total for won in winnings) if total else main_pot.shares,
        wins=main_pot.wins,
        ties=main_pot.ties,
        errors=tuple(error / total if error else 0.0 for error in errors_in_money),
        deals=main_pot.deals,
        exact=all(result.exact for result in results),
        payouts=payouts,
        net=net,
        returned=returned,
    )


def _as_money(stakes: Stakes, units: Iterable[int]) -> tuple[float, ...]:
    return tuple(map(float, stakes.worth(units)))


def _equities_of_pots(
    spec: Spec,
    request: Request,
    live: list[bool],
    contenders_by_pot: list[list[int]],
    options: Options,
) -> list[Equity]:
    """The main pot comes first."""
    results = []
    exact = options.exact
    for number, contenders in enumerate(contenders_by_pot):
        seed = options.seed
        if number > 0 and seed is not None:
            # Each pot has deals of its own, so that their errors add as squares.
            seed = job_seed(seed, number)
        progress = _progress_of_pot(options.progress, number, len(contenders_by_pot))
        pot_options = options._replace(exact=exact, seed=seed, progress=progress)

        result = _equity_of_pot(spec, request, live, contenders, pot_options)
        results.append(result)
        if number == 0 and len(contenders) > 1 and result.exact:
            exact = True  # Sampling a side pot would spoil an exact main pot.

    # A pot with one contender takes no work, and so has reported no progress.
    if options.progress and len(contenders_by_pot[-1]) == 1:
        options.progress(1.0)
    return results


def _progress_of_pot(progress: Progress, number: int, pots: int) -> Progress:
    """Each pot has an equal stretch of the whole progress."""
    if not progress:
        return None
    return lambda done: progress((number + done) / pots)
