from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement

import pytest
from phevaluator import evaluate_omaha_cards

from lookup import InputError, poker
from tests.helpers import (
    NAMES,
    Peer,
    assert_same_order,
    counts_by_category,
    five_card_classes,
    random_hands,
    scaled,
    weighted_hands,
)
from tests.plain_poker import RULES, five_card_key, plain_key, plain_omaha_key

pokerkit = Peer("pokerkit")

SHORT_DECK = range(16, 52)


def by_pokerkit(hand_type, *groups):
    """A sortable key; a hand that does not qualify is the lowest."""
    try:
        return 1, hand_type.from_game(*("".join(NAMES[card] for card in cards) for cards in groups))
    except ValueError:
        return (0,)


def low_of(name):
    return lambda *cards: getattr(poker.game(name).describe(*cards).low, "strength", 0)


@pytest.mark.parametrize(
    ("name", "ranks", "classes", "hands"),
    [
        (
            "short-deck",
            range(4, 13),
            [120, 504, 252, 252, 6, 120, 72, 72, 6],
            [122400, 193536, 36288, 16128, 6120, 480, 1728, 288, 24],
        ),
        (
            "deuce-seven",
            range(13),
            [1278, 2860, 858, 858, 9, 1278, 156, 156, 9],
            [1303560, 1098240, 123552, 54912, 9180, 5112, 3744, 624, 36],
        ),
    ],
)
def test_published_counts(name, ranks, classes, hands):
    game, by_strength = poker.game(name), Counter()
    for hand, ways in weighted_hands(5, ranks):
        by_strength[game.evaluate(hand)] += ways
    assert counts_by_category(game, by_strength) == [classes, hands]


