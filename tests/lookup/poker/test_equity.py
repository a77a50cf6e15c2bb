import tracemalloc
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest

from lookup import ENGINE, InputError, poker
from lookup.poker._equity import methods, planning
from tests.helpers import NAMES, assert_same_order, ids, random_hands, scaled
from tests.lookup.poker.methods import force_method

native_only = pytest.mark.skipif(ENGINE != "native", reason="minutes on the Python engine")
FEW_LEFT = "7h 9h 2h Ah Kh As Ks Qh Qs Qd 7s 7c 3h 2c"


def all_but(text, deck=range(52)):
    """The dead cards that leave only these in play."""
    return [card for card in deck if card not in ids(text)]


def brute_force(game, players, board, dead, sizes, deck):
    """Deals every deal, and asks `showdown` about each."""
    options = [
        [(ids(" ".join(cards)), weight) for cards, weight in player.items()]
        if isinstance(player, dict)
        else [(player, 1)]
        for player in players
    ]
    totals = np.zeros((3, len(players)))
    deals = 0

    def completions(groups, wanted, left):
        if not groups:
            yield []
            return
        for more in combinations(left, wanted[0] - len(groups[0])):
            rest = [card for card in left if card not in more]
            for others in completions(groups[1:], wanted[1:], rest):
                yield [groups[0] + list(more), *others]

    for choice in product(*options):
        groups = [cards for cards, _ in choice] + [board]
        used = [card for cards in groups for card in cards] + dead
        if len(set(used)) == len(used):
            weight = prod(weight for _, weight in choice)
            left = [card for card in deck if card not in used]
            for *hands, shared in completions(groups, [sizes[0]] * len(players) + [sizes[1]], left):
                shares = np.array(game.showdown(hands, shared).shares, float)
                totals += weight * np.array([shares, shares == 1, (shares > 0) & (shares < 1)])
                deals += weight
    return totals[0] / deals, totals[1], totals[2], deals


def check(game, players, board, dead, sizes=(2, 5), deck=range(52)):
    is_lone_card = [isinstance(player, list) and len(player) == 1 for player in players]
    written = [[*p, "??"] if lone else p for p, lone in zip(players, is_lone_card, strict=True)]
    found = game.equity([player or "random" for player in written], board, dead)
    assert found.exact
    assert found.errors == (0,) * len(players)
    assert sum(found.shares) == pytest.approx(1, abs=1e-12)
    expected = brute_force(game, players, board, dead, sizes, deck)
    for ours, theirs in zip(
        (found.shares, found.wins, found.ties, found.deals), expected, strict=True
    ):
        assert ours == pytest.approx(theirs, rel=1e-9)


def test_known_answers():
    players, board = ["AhKh", "QQ+,AKs"], "Qh 7h 2c"
    assert poker.equity(players, board).shares[0] == pytest.approx(0.443056, abs=5e-7)
    assert poker.equity(players, board, "3h").shares[0] == pytest.approx(0.419794, abs=5e-7)
    assert poker.equity(["AA", "QQ:0.01,22"]).shares[0] == pytest.approx(0.8221, abs=5e-5)
    result = poker.equity(["AcAs", "Kh Kd"])
    assert (result.wins, result.ties) == ((1_388_072, 317_694), (6_538, 6_538))
    assert (result.deals, type(result.wins[0])) == (comb(48, 5), int)


@pytest.fixture(params=[None, 150], ids=["whole", "in small jobs"])
def job_size(request, monkeypatch):
    if request.param:
        monkeypatch.setattr("lookup._jobs.JOB", request.param)


