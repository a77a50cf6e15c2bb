"""Each player's share of the pot, over the ways that a deal can go on."""

from functools import lru_cache, partial
from itertools import compress, count
from math import fsum, hypot
from operator import add, sub
from typing import Any, NamedTuple

from lookup._arrays import import_numpy
from lookup._cards import ids_of, mask_of
from lookup._engine import engine
from lookup._engine.protocol import NOBODY, Request, Totals
from lookup._errors import (
    InputError,
    about,
    counted,
    digits,
    integer,
    is_missing,
    plural,
    within,
    wrong_type,
)
from lookup._inputs import as_list
from lookup._jobs import Progress, check_options, job_seed, read_seed, run_jobs, thread_count
from lookup._pots import MAX_PLAYERS, POT
from lookup.poker._equity import methods
from lookup.poker._equity.each_hand import Matchups, equities, histograms, potential
from lookup.poker._equity.weights import (
    can_be_dealt,
    for_sampling,
    is_ordinary,
    precise_totals,
    weight_span,
)
from lookup.poker._notation import parse_cards
from lookup.poker._ranges import NEVER_TOGETHER, Range, all_dead, read_player
from lookup.poker._rows import read_rows
from lookup.poker._spec import Spec
from lookup.poker._stakes import Stakes
from lookup.poker.results import Equity

__all__ = ["Matchups", "equities", "histograms", "potential"]  # beside what is defined here

Counts = tuple[int, ...]
SEATS = tuple(range(MAX_PLAYERS))
OTHER_GAMES = "; the games stud and five-card deal more"
EXPECTED = f"2 to {MAX_PLAYERS} players"


def read_request(
    spec: Spec, written: list[Any], board: Any, dead: Any, seats: Counts = SEATS
) -> Request:
    """`seats` are the players' places among all, folded ones too."""
    if not 2 <= len(written) <= MAX_PLAYERS:
        raise InputError(f"expected {EXPECTED}, found {len(listed_players(written))}")
    # The engine reads the usual cards. Whatever is unusual or wrong goes to the parser.
    found = spec.ranker.read_players(written, board, dead, spec.full_hands[0])
    masks, shown, deck = found or ([None] * len(written), 0, 0)
    players: list[Any] = [*masks]
    ranges, is_read = [], bool(found)
    for who, mask in enumerate(masks):
        if not mask:
            try:
                players[who] = player = read_player(spec, written[who])
            except InputError as error:
                raise within(error, f"player {seats[who] + 1}") from None
            if type(player) is Range:
                ranges.append(who)
            elif type(player) is not int:
                is_read = False
    if not is_read:
        given = [written[who] if mask else players[who] for who, mask in enumerate(masks)]
        known = [() if type(each) in (int, Range) else each for each in given]
        shown, gone, *held = map(mask_of, parse_cards(spec.deck, board, dead, *known))
        deck = spec.deck.mask & ~(shown | gone | sum(held))
        players = [p if type(p) is Range else mask for p, mask in zip(players, held, strict=True)]
    counts = tuple([0 if type(each) is Range else each.bit_count() for each in players])
    hand_size, to_come = _sizes(spec, counts, shown.bit_count(), deck.bit_count(), seats)
    for who in ranges:
        if hand_size != spec.full_hands[0]:
            have = f"have {spec.full_hands[0]} cards, but these have {plural(hand_size, 'card')}"
            raise InputError(f"a range's hands {have}")
        players[who] = players[who].within(deck)
        if not players[who].hands:
            raise all_dead(f"player {seats[who] + 1}")
    if len(ranges) > 1 and not can_be_dealt([players[who].hands for who in ranges]):
        raise InputError(NEVER_TOGETHER)
    return tuple.__new__(Request, (tuple(players), hand_size, shown, to_come, deck, 0))


def listed_players(players: Any) -> list[Any]:
    return as_list(players, "players", 1000, EXPECTED)


@lru_cache(1024)
def _sizes(spec: Spec, held: Counts, shown: int, left: int, seats: Counts) -> tuple[int, int]:
    """From counts of cards: the size of each finished hand, and the board's cards to come."""
    board_size, sizes = spec.full_board, spec.full_hands
    if spec.any_board:
        board_size = min(shown, sizes[0] - 1)
        sizes = [sizes[0] - board_size]
    if shown > board_size:
        allowed = f"a board of at most {board_size} cards" if board_size else "no board"
        raise InputError(f"{spec.name} has {allowed}, found {plural(shown, 'card')}")
    if (most := max(held)) > max(sizes):
        raise InputError(
            f"player {seats[held.index(most)] + 1}: {spec.name} deals at most {max(sizes)} cards "
            f"in hand, found {most}{OTHER_GAMES * (spec.name == 'holdem' and not spec.deck.wild)}"
        )
    size, deck = min(size for size in sizes if size >= most), len(spec.deck.ids)
    if (lacking := len(held) * size - sum(held) + board_size - shown - left) > 0:
        raise InputError(f"this deal needs {deck + lacking} cards, but the deck has {deck}")
    return size, board_size - shown


