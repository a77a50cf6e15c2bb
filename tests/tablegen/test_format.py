"""A reader that follows docs/format.md, and uses none of the product, gets its answers."""

import struct
import zlib
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import prod

import pytest

from lookup import camel, dice, poker
from lookup.dice.results import Keep
from tests.helpers import RANKS, ROOT, random_hands

pytestmark = pytest.mark.once

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


ITEM_CODES = {1: "B", 2: "H", 4: "I"}


@cache
class File:
    def __init__(self, name):
        data = (ROOT / "data" / f"{name}.tbl").read_bytes()
        assert data[-4:] == struct.pack("<I", zlib.crc32(data[:-4]))

        (count,) = struct.unpack_from("<I", data, 12)
        start = 32 + 24 * count
        self.sections = {}
        for label, width, size in struct.iter_unpack("<16sII", data[32:start]):
            items = struct.unpack_from(f"<{size}{ITEM_CODES[width]}", data, start)
            self.sections[label.rstrip(b"\0").decode()] = items
            start += (width * size + 7) // 8 * 8

        lines = bytes(self.sections["facts"]).decode().splitlines()
        self.facts = dict(line.split("=") for line in lines)

    def slot(self, key):
        mixed = key * int(self.facts["mix"]) % 2**32
        pilots = self.sections["pilots"]
        pilot = pilots[mixed * len(pilots) >> 32]
        return (mixed * pilot % 2**32) * int(self.facts["slots"]) >> 32


def masks(cards):
    return [sum(1 << card // 4 for card in cards if card % 4 == suit) for suit in range(4)]


def strength(name, hand, board, half="high"):
    facts = File(name).facts
    choice = facts["choice"]
    table = File(facts.get(half, name))
    wild = {card for card in hand + board if RANKS[card // 4] in table.facts.get("wild", "")}

    def plain(cards):
        primes = (int(table.facts["wild_prime"]) if c in wild else PRIMES[c // 4] for c in cards)
        return table.sections["strengths"][table.slot(prod(primes))]

    def flush(cards):
        row = 8192 * len(wild.intersection(cards))
        return max(table.sections["flushes"][row + mask] for mask in masks(set(cards) - wild))

    if choice == "different-suits":
        choices = (chosen for size in range(1, 5) for chosen in combinations(hand + board, size))
        return max(plain(cards) for cards in choices if len({c % 4 for c in cards}) == len(cards))
    if choice == "two-and-three":
        choices = (a + b for a, b in product(combinations(hand, 2), combinations(board, 3)))
        return max(max(plain(cards), flush(cards)) for cards in choices)
    if table.facts["one_probe"] == "1":
        return max(plain(hand + board), flush(hand + board))
    return max(flush(cards) or plain(cards) for cards in combinations(hand + board, 5))


@pytest.mark.parametrize("name", poker.GAMES)
def test_cards(name):
    game = poker.game(name)
    deck = range(16, 52) if name == "short-deck" else range(52)
    two_suits = deck[::2]
    hand_size, board_size = game.DEALS[0]
    for dealt_from in (deck, two_suits):
        for cards in random_hands(300, hand_size + board_size, dealt_from):
            hand = cards[:hand_size]
            board = cards[hand_size:]
            described = game.describe(hand, board)
            assert strength(name, hand, board) == described.strength
            if game.HI_LO:
                low = described.low.strength if described.low else 0
                assert strength(name, hand, board, "low") == low


@pytest.mark.parametrize(("name", "roll"), [("421", (6, 1, 1)), ("poker-dice", (6, 6, 4, 2, 2))])
def test_dice(name, roll):
    table = File(name)
    sections = table.sections
    key = prod(sections["primes"][face - 1] for face in roll)
    stored = sections["strengths"][table.slot(key)]
    names = bytes(sections["names"]).decode().split("\0")

    described = dice.game(name).describe(roll)
    assert described.strength == stored
    assert described.category == names[sections["categories"][stored - 1]]
    assert described.points == (sections["points"][stored - 1] if "points" in sections else None)


def test_the_keeps_that_release_1_1_stored():
    table = File("../tests/fixtures/596b8a1/421")
    rolls = dice.sort(combinations_with_replacement(range(1, 7), 3))[::-1]
    for at, (target, rerolls, roll) in enumerate(product(rolls, (1, 2), rolls)):
        keep = tuple(map(int, str(table.sections["keeps"][at] or "")))
        chance = Fraction(table.sections["chances"][at], 216**rerolls)
        assert dice.best_keep(roll, target, rerolls) == Keep(keep=keep, chance=chance)


def test_camel():
    table, ranks = File("camel"), list(map(RANKS.index, "KTJJT"))
    found = table.sections["joker_types"][table.slot(prod(PRIMES[rank] for rank in ranks))]
    for rank in ranks:
        found = 13 * found + table.sections["joker_digits"][rank]
    assert found == camel.evaluate("KTJJT", jokers=True)


def test_preflop():
    def key(hands):
        total = 0
        for first, second in zip(*map(masks, hands), strict=True):
            x = first << 16 | second
            for factor in (0x9E3779B1, 0xC2B2AE35):
                x = (x ^ x >> 15) * factor % 2**32
            total += x ^ x >> 13
        return total % 2**32

    table, aces, kings = File("preflop"), (48, 51), (45, 46)
    hands = min((aces, kings), (kings, aces), key=key)
    counts = [table.sections[name][table.slot(key(hands))] for name in ("wins", "ties")]
    assert counts == [1_388_072 if hands[0] == aces else 317_694, 6538]