@pytest.mark.usefixtures("job_size")
@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AKs:0.5,QQ,JhTh:0.1", "QQ+:0.3,AhKh,98s"], "Qh 9h 2c 8h", ids("3h Ks")),
        (["AKs,77", "AKs,77"], "7h 9h 2h", all_but("7h 9h 2h Ah Kh As Ks 7s 7c 7d 3h Qs Qc 2c")),
        (["AKs,QQ", "KK,AQs"], "", all_but("Ah Kh As Ks Qh Qs 2h 2s 3h 3s 4h 4s")),
        (["AA:0.25,KK", "AK", "AKs,QQ:0.5"], "Qh 9h 2c 8h 3d", []),
        (["AKs,QQ:0.5", "AKs,AQs:0.1,QQ", "AhKh,AsKs,KQs,77"], "7h 9h 2h", all_but(FEW_LEFT)),
        (
            ["AKo", "AKo", "AK:0.3,22"],
            "Ts Js Qd 3c",
            all_but("Ts Js Qd 3c As Ah Ad Ks Kh Kd 2c 2d 9s 4s"),
        ),
        (["AhKh", "QQ", "7c6c,JTs", "9s9d"], "Qh 9h 8c Tc", ids("2c 2d 2h")),
    ],
)
@pytest.mark.parametrize("by_sweep", [False, True])
def test_ranges_against_brute_force(players, board, dead, by_sweep, monkeypatch):
    if by_sweep and len(players) < 4:
        force_method(monkeypatch, methods.by_sweep)
    check(poker, [poker.parse_range(player) for player in players], ids(board), dead)


@pytest.mark.usefixtures("job_size")
@pytest.mark.parametrize(
    ("game", "sizes", "held", "shown", "spare"),
    [
        (poker.game("holdem"), (2, 5), (2, 2, 2), 0, 12),
        (poker.game("holdem"), (2, 5), (2, 2, 2), 2, 14),
        (poker.game("holdem"), (2, 5), (1, 0), 4, 8),
        (poker.game("holdem"), (2, 5), (2, 1, 0), 4, 7),
        (poker.game("holdem", wild="2"), (2, 5), (2, 2), 1, 10),
        (poker.game("short-deck"), (2, 5), (2, 2), 0, 11),
        (poker.game("omaha"), (4, 5), (4, 4), 0, 11),
        (poker.game("omaha"), (5, 5), (5, 4), 3, 7),
        (poker.game("omaha-hi-lo"), (4, 5), (4, 4, 4), 1, 10),
        (poker.game("stud-hi-lo"), (7, 0), (6, 5, 7), 0, 9),
        (poker.game("razz"), (7, 0), (5, 5), 0, 8),
        (poker.game("deuce-seven"), (5, 0), (4, 3), 0, 9),
        (poker.game("badugi"), (4, 0), (3, 0), 0, 8),
    ],
    ids=str,
)
def test_variants_against_brute_force(game, sizes, held, shown, spare):
    deck = range(16 if game == poker.game("short-deck") else 0, 52)
    # Mostly two suits, so that flushes are common.
    pool = [card for card in deck if card % 4 < 2 or card % 5 == 0]
    for cards in random_hands(2, sum(held) + shown + spare, pool):
        dealt = iter(cards)
        *players, board = ([next(dealt) for _ in range(size)] for size in (*held, shown))
        check(game, players, board, [card for card in deck if card not in cards], sizes, deck)


@pytest.mark.usefixtures("job_size")
@pytest.mark.parametrize("method", [methods.every_deal, methods.by_board_classes])
def test_choices_that_differ_only_by_suits_are_dealt_once(method, monkeypatch):
    monkeypatch.setattr(planning, "WORTH_A_SEARCH", 0)
    force_method(monkeypatch, method)
    dead = all_but("Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs 2h 2s")
    players = [poker.parse_range(text) for text in ("AA", "AKs:0.5,KK", "QQ")]
    check(poker, players, ids("2h 2s"), dead)


def test_any_size_is_holdem_once_the_board_is_dealt():
    result = poker.game("any-size").equity(["AcAs", "Kh Kd"])
    assert (result.wins, result.ties) == ((1_388_072, 317_694), (6_538, 6_538))
    hands = random_hands(2000, 7)
    strengths = (map(poker.game(name).evaluate, hands) for name in ("any-size", "holdem"))
    assert_same_order(*map(list, strengths))


def test_jk_is_a_range_where_there_are_no_jokers():
    assert poker.equity(["JK", "22"], "3c 4d 9h") == poker.equity(["KJ", "22"], "3c 4d 9h")


def test_jokers_are_dealt_like_any_card():
    game, deck = poker.game("holdem", jokers=2), range(54)
    check(game, [[52, 51], ids("Kh Kd")], ids("2c 7d 9h Kc"), [], deck=deck)


