"""Blackjack's side bet 21+3: a player's two cards and the dealer's first, from six decks."""

from tablegen import Cards, Rules

PAYS = {
    "suited trips": 100,
    "straight flush": 40,
    "three of a kind": 30,
    "straight": 10,
    "flush": 5,
    "nothing": -1,
}


def judge(hand):
    ranks = "".join(card.rank for card in hand)
    is_flush = len({card.suit for card in hand}) == 1
    if len(set(ranks)) == 1:
        category = "suited trips" if is_flush else "three of a kind"
    elif ranks in "AKQJT98765432" or ranks == "A32":
        category = "straight flush" if is_flush else "straight"
    else:
        category = "flush" if is_flush else "nothing"
    return {"category": category, "points": PAYS[category]}


RULES = Rules("21-plus-3", judge, Cards(copies=6, suits_matter="when equal"), hand=3)
