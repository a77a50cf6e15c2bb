import pickle
import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from lookup import InputError, camel
from tests.helpers import FIVE_BIDS

CARDS = "23456789TJQKA"


@cache
def shape(cards, jokers):
    """Tries every card for every joker, each on its own."""
    rest = [card for card in cards if not (jokers and card == "J")]
    hands = (rest + list(more) for more in combinations_with_replacement(CARDS, 5 - len(rest)))
    return max(sorted(Counter(hand).values(), reverse=True) for hand in hands)


def plain_key(hand, jokers):
    order = "J23456789TQKA" if jokers else CARDS
    return shape(tuple(sorted(hand)), jokers), [order.index(card) for card in hand]


def test_known_winnings():
    assert camel.winnings(FIVE_BIDS) == 6440
    assert camel.winnings(FIVE_BIDS, jokers=True) == 5905


@pytest.mark.once
@pytest.mark.parametrize("jokers", [False, True])
def test_all_hands_rank_by_the_rules(jokers):
    hands = sorted(map("".join, product(CARDS, repeat=5)), key=lambda hand: plain_key(hand, jokers))
    strengths = [camel.evaluate(hand, jokers=jokers) for hand in hands]
    assert len(hands) == 371_293
    assert strengths == sorted(set(strengths))
    # The sum of squares is reached only if every hand stands where its bid says.
    lines = [f"{hand} {place}" for place, hand in enumerate(hands, 1)]
    random.Random(1).shuffle(lines)
    assert camel.winnings(lines, jokers=jokers) == sum(n * n for n in range(1, len(hands) + 1))


@pytest.mark.parametrize("jokers", [False, True])
def test_totals_are_exact_and_equal_hands_keep_their_order(jokers):
    rng = random.Random(7)
    bids = [("".join(rng.choices("2JA", k=5)), rng.randrange(10**18)) for _ in range(20_000)]
    ranked = sorted(bids, key=lambda line: plain_key(line[0], jokers))
    expected = sum(place * bid for place, (_, bid) in enumerate(ranked, 1))
    # A comment sends a line to the parser, so the two paths must keep the order between them.
    lines = [f"{hand} {bid}" + " # note" * (bid % 9 == 0) for hand, bid in bids]
    assert camel.winnings(lines, jokers=jokers) == expected > 2**64


def test_five_jokers_are_the_weakest_five_of_a_kind():
    in_order = [camel.evaluate(hand, jokers=True) for hand in ("AAAAK", "JJJJJ", "JJJJ2", "22222")]
    assert in_order == sorted(in_order)


@pytest.mark.parametrize(
    ("hand", "plain", "wild"),
    [
        ("23456", "high card", "high card"),
        ("32T3K", "pair", "pair"),
        ("KTJJT", "two pair", "four of a kind"),
        ("t55j5", "three of a kind", "four of a kind"),
        ("2 2 3 3 J", "two pair", "full house"),
        (list("JJJJJ"), "five of a kind", "five of a kind"),
    ],
)
def test_describe(hand, plain, wild):
    found = camel.describe(hand)
    assert (found.category, camel.describe(hand, jokers=True).category) == (plain, wild)
    assert found.strength == camel.evaluate(hand)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("form", ["  {} {}", "{}\t{}", "{},{}", "{} ; {};;", '"{}","{}"'])
def test_forms_of_a_line(form):
    assert camel.winnings([form.format(*line.lower().split()) for line in FIVE_BIDS]) == 6440


@pytest.mark.parametrize("row", [0, 3])
@pytest.mark.parametrize(
    ("line", "token"),
    [
        ("32T3X 765", "32T3X"),
        ("32T3 765", "32T3"),
        ("32T3KK 765", "32T3KK"),
        ("32T3K765", "32T3K765"),
        ("3XX3K 765", "3XX3K"),
        ("32T3K", "32T3K"),
        ("32T3K -5", "-5"),
        ("32T3K 7.5", "7.5"),
        ("32T3K 1,000", "000"),
        ("32T3K 76#5", "76#5"),
        ("32T3K \u0667", "\u0667"),
        ("32T3K " + "1" * 19, "1" * 19),
    ],
)
def test_a_bad_line_is_an_error_even_at_the_top(line, token, row):
    with pytest.raises(InputError) as caught:
        camel.winnings([*FIVE_BIDS[:row], line, *FIVE_BIDS[row:]])
    assert (caught.value.line, caught.value.token) == (row + 1, token)


@pytest.mark.parametrize(
    "title", ["Hands and bids", "Advent of Code 2023", "Day 7", "AOC 2023", "2023-12-07", "====="]
)
def test_titles_are_skipped_with_a_note(title, caplog):
    assert camel.winnings([title, *FIVE_BIDS]) == 6440
    assert title in caplog.text


@pytest.mark.parametrize("hand", ["", "2345", "234567", "2345X", "23 456", "2345\u00e9"])
def test_bad_hands(hand):
    with pytest.raises(InputError):
        camel.evaluate(hand)


def test_wrong_types():
    for hand in (23456, None, b"23456", [2, 3, 4, 5, 6]):
        with pytest.raises(TypeError):
            camel.evaluate(hand)
    with pytest.raises(TypeError):
        camel.evaluate("23456", jokers="no")


def test_standings():
    rows = camel.standings(FIVE_BIDS, jokers=True)
    assert [row.hand for row in rows] == ["32T3K", "KK677", "T55J5", "QQQJA", "KTJJT"]
    assert sum(row.winnings for row in rows) == 5905
    last = rows[-1]
    assert (last.position, last.plays_as, last.bid) == (5, "KTTTT", 220)
    assert str(last) == "5. KTJJT: four of a kind, bids 220, wins 1100"