@native_only
@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["QQ+,AKs,AKo", "TT+,AJs+"], "", ""),
        (["QQ+,AKs,AKo", "22+,A2s+,KTs+,ATo+"], "2c7dJh", ""),
        (["QQ+,AKs", "TT+,AJs+"], "", "Ah2c"),
        (["random", "random"], "2h7hJh9c", "As"),
        (["AhKh", "random"], "2h", ""),
        (["AhKh", "QsQd", "7c6c"], "", ""),
        (["AhKh", "QsQd", "7c6c", "2h2c", "JdTd", "As5s"], "", "3c"),
        (["AA", "KK", "AKs,QQ"], "Jh7h2c", ""),
        (["QQ+,AK", "TT+,AQs+", "JJ,TT,99,88,KQs"], "2h7hJh", "Ac"),
        (["22+,A2s+", "22+,A2s+", "55+,KTs+"], "2c7dJh9h", ""),
        (["Ah5h", "random", "random"], "2h3h4hKh", ""),
        (["QQ+,AKs", "TT+,AJs+"], "", "2c2dAh"),
        (["AhKh", "random"], "", "2h"),
        (["7c6c", "random", "AhQd"], "2cJc", ""),
    ],
)
def test_against_ompeval(players, board, dead):
    ompeval = pytest.importorskip("pokerfast.equity")
    found = poker.equity(players, board, dead)
    assert found.exact
    assert found.shares == pytest.approx(ompeval.equity(players, board, dead), abs=1e-10)


@pytest.mark.parametrize("shown", [3, 4, 5])
def test_a_hand_against_random_against_ompeval(shown):
    ompeval = pytest.importorskip("pokerfast.equity")
    two_suits = [name for name in NAMES if name[1] in "hs"]
    count = scaled(100) if shown > 3 or ENGINE == "native" else 2
    for cards in random_hands(count, 2 + shown, NAMES) + random_hands(count, 2 + shown, two_suits):
        expected = ompeval.equity_vs_random("".join(cards[:2]), "".join(cards[2:]))
        assert poker.equity([cards[:2], "random"], cards[2:]).shares[0] == pytest.approx(expected)


@native_only
def test_three_ranges_with_a_flop_are_always_exact():
    result = poker.equity(["random", "random", "random,AsKs:0"], "2c 2d 2h")
    assert (result.exact, result.deals) == (True, 1175 * comb(47, 2) * comb(45, 2) * comb(43, 2))


def test_a_dict_that_grows_between_calls():
    hands, board = {("As", "Ad"): 1.0}, "2c 7d 9h Ts 3c"
    assert poker.equity(["KhKd", hands], board).shares[0] == 0
    hands["Qs", "Qd"] = 1.0
    assert poker.equity(["KhKd", hands], board).shares[0] == 0.5
    hands["Qs", "Qd"] = 3.0
    assert poker.equity(["KhKd", hands], board).shares[0] == 0.75


def test_a_dict_that_changes_between_calls():
    def share(villain):
        return poker.equity(["Ks Kd", villain], "2c 7d 9h Ts 3h").shares[0]

    villain = {("As", "Ad"): 1.0, ("Qs", "Qd"): 1.0}  # kings lose to one, and beat the other
    assert share(villain) == share(villain) == 1 / 2
    villain["Qs", "Qd"] = 3.0
    assert share(villain) == 3 / 4
    villain["Ah", "Ac"] = villain.pop(("Qs", "Qd"))
    assert share(villain) == 0
    villain["Ah", "Ac"], villain["Js", "Jd"] = 0, 1
    assert share(villain) == 1 / 2
    villain["Js", "Jd"] = True
    with pytest.raises(TypeError, match="weight"):
        share(villain)


@pytest.mark.once
def test_remembered_ranges_take_bounded_memory():
    def peak_after(weights):
        """The peak settles once the caches have turned over, though the present size swings."""
        for weight in weights:
            poker.equity([f"AA:{1 / weight}", "KK"], "2c 7d 9h Ts 3h")
        return tracemalloc.get_traced_memory()[1]

    tracemalloc.start()
    try:
        before = peak_after(range(1, 9000))
        assert peak_after(range(9000, 12_000)) < before + 200_000  # keeping all takes 3 MB
    finally:
        tracemalloc.stop()


