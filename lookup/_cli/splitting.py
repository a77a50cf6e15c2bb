"""Catches an argument that the shell took apart, since its pieces would pass for players."""

from collections.abc import Sequence
from itertools import pairwise

from lookup import InputError
from lookup._cards import FLOP
from lookup._errors import quote
from lookup._support.words import CLOSING, OPENING, split_words
from lookup.poker._notation import card_words, spelt_in

CARD_FLAGS = ("--board", "--dead")


def check_whole(arguments: Sequence[str], players: Sequence[str]) -> None:
    """`arguments` are all those of the command, as the shell gave them."""
    words = [part for word in arguments for part in _flag_apart(word)]
    for at, (flag, value) in enumerate(pairwise(words)):
        after = words[at + 2] if words[at + 2 :] else "-"
        if flag not in CARD_FLAGS or after.startswith("-") or len(card_words(value)) != 1:
            continue
        has_enough_players = sum(word in players for word in words[:at]) >= 2
        short = flag == "--board" and _cards_in(value) < FLOP and has_enough_players
        if is_one_card(after) or (short and _cards_in(after)):
            together = " ".join(split_words(f"{value} {after}"))
            raise InputError(
                f"{quote(after)} may belong to {flag}, or be a player: put the cards in double "
                f'quotes, as in {flag} "{_shown(together)}", or put the players first',
                token=after,
            )
    for player in players:
        opened, closed = (sum(map(player.count, marks)) for marks in (OPENING, CLOSING))
        if not player.startswith("@") and (player.count("'") % 2 or opened != closed):
            raise _split(player)
    trailing = [player.rstrip().endswith(",") for player in players[:-1]]
    if any(trailing) and not all(trailing):
        raise _split(players[trailing.index(True)])


def check_no_loose_cards(players: Sequence[str]) -> None:
    for pair in pairwise(players):
        if all(is_one_card(card) and card.strip()[0] not in OPENING for card in pair):
            first, second = (_shown(" ".join(split_words(card))) for card in pair)
            raise InputError(
                f"{first} and {second} may be the cards of one hand, or two players: write "
                f'"{first} {second}" for the first, or "[{first}]" "[{second}]" for the second',
                token=first,
            )


def is_one_card(text: str) -> bool:
    return len(card_words(text)) == _cards_in(text) == 1


def _cards_in(text: str) -> int:
    return sum(len(spelt_in(word) or ()) for word in card_words(text))


def _flag_apart(word: str) -> list[str]:
    return word.split("=", 1) if word.startswith(CARD_FLAGS) else [word]


def _split(player: str) -> InputError:
    return InputError(
        f"{quote(player)} looks like a piece of an argument that the shell split: "
        'put each player in double quotes, as in "Ah Kh"',
        token=player,
    )


def _shown(text: str) -> str:
    return quote(text)[1:-1]
