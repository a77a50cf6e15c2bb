"""One draw for the most points, against published returns and plain enumeration."""

import json
import pickle
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import tablegen
from lookup import InputError, poker
from tests.doc_examples import OWN_GAMES, named_files
from tests.helpers import random_hands
from tests.judges import WILD_GAMES, best_verdict, deck_of, with_wilds

JACKS, DEUCES = poker.game("jacks-or-better"), poker.game("deuces-wild")
whole_deck = pytest.mark.once


@cache
def joker_poker():
    names = {}
    exec(named_files(OWN_GAMES, "Points and wild cards")["joker.py"], names)
    return poker.game(tablegen.encode(names["RULES"]))


@whole_deck
def test_published_returns():
    assert JACKS.payback() == Fraction(1653526326983, 1661102543100)
    assert JACKS.payback({"full house": 8, "Flush": 5}) == Fraction(1616226757427, 1661102543100)
    assert DEUCES.payback() == Fraction(32187682693, 31944279675)
    assert joker_poker().payback() == Fraction(412127554537, 409481092020)


@whole_deck
@pytest.mark.parametrize(
    ("game", "dealt", "keep", "points"),
    [
        (JACKS, "Ah Kh Qh Jh 2h", "Ah Kh Qh Jh", "866/47"),
        (JACKS, "5c 5d Kh 9h 2s", "5c 5d", "4452/5405"),
        (JACKS, "2c 4d 6h 8s Tc", "", "183464/511313"),
        (JACKS, "9c 9d 3c 9h 9s", "9c 9d 3c 9h 9s", "25"),  # between equals, keep more
        (DEUCES, "2c 2d 2h 9s 9d", "2c 2d 2h", "16277/1081"),
        (None, "Jk Ah Kh 4d 8c", "Jk Ah Kh", "2203/1128"),
    ],
)
def test_published_keeps(game, dealt, keep, points):
    found = (game or joker_poker()).best_keep(dealt)
    assert (found.keep, found.points) == (tuple(keep.split()), Fraction(points))
    assert (len(found.choices), found.choices[0].keep) == (32, found.keep)
    assert pickle.loads(pickle.dumps(found)) == found


def means(rules, deal, pays):
    @cache
    def worth(hand):
        name, _, points = best_verdict(rules, hand)
        return pays.get(name, points)

    rest = [card for card in deck_of(rules) if card not in deal]
    for size in range(max(0, 5 - len(rest)), 6):
        for kept in combinations(deal, size):
            totals = [worth(frozenset(kept + more)) for more in combinations(rest, 5 - size)]
            yield kept, Fraction(sum(totals), len(totals))


@pytest.mark.parametrize("pays", [{}, {"flush": 65535, "pair": 0}])
def test_every_choice_in_a_small_deck(pays):
    rules = WILD_GAMES[0]
    game = poker.game(tablegen.encode(rules))
    for deal in random_hands(3, 5, deck_of(rules)):
        found = game.best_keep(deal, pays).choices
        expected = [(tuple(game.card_names(kept)), mean) for kept, mean in means(rules, deal, pays)]
        assert sorted((each.keep, each.points) for each in found) == sorted(expected)
        merits = [(each.points, len(each.keep)) for each in found]
        assert merits == sorted(merits, reverse=True)


@pytest.mark.parametrize(("ranks", "wild", "jokers"), [("KA", "", 1), ("2A", "2", 2)])
def test_the_payback_of_a_tiny_deck(ranks, wild, jokers):
    rules = tablegen.CardRules("tiny", with_wilds, ranks=ranks, wild=wild, jokers=jokers)
    best = [
        max(mean for _, mean in means(rules, deal, {})) for deal in combinations(deck_of(rules), 5)
    ]
    assert poker.game(tablegen.encode(rules)).payback() == sum(best) / len(best)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (
            lambda: JACKS.payback({"five of a kind": 1}),
            "unknown category 'five of a kind'.*'royal flush'",
        ),
        (lambda: JACKS.payback({"flush": -1}), "'flush': expected 0 to 65535"),
        (lambda: JACKS.payback({"flush": 1, "FLUSH": 2}), "twice"),
        (lambda: JACKS.best_keep("Ah Kh Qh Jh"), "expected 5 cards"),
        (lambda: JACKS.best_keep("Ah Kh Qh Jh Ah"), "Ah is repeated"),
        (lambda: poker.game("five-card").payback(), "has points"),
    ],
)
def test_refusals(call, named):
    with pytest.raises(InputError, match=named):
        call()


@whole_deck
def test_the_command(handrank):
    asked = "keep", "Ah Kh Qh Jh 2h", "--game", "jacks-or-better"
    assert json.loads(handrank(*asked, "--json").out)["points"] == 866 / 47
    cheap = handrank(*asked, "--pays", "royal-flush=50, flush=7").out.splitlines()
    assert (len(cheap), cheap[1].split()) == (6, ["Ah", "Kh", "Qh", "Jh", "2h", "7.0000", "0.0000"])
    for pays in ("royal flush=4,000", "flush", "flush=5,flush=6", "flush=1.5", "=5"):
        assert handrank(*asked, "--pays", pays).status == 1
