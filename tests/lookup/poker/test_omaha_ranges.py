from itertools import combinations
from math import comb

import pytest

from lookup import InputError, poker
from tests.helpers import ids, scaled

OMAHA = poker.game("omaha")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("AAxx", 6961),
        ("aa**", 6961),
        ("AKxx", 17_316),
        ("AAKKds", 6),
        ("AAKKss", 24),
        ("AKQJr", 24),
        ("AKQ10", 256),
        ("AAKK!AAKKds", 30),
        ("Ah Kh Qd Jd", 1),
        ("AA", 6961),
        ("AAKds", 6 * 2 * 11 + 6),
        ("AhKhxx", comb(50, 2)),
        ("AsAxx", comb(51, 3) - comb(48, 3)),
        ("A♥K♥Q♦xds", 12),
    ],
)
def test_counts(text, count):
    assert len(OMAHA.parse_range(text)) == count


@pytest.mark.parametrize("text", ["AA**", "KQJ*", "AKQJds", "AKQJss", "AKQJr", "77**ds", "222*"])
def test_against_xiapl(text):
    xiapl = pytest.importorskip("xiapl")
    theirs = xiapl.range.Range.from_string(text, xiapl.simulation.GameType.Plo).combos()
    hands = (list(map(xiapl.card.Card.from_string, hand)) for hand in OMAHA.parse_range(text))
    assert set(map(xiapl.utils.cards_to_mask, hands)) == {each.mask for each in theirs}


@pytest.mark.parametrize("text", ["AAxx", "AAxxds,KKQQ:0.5", "AKQJds,AhKhQh2d", "AAAx,9876r:0.25"])
def test_formatting_gives_the_text_back(text):
    assert OMAHA.format_range(OMAHA.parse_range(text)) == text


@pytest.mark.parametrize("name", ["omaha", "omaha-hi-lo"])
def test_equity_against_every_showdown(name):
    game, text, hand, board = (
        poker.game(name),
        "AA23ds:0.5,KKQQ",
        ids("Ah 4h 5c 6c"),
        ids("3h 8h Kd 2s"),
    )
    taken = total = 0
    for other, weight in game.parse_range(text).items():
        used = {*hand, *board, *game.card_ids(other)}
        for river in combinations(set(range(52)) - used, 1) if len(used) == 12 else ():
            taken += weight * game.showdown([hand, other], [*board, *river]).shares[0]
            total += weight
    found = game.equity([hand, text], board)
    assert (found.exact, found.deals, found.shares[0]) == (
        True,
        total,
        pytest.approx(taken / total),
    )
    sample = game.equity([hand, text], board, samples=scaled(20_000), seed=1)
    assert abs(sample.shares[0] - taken / total) < 4.5 * sample.errors[0]


def test_wide_ranges_are_sampled(handrank):
    found = OMAHA.equity(["AAxx", "AAxx"], samples=scaled(20_000), seed=1)
    assert abs(found.shares[0] - 0.5) < 4.5 * found.errors[0]
    assert handrank("equity", "KhQhJdTd", "AAxx", "--game", "omaha", "--samples", 99).status == 0


@pytest.mark.parametrize(
    ("players", "named"),
    [
        (["A", "random"], "'A' is not an Omaha range.*AAxx"),
        (["AA KK", "random"], "may be 'AAKK', or two parts"),
        (["AhAhxx", "random"], "Ah is repeated"),
        (
            [",".join(f"xxxx!{a}{b}{b}" for a in "AKQJT" for b in "2345"), "random"],
            "name over 4,000,000 hands",
        ),
        (["AAxxs", "random"], "'AAxxs'"),
        (["AAAxds", "random"], "no hand fits"),
        (["AhKhQdJx", "random"], "'Jx' in 'AhKhQdJx' is not a card"),
        (["Ah Kh Qd Jx", "random"], "'Jx' is not a card"),
        (["AhKhQdJd2c", "QQxx"], "hands have 4 cards, but these have 5"),
        (["AAAx", "AAxx"], "cannot be dealt together"),
    ],
)
def test_errors(players, named):
    with pytest.raises(InputError, match=named):
        OMAHA.equity(players)


@pytest.mark.once
@pytest.mark.parametrize("every", ["xxxx," * 100, "*", "AAxx,****", "xxxx:0.5"])
def test_every_hand_is_random(every):
    options = {"samples": 1000, "seed": 1}
    expected = OMAHA.equity(["AAxx", *["random"] * 8], **options)
    assert OMAHA.equity(["AAxx", *[every] * 8], **options) == expected


@pytest.mark.parametrize(
    "label",
    ["(AK)(QJ)", "KK(JT)", "(9876)", "98(76)", "(A2)A3", "a(kqj):0.5", "AAKK,(AK)(AK)", "[AK][QJ]"],
)
def test_monker_solvers_suits_are_refused_by_name(label):
    omaha = poker.game("omaha")
    for call in (omaha.parse_range, lambda text: omaha.equity([text, "random"])):
        with pytest.raises(InputError, match="MonkerSolver"):
            call(label)


@pytest.mark.parametrize(
    "text",
    ["(AAKKds):0.5", "0.5(AAKKds)", "[50]AAKKds[/50]", "50%(AAKKds)", "(AAKK)!AAKKss!AAKKr:0.5"],
)
def test_brackets_that_only_group(text):
    assert list(poker.game("omaha").parse_range(text).values()) == [0.5] * 6