@pytest.mark.parametrize(
    ("name", "hand_type", "count"),
    [
        ("holdem", pokerkit.StandardHighHand, 7462),
        ("short-deck", pokerkit.ShortDeckHoldemHand, 1404),
        ("razz", pokerkit.RegularLowHand, 6175),
        ("deuce-seven", pokerkit.StandardLowHand, 7462),
    ],
)
@pytest.mark.once
def test_order_against_pokerkit(name, hand_type, count):
    game, deck = poker.game(name), SHORT_DECK if name == "short-deck" else range(52)
    hands = list(five_card_classes(range(deck.start // 4, 13)))
    assert set(map(game.evaluate, hands)) == set(range(1, count + 1))
    if name != "deuce-seven":
        hands += random_hands(500, 6, deck) + random_hands(1000, 7, deck)
    assert_same_order(list(map(game.evaluate, hands)), [by_pokerkit(hand_type, h) for h in hands])


@pytest.mark.once
@pytest.mark.parametrize("name", ["holdem", "short-deck", "razz", "eight-or-better"])
def test_every_entry_equals_the_plain_rules(name):
    rules = RULES[name]
    ranks = range(13 - len(rules.ranks), 13)
    rank = low_of("stud-hi-lo") if name == "eight-or-better" else poker.game(name).evaluate
    hands = [hand for size in (5, 6, 7) for hand, _ in weighted_hands(size, ranks)]
    assert_same_order(list(map(rank, hands)), [plain_key(rules, hand) for hand in hands])


@pytest.mark.once
def test_lows_against_pokerkit():
    hands = list(five_card_classes()) + random_hands(1000, 7)
    ours = list(map(low_of("stud-hi-lo"), hands))
    assert set(ours) == set(range(57))
    assert_same_order(ours, [by_pokerkit(pokerkit.EightOrBetterLowHand, hand) for hand in hands])


@pytest.mark.once
def test_badugi_against_pokerkit():
    classes = [
        [4 * rank + suit for suit, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 4)
    ]
    hands = classes + random_hands(5000, 4) + random_hands(1000, 4, range(16))
    ours = list(map(poker.game("badugi").evaluate, hands))
    assert set(ours) == set(range(1, 1093))
    assert_same_order(ours, [by_pokerkit(pokerkit.BadugiHand, hand) for hand in hands])


@pytest.mark.parametrize("shared", [3, 4, 5])
@pytest.mark.parametrize("held", [4, 5, 6])
def test_omaha_against_pokerkit_and_the_plain_rules(held, shared):
    two_suits = [card for card in range(52) if card % 4 < 2]
    cards = random_hands(100, held + shared) + random_hands(60, held + shared, two_suits)
    deals = [(deal[:held], deal[held:]) for deal in cards]
    highs = [poker.game("omaha").evaluate(*deal) for deal in deals]
    assert highs == [poker.game("omaha-hi-lo").evaluate(*deal) for deal in deals]
    assert_same_order(highs, [by_pokerkit(pokerkit.OmahaHoldemHand, *deal) for deal in deals])
    assert_same_order(highs, [plain_omaha_key(RULES["holdem"], *deal) for deal in deals])
    theirs = [by_pokerkit(pokerkit.OmahaEightOrBetterLowHand, *deal) for deal in deals]
    assert_same_order([low_of("omaha-hi-lo")(*deal) for deal in deals], theirs)


def test_omaha_against_phevaluator():
    evaluate = poker.game("omaha").evaluate
    for cards in random_hands(scaled(50_000), 9):
        assert evaluate(cards[5:], cards[:5]) == 7463 - evaluate_omaha_cards(*cards)


def test_omaha_plays_exactly_two_cards():
    hand = poker.game("omaha").describe("Ks 8c Js 5c", "3s 5h Qs Qd 9h")
    assert [card[0] for card in hand.cards] == list("QQ55K")


@pytest.mark.parametrize(
    ("name", "in_order"),
    [
        ("deuce-seven", ["2c 2d 3h 4s 5c", "Ac 2d 3h 4s 5c", "Kc 5d 4h 3s 2c", "7c 5d 4h 3s 2c"]),
        ("short-deck", ["AcAdAhKsQc", "Ac6d7h8s9c", "6c7d8h9sTc", "AcAdAhKsKc", "6c7c8c9cJc"]),
        ("razz", ["2c 2d 3h 4s 5c", "Ac Ad 3h 4s 5c", "Kc Qd Jh Ts 9c", "Ac 2c 3c 4c 5c"]),
        ("badugi", ["Ac 2c 3c 4c", "Ac 2d 3h 4h", "Kc Qd Jh Ts", "Ac 2d 3h 4s"]),
    ],
)
def test_orders(name, in_order):
    strengths = list(map(poker.game(name).evaluate, in_order))
    assert strengths == sorted(set(strengths))


@pytest.mark.parametrize(("wild", "jokers"), [("2", 0), ("", 2), ("2J", 1), ("3579A", 12)])
def test_wild_cards_against_brute_force(wild, jokers):
    game, rules = poker.game("holdem", wild=wild, jokers=jokers), RULES["holdem"]
    deck = range(52 + jokers)
    wilds = {card for card in deck if card >= 52 or NAMES[card][0] in wild}
    # Two suits make flushes, and the top ranks make sets, so that the two compete.
    narrow = [
        card for card in deck if card in wilds or card % 4 == 0 or (card > 31 and card % 4 < 2)
    ]
    hands = [
        hand
        for size in (5, 6, 7)
        for pool in (deck, narrow)
        for hand in random_hands(500, size, pool)
    ]
    assert_same_order(list(map(game.evaluate, hands)), [plain_key(rules, h, wilds) for h in hands])
    assert list(game.evaluate_many(hands)) == list(map(game.evaluate, hands))
    for hand in hands:
        found = game.describe(hand)
        played = [NAMES.index(name) for name in found.plays_as]
        assert five_card_key(rules, played) == plain_key(rules, hand, wilds)
        assert len(set(played)) == 5 or found.category == "five of a kind"
        assert game.evaluate(found.cards) == found.strength
        for card, stood_for in zip(found.cards, found.plays_as, strict=True):
            assert card == stood_for or card == "Jk" or card[0] in wild


def test_wild_strengths_extend_the_plain_ones():
    game = poker.game("holdem", jokers=1)
    assert all(game.evaluate(hand) == poker.evaluate(hand) for hand in five_card_classes())
    fives = [game.evaluate([*range(4 * rank, 4 * rank + 4), "Jk"]) for rank in range(13)]
    assert fives == list(range(7463, 7476))


def test_known_wild_hands():
    deuces = poker.game("holdem", wild="2")
    hand = deuces.describe("5c 6h 7d 9c 4d 2s Tc")
    assert str(hand).startswith("Straight, ten high (Tc 9c 2s=8")
    assert deuces.describe("Ah Kh 9h 4h 2c").plays_as == ("Ah", "Kh", "Qh", "9h", "4h")


def test_jokers_are_counted_over_the_whole_deal():
    game = poker.game("holdem", jokers=2)
    assert game.card_ids(["Jk", 52, "As"]) == [53, 52, 51]
    assert game.evaluate(["jk", "As"], [52, "Ah", "Ad"]) == game.evaluate("JK JK As Ah Ad") == 7475
    assert game.showdown(["Jk As", "Jk Kd"], "2c 7d 9h").winners == (0,)
    for refused in (
        lambda: game.evaluate("Jk Jk Jk As Ah"),
        lambda: game.evaluate([52, 52, 0, 1, 2]),
        lambda: game.evaluate([54, 3, 0, 1, 2]),
        lambda: game.showdown(["Jk As", "Jk Kd"], "Jk 7d 9h"),
        lambda: game.tally(["Jk As Jk Kd Jk 7d 9h 2c 3c"]),
    ):
        with pytest.raises(InputError):
            refused()


@pytest.mark.parametrize(
    ("hands", "board", "shares"),
    [
        (["Ah 2h Kc Kd", "As 2s Qc Jd"], "3c 4d 8s Kh 9c", ["3/4", "1/4"]),
        (["Ks Kc Qd Jd", "As 2s Qc Jc"], "3c 4d 8s Kh 9c", ["1/2", "1/2"]),
        (["Ks Kc Qd Jd", "As 2s Qc Jc"], "3c 4d 9s Kh 9c", ["1", "0"]),
        (["Ah 2h Kc Kd", "As 2s Qc Jd", "Ad 2d Qh Jh"], "3c 4d 8s Kh 9c", ["2/3", "1/6", "1/6"]),
    ],
)
def test_hi_lo_pots(hands, board, shares):
    result = poker.game("omaha-hi-lo").showdown(hands, board)
    assert result.shares == tuple(map(Fraction, shares))
    assert result.winners == tuple(player for player, share in enumerate(shares) if share != "0")


def test_each_half_picks_its_own_cards():
    hand = poker.game("stud-hi-lo").describe("Ac 2d 3h 4s 8c 8d 8h")
    assert (hand.category, hand.low.cards) == ("three of a kind", ("8c", "4s", "3h", "2d", "Ac"))
    assert poker.game("stud-hi-lo").describe("Ac 2d 3h 4s 9c").low is None


@pytest.mark.parametrize(
    ("refused", "message"),
    [
        (lambda: poker.game("short-deck").evaluate("5c 6c 7c 8c 9c"), "5c .* 6789TJQKA"),
        (lambda: poker.game("short-deck").evaluate([0, 20, 24, 28, 32]), "2c .* 6789TJQKA"),
        (lambda: poker.game("omaha").evaluate("As Ks", "2c 3c 4c"), "4 to 6 .* 3 to 5"),
        (lambda: poker.game("omaha").evaluate(range(9)), "4 to 6 .* 3 to 5"),
        (lambda: poker.game("deuce-seven").evaluate(range(6)), "takes 5 cards, found 6"),
        (lambda: poker.game("badugi").evaluate(range(5)), "takes 4 cards, found 5"),
        (lambda: poker.game("whist"), "holdem, omaha, .*any-size"),
        (lambda: poker.game("wild"), "unknown"),
        (lambda: poker.game("421"), "unknown"),
        (lambda: poker.game("../data/razz"), "unknown"),
        (lambda: poker.game("razz", wild="2"), "only in holdem"),
        (lambda: poker.game("holdem", wild="2s"), "23456789TJQKA"),
        (lambda: poker.game("holdem", jokers=13), "0 to 12"),
    ],
)
def test_errors_say_what_is_allowed(refused, message):
    with pytest.raises(InputError, match=message):
        refused()


def test_wild_ranks_in_any_spelling_are_one_game():
    games = [poker.game("holdem", wild=wild) for wild in ("2T", "t,2", ["10", "2"], {"2", "T"})]
    assert all(one is other for one, other in combinations(games, 2))
    with pytest.raises(TypeError):
        poker.game("holdem", wild=[2])