@native_only
@pytest.mark.parametrize(
    ("name", "players", "board"),
    [
        ("holdem", ["TT+,AQs+"] * 3, "2c 7d 9h"),  # deals share the ranges' hands
        ("holdem", ["Ah Kh", "random"], ""),
        ("holdem", ["AK:0.3,QQ", "random"], "Ac"),
        ("short-deck", ["Ah ??", "KK,AQs"], "6c 7d"),
        ("omaha-hi-lo", ["Ah 2h Kc Kd", "As 3s Qc Jd"], ""),
        ("razz", ["As 2d 3c 9h Kd", "3d 4h 7s 8s Qh"], ""),
        ("omaha", ["Ah Kh Qd", "Js Td 9c"], "2c 7d 9h Ts"),
        ("holdem", ["random"] * 4, ""),
        ("badugi", ["As 2d", "3c 4h"], ""),
    ],
)
@pytest.mark.once
def test_the_stated_error_is_the_spread_over_seeds(name, players, board):
    game = poker.game(name)
    runs = [game.equity(players, board, samples=12_007, seed=seed) for seed in range(400)]
    shares, errors = (np.array([getattr(run, key) for run in runs]) for key in ("shares", "errors"))
    assert shares.std(axis=0) / errors.mean(axis=0) == pytest.approx(1, abs=0.13)
    exact = game.equity(players, board, exact=True).shares if len(players) < 4 else [0.25] * 4
    assert shares.mean(axis=0) == pytest.approx(exact, abs=4 * errors.mean() / 20)
    assert {run.deals for run in runs} == {12_007}


@pytest.mark.once
def test_a_sample_of_the_preflop_table_against_ompeval():
    ompeval = pytest.importorskip("pokerfast.equity")
    for cards in random_hands(150, 4, NAMES):
        hands = ["".join(cards[:2]), "".join(cards[2:])]
        assert poker.equity(hands).shares == pytest.approx(ompeval.equity(hands), abs=1e-10)


@native_only
@pytest.mark.once
def test_the_preflop_table_against_every_board_one_by_one():
    places = np.fromiter(combinations(range(48), 5), np.dtype((np.uint8, 5)))
    for cards in random_hands(25, 4):
        boards = np.delete(np.arange(52, dtype=np.uint8), cards)[places]
        one, other = (poker.evaluate_many(boards, hand) for hand in (cards[:2], cards[2:]))
        assert poker.equity([cards[:2], cards[2:]]).wins == (
            (one > other).sum(),
            (one < other).sum(),
        )


@native_only
def test_heads_up_ranges_are_always_exact():
    everything = poker.equity(["random", "random"])
    assert everything.deals == 1326 * 1225 * comb(48, 5)
    assert everything.shares == (0.5, 0.5)
    with_dead = poker.equity(["random", "22+"], dead="As Ah Ad Ac")
    assert (with_dead.exact, with_dead.deals) == (True, 72 * comb(46, 2) * comb(44, 5))


@native_only
def test_known_hands_are_exact_at_a_full_table():
    cards = random_hands(1, 40)[0]
    assert poker.equity([cards[2 * player :][:2] for player in range(10)]).deals == comb(32, 5)
    assert poker.game("omaha-hi-lo").equity([cards[6 * s :][:6] for s in range(3)]).exact


@native_only
def test_great_work_is_sampled_and_says_so():
    result = poker.equity(["random"] * 4, seed=1)
    assert (result.exact, result.deals) == (False, 1_000_000)
    assert "Sampled" in str(result)
    assert result.shares == pytest.approx([0.25] * 4, abs=4 * max(result.errors))


@pytest.mark.parametrize(
    ("name", "players", "board"),
    [
        # Drawing player by player, without starting again at a clash, is far off here.
        ("holdem", ["AA,72s", "AA,AK,83s:0.2", "AKs,KK:0.5"], "2c 7d 9h Ts"),
        ("holdem", ["Ah ??", "random"], "2c 7d 9h Ts 3h"),
        ("omaha-hi-lo", ["Ah 2h Kc Kd", "As 2s Qc Jd"], "3c 4d 9s"),
    ],
)
def test_samples_fall_within_their_stated_error(name, players, board):
    game = poker.game(name)
    exact = np.array(game.equity(players, board, exact=True).shares)
    runs = [game.equity(players, board, samples=scaled(4000), seed=seed) for seed in range(40)]
    scores = np.array([(run.shares - exact) / run.errors for run in runs])
    assert np.abs(scores).max() < 4.5
    assert np.abs(scores.mean(axis=0)).max() < 4 / np.sqrt(len(runs))
    assert 0.6 < scores.std() < 1.4
    assert {run.deals for run in runs} == {scaled(4000)}


