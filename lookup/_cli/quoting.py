"""Refusing cards that the shell may have split, because the user left out their quotes.

`--board Qh 7h 2c` reaches the program as a board of one card and two more players. That may be a
legal question, so answering it would be silently wrong.
"""

from __future__ import annotations

from itertools import pairwise

from lookup._cards import FLOP
from lookup._inputs import CLOSING, OPENING, split_words
from lookup._wording import ambiguous, bad_token, printable
from lookup.poker._reports import card_words, cards_among, is_one_card

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Sequence

    from lookup import poker

CARD_FLAGS = ("--board", "--dead")
ONE_CARD_AND_NO_BOARD = (1, 0)  # As an item of a game's DEALS.

# These are the ways to write one card as a whole player.
IN_BRACKETS = '"[{}]"'
WITH_AN_UNKNOWN_CARD = '"{} ??"'


def check_contest(
    options: Namespace, game: poker.Game, players: Sequence[str], may_be_unknown: bool = False
) -> None:
    """Check the players of a showdown, or of an equity, where cards `may_be_unknown`."""
    check_not_split(options.command_line, players)

    if len(players) <= 2:
        return  # Two single cards are two players, since one hand alone would be no contest.
    if not options.board and ONE_CARD_AND_NO_BOARD in game.DEALS:
        return

    _, usual_board_size = game.DEALS[0]
    if may_be_unknown and usual_board_size > 0:
        check_no_loose_cards(players, WITH_AN_UNKNOWN_CARD)
    else:
        check_no_loose_cards(players)


def check_not_split(command_line: Sequence[str], players: Sequence[str]) -> None:
    """Refuse a player that may be the rest of a flag's cards, or a piece of another player."""
    _check_card_flags(command_line, players)
    _check_players_are_whole(players)


def check_no_loose_cards(players: Sequence[str], form_of_player: str = IN_BRACKETS) -> None:
    """Refuse two single cards in a row. The advice writes each as a player in the given form."""
    for one, other in pairwise(players):
        if _is_loose_card(one) and _is_loose_card(other):
            first = _tidied(one)
            second = _tidied(other)
            problem = f"{first} and {second} may be the cards of one hand, or two players"
            together = f'"{first} {second}"'
            apart = f"{form_of_player.format(first)} {form_of_player.format(second)}"
            raise ambiguous(problem, together, apart, first)


def _check_card_flags(command_line: Sequence[str], players: Sequence[str]) -> None:
    """Refuse a flag that has one word of cards, if the word after that may belong to it too."""
    words = _with_values_apart(command_line)
    for index in range(len(words) - 2):
        name, cards, next_word = words[index : index + 3]
        if name not in CARD_FLAGS or next_word.startswith("-") or len(card_words(cards)) != 1:
            continue

        # After enough players, any cards that follow less than a flop are likely to be its rest.
        players_before = [word for word in words[:index] if word in players]
        is_short_board = name == "--board" and len(cards_among(cards)) < FLOP
        expects_more = is_short_board and len(players_before) >= 2

        if is_one_card(next_word) or (expects_more and cards_among(next_word)):
            together = _tidied(f"{cards} {next_word}")
            problem = f"may belong to {name}, or be a player"
            advice = f'put the cards in double quotes, as in {name} "{together}"'
            raise bad_token(next_word, f"{problem}: {advice}, or put the players first")


def _with_values_apart(command_line: Sequence[str]) -> list[str]:
    """The same words, with `--board=Qh` as two."""
    words = []
    for word in command_line:
        if word.startswith(CARD_FLAGS):
            words += word.split("=", maxsplit=1)
        else:
            words.append(word)
    return words


def _check_players_are_whole(players: Sequence[str]) -> None:
    # Commas after all the players but the last only separate them. After some, they are in a range.
    before_last = players[:-1]
    with_comma = [player for player in before_last if player.rstrip().endswith(",")]
    commas_separate_players = len(with_comma) == len(before_last)

    for player in players:
        has_stray_comma = player in with_comma and not commas_separate_players
        if has_stray_comma or _has_unmatched_mark(player):
            problem = "looks like a piece of an argument that the shell split"
            raise bad_token(player, f'{problem}: put each player in double quotes, as in "Ah Kh"')


def _has_unmatched_mark(player: str) -> bool:
    """Whether a bracket or a single quote lacks its partner. In cmd.exe those quote nothing."""
    if player.startswith("@"):
        return False  # The name of a file may hold anything.
    opened = sum(player.count(mark) for mark in OPENING)
    closed = sum(player.count(mark) for mark in CLOSING)
    return opened != closed or player.count("'") % 2 == 1


def _is_loose_card(player: str) -> bool:
    """Whether a player is one card, without the brackets that would show that this is meant."""
    return is_one_card(player) and player.strip()[0] not in OPENING


def _tidied(cards: str) -> str:
    return printable(" ".join(split_words(cards)))