# With weights, a difference that should be 0 can round to this share of all deals, either way.
ROUNDING_ERROR = 1e-14


class Options(NamedTuple):
    exact: bool | None
    samples: int | None
    seed: int | None
    threads: int | None
    progress: Progress


DEFAULTS = Options(None, None, None, None, None)


def read_options(exact: Any, samples: Any, seed: Any, threads: Any, progress: Any) -> Options:
    if exact is samples is seed is threads is progress is None:
        return DEFAULTS
    if exact not in (None, False, True):
        raise wrong_type("True, False or None for exact", exact)
    if samples is not None:
        samples = integer(samples, "a number of samples")
        if samples < 1:
            raise InputError(f"expected at least 1 sample, not {digits(samples)}")
        if exact:
            raise InputError("expected either an exact result or a number of samples, not both")
    check_options(threads, progress)
    seed = seed if seed is None else read_seed(seed)
    return tuple.__new__(Options, (exact, samples, seed, threads, progress))


def answer(spec: Spec, request: Request, options: Options) -> Equity:
    """A hand against any hand before the flop is asked again and again, and has few answers."""
    if not request.board and request.players[1:] == (0,) and type(request.players[0]) is int:
        exact, samples, _, _, progress = options
        has_table = spec.is_like_holdem and spec.name in methods.PREFLOP_GAMES
        if has_table and exact in (None, True) and not (samples or progress):
            return _remembered(spec, request, DEFAULTS)
    return _work_out(spec, request, options)


def _work_out(spec: Spec, request: Request, options: Options) -> Equity:
    exact, samples, seed, threads, progress = options
    tasks = methods.plan_equity(spec, request, False if samples else exact)
    errors, lightest, heaviest = (0.0,) * len(request.players), *weight_span(request)
    if not tasks:
        sample = methods.Sample(spec, for_sampling(request), samples, seed)
        totals = methods.run_tasks(sample.tasks(), methods.added, threads, progress)
        errors = sample.errors(totals)
    elif is_ordinary(lightest, heaviest):
        totals = methods.run_tasks(tasks, methods.added, threads, progress)
    else:
        totals = _count_by_bands(spec, request, options)
    deals, taken, _, wins, ties = totals
    least, most = deals * ROUNDING_ERROR, deals * POT
    shares = [0.0 if own <= least else 1.0 if own >= most else own / POT / deals for own in taken]
    if not tasks or lightest == heaviest:
        wins, ties, deals = tuple(map(int, wins)), tuple(map(int, ties)), int(deals)
    else:
        wins, ties = (tuple([own if own > least else 0.0 for own in run]) for run in (wins, ties))
    return Equity(tuple(shares), wins, ties, errors, deals, bool(tasks), None, None, None)


_remembered = lru_cache(4096)(_work_out)


def _count_by_bands(spec: Spec, request: Request, options: Options) -> Totals:
    reached = 0.0

    def report(done: float) -> None:
        """There may be several counts, and progress never goes back."""
        nonlocal reached
        if options.progress and done > reached:
            options.progress(reached := done)

    def total(part: Request) -> Totals:
        tasks = methods.plan_equity(spec, part, True)
        return Totals(*methods.run_tasks(tasks, methods.added, options.threads, report))

    return precise_totals(request, total)


HOLDINGS = {str, list, tuple, dict}  # none of which is a missing value
UNOPPOSED = Equity((1.0,), (1,), (0,), (0.0,), 1, True)


def equity(spec: Spec, players: Any, board: Any, dead: Any, stakes: Any, how: Options) -> Equity:
    """`stakes` is the bets and the pot, or None."""
    players = players if type(players) is list else listed_players(players)
    has_folds = not HOLDINGS.issuperset(map(type, players)) and any(map(is_missing, players))
    if not (stakes or has_folds):
        return answer(spec, read_request(spec, players, board, dead), how)
    live = [not is_missing(player) for player in listed_players(players)]
    seats = list(compress(count(), live))
    if not seats or len(live) < 2:
        raise InputError("expected at least 2 players, of whom at least 1 has not folded")
    # A player who is left alone still has its cards checked.
    written = [players[who] for who in seats] + ["random"] * (len(seats) == 1)
    request = read_request(spec, written, board, dead, (*seats, len(live)))
    if stakes:
        return _expectation(spec, request, live, Stakes(stakes[0], live, stakes[1]), how)
    main = _among(spec, request, seats, seats, how)
    return Equity(*_by_seat(main, seats, len(live)), main.deals, main.exact)