def test_a_seed_gives_one_result_at_any_thread_count():
    def run(seed, threads):
        players = ["QQ+:0.5,AK", "random", "Ah ??"]
        return poker.equity(players, samples=scaled(300_000), seed=seed, threads=threads)

    assert run(5, 1) == run(5, 2) == run(5, 3) != run(-5, 1)
    assert run(None, 1) != run(None, 1)


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AA"], {}, "2 to 10 players, found 1"),
        (["random"] * 11, {}, "2 to 10 players, found 11"),
        (["AA", "AA", "AA"], {}, "cannot be dealt together"),
        (["JJ+"] * 9, {}, "cannot be dealt together"),
        (["A2+"] * 5, {}, "together"),
        (["A2+,K2+"] * 9 + ["random"], {}, "together"),
        (["AhKh", "AhQd"], {}, "Ah is repeated"),
        (["AhKh", "QQ"], {"board": "Ah 2c 3d"}, "Ah is repeated"),
        (["AhKh", "QQ"], {"dead": "Kh"}, "Kh is repeated"),
        (["AhKh", "AA"], {"board": "As Ad 3d"}, "player 2: the range is empty"),
        (["AhKh", ""], {}, "player 2: .* empty"),
        (["AhKh", "QQ+,AKx"], {}, "player 2: 'AKx'"),
        (["Ah Kh Qh", "QQ"], {}, "at most 2 cards in hand, found 3"),
        (["AA", "KK"], {"board": range(6)}, "at most 5 cards, found 6"),
        (["random"] * 2, {"dead": range(44)}, "needs 53 cards"),
        (["AA", "KK"], {"samples": 0}, "at least 1 sample"),
        (["AA", "KK"], {"samples": 9, "exact": True}, "not both"),
    ],
)
def test_refusals(players, options, message):
    with pytest.raises(InputError, match=message):
        poker.equity(players, **options)


@native_only
def test_ranges_that_barely_fit_are_not_sampled_for_ever():
    with pytest.raises(InputError, match="overlap too much to sample"):
        poker.equity(["TT+"] * 10, samples=100, seed=1)


@pytest.mark.parametrize("options", [{}, {"samples": 500}])
def test_progress_rises_to_one(monkeypatch, options):
    monkeypatch.setattr("lookup._jobs.JOB", 150)
    seen = []
    poker.equity(["AhKh", "QQ", "JJ"], "2c 7d 9h Ts", progress=seen.append, **options)
    assert (len(seen) > 2, seen, seen[-1]) == (True, sorted(set(seen)), 1)
    with pytest.raises(TypeError, match="progress"):
        poker.equity(["AA", "KK"], progress=True)


def test_combinations_without_meaning():
    with pytest.raises(InputError, match="ranges cannot be used in razz"):
        poker.game("razz").equity(["AA", "random"])
    with pytest.raises(InputError, match="razz has no board"):
        poker.game("razz").equity(["As", "2c"], "Kd")
    with pytest.raises(InputError, match="needs 56 cards"):
        poker.game("razz").equity(["random"] * 8)
    with pytest.raises(TypeError):
        poker.equity("AA KK")


@pytest.mark.parametrize("board", ["Qh Jh Th", "Qh Jh Th 9c", "Qh Jh Th 9c 9d"])
@pytest.mark.parametrize("name", ["holdem", "omaha", "omaha-hi-lo"])
def test_a_sure_winner_takes_exactly_all_whatever_the_weights(name, board):
    """A royal flush, on a board that can hold no low."""
    game, rng = poker.game(name), np.random.default_rng(1)
    held = game.DEALS[0][0]
    royal = ids("Ah Kh 2c 2d")[:held]
    left = [card for card in range(52) if card not in royal + ids(board)]
    for _ in range(30):
        hands = {tuple(sorted(rng.choice(left, held, replace=False).tolist())) for _ in range(3)}
        weights = {hand: rng.random() for hand in sorted(hands)}
        assert game.equity([royal, weights], board).shares == (1.0, 0.0)