def _expectation(
    spec: Spec, request: Request, live: list[bool], stakes: Stakes, options: Options
) -> Equity:
    seats, found = list(compress(count(), live)), list[Equity]()
    pots = stakes.pots or [(0, tuple(seats))]  # with no pot, one player is left

    def report(finished: int, done: float) -> object:
        return options.progress and options.progress((finished + done) / len(pots))

    for at, (_, contenders) in enumerate(pots):
        own = options._replace(
            exact=True if found and found[0].exact and len(pots[0][1]) > 1 else options.exact,
            # Each pot has deals of its own, so that their errors add as squares.
            seed=job_seed(options.seed, at) if at and options.seed is not None else options.seed,
            progress=options.progress and partial(report, at),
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
    return Equity(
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


def _by_seat(found: Equity, seats: list[int], players: int) -> list[Any]:
    """Its shares, wins, ties and errors, with 0 for every other player."""
    return [
        tuple(run[seats.index(who)] if who in seats else 0 * run[0] for who in range(players))
        for run in (found.shares, found.wins, found.ties, found.errors)
    ]


SAMPLES_A_ROW = 10_000
ROW_COST = 2_000  # of starting on one
SMALL_JOB = methods.JOB // 8  # so that a few hundred rows keep several threads busy


def equity_many(spec: Spec, hands: Any, board: Any, opponents: Any, options: Options) -> Any:
    numpy = import_numpy("equity_many")
    opponents = counted(opponents, "opponents", 1, MAX_PLAYERS - 1)
    masks, sizes = read_rows(numpy, spec, hands, board)
    shares, done = numpy.empty(len(masks)), 0

    def report(more: float) -> None:
        if options.progress:
            options.progress((done + more) / len(masks))

    for size in dict.fromkeys(sizes):
        rows = numpy.flatnonzero(numpy.broadcast_to(numpy.equal(sizes, size), len(masks)))
        hand, shown = map(ids_of, masks[rows[0]].tolist())
        first, players = int(rows[0]), [hand, *["random"] * opponents]
        request = about(f"row {first}", read_request, spec, players, shown, (), line=first)
        seed = options.seed if options.seed is None else job_seed(options.seed, size)
        own = options._replace(seed=seed, progress=report)
        shares[rows] = _share_alike(numpy, spec, request, masks[rows], own)
        done += len(rows)
    return shares


def _share_alike(numpy: Any, spec: Spec, request: Request, masks: Any, options: Options) -> Any:
    """The rows differ from the request only in their cards. Progress is told a number of rows."""
    _, samples, seed, threads, report = options
    assert report
    (method, *_), most = methods.methods_for(spec, methods.sizes_of(request), methods.METHODS)
    is_exact = len(request.players) == 2 and not samples and method.least_work <= most
    samples = 0 if is_exact else samples or SAMPLES_A_ROW
    cost, how = method.least_work, method.how
    if samples:
        cost = methods.work_of(methods.Sample(spec, request, samples, seed).tasks())
        how = False, NOBODY
    if how is None or cost > methods.JOB:
        own = options._replace(samples=samples or None)
        return _one_by_one(numpy, spec, request, masks, own)

    shares, size = numpy.empty(len(masks)), max(1, SMALL_JOB // (cost + ROW_COST))

    def share(start: int) -> int:
        rows, own = slice(start, start + size), 0 if is_exact else job_seed(seed, start)
        engine.share_rows(spec.ranker, request, masks[rows], how, samples, own, shares[rows])
        return min(start + size, len(masks))

    for done in run_jobs(share, range(0, len(masks), size), thread_count(threads)):
        report(done)
    return shares


def _one_by_one(numpy: Any, spec: Spec, request: Request, masks: Any, options: Options) -> Any:
    """For an answer from a table, or one that is many jobs by itself."""
    different, places = masks, numpy.arange(len(masks))
    if not options.samples:
        keys, places = numpy.unique(masks.view("V16").ravel(), return_inverse=True)
        different = keys.view(numpy.uint64).reshape(-1, 2)
    shares, report = numpy.empty(len(different)), options.progress
    assert report
    for at, (hand, board) in enumerate(different.tolist()):
        players, deck = (hand, *request.players[1:]), spec.deck.mask & ~(hand | board)
        seed = job_seed(options.seed, at) if options.samples else None
        asked = request._replace(players=players, board=board, deck=deck)
        own = options._replace(exact=not options.samples, seed=seed, progress=None)
        shares[at] = answer(spec, asked, own).shares[0]
        report((at + 1) * len(masks) / len(different))
    return shares[places]
