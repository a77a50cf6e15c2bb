"""`handrank rank`"""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from lookup import InputError, camel, poker
from lookup._cli.console import Console, Input, add_columns
from lookup._cli.options import add_cards, add_poker_game, dice_game, poker_game
from lookup._cli.splitting import check_no_loose_cards, check_whole, is_one_card
from lookup._errors import within
from lookup._render.data import csv_cell, to_json
from lookup._render.hands import hand_text, points_text
from lookup._render.terminal import style_of
from lookup._support.windows import expanded
from lookup._support.words import split_words
from lookup.poker._reports import family_of, read_hands

SUMMARY = "give the strength and description of each hand"
DESCRIPTION = (
    "Rank and describe hands, given as arguments or one a row of a file, in their order. "
    "--game may also name a dice game, or camel, where --wild J gives part 2. "
    "With no hand or file, read standard input."
)
EXAMPLE = 'handrank rank "Ah Kh" "Qs Qd" --board "Qh 7h 2c 9h 3s"'
CSV_HEADER = "hand,strength,category,description\n"

Described = tuple[str, Any]  # a hand as it is written, and its description


class Ranking(NamedTuple):
    """What differs between the families of games."""

    argument: Callable[[str], Iterable[Described]]
    file: Callable[[Input], Iterable[Described]]
    text: Callable[[Any], str]
    title: Callable[[Any], str]  # the same in plain text, without the cards


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hands", nargs="*", metavar="HAND", help="the cards of one hand")
    parser.add_argument(
        "--file", action="append", default=[], help="read a hand a row from a file, or -"
    )
    add_columns(parser)
    add_cards(parser, "--board", "cards that all the hands share")
    parser.add_argument("--csv", action="store_true", help="print a row of cells for each hand")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    if options.csv and options.json:
        options.parser.error("--csv cannot go with --json")
    family = {"poker": _poker, "dice": _dice, "camel": _camel}[family_of(options.game)]
    ranking, cell = family(options), lru_cache(1024)(csv_cell)
    header = CSV_HEADER * options.csv
    with Console(delay=float("inf")) if sys.stdout.isatty() else Console() as console:
        for written, found in _described(ranking, options, console):
            if options.json:
                line = to_json(found)
            elif options.csv:
                title = cell(ranking.title(found))
                line = f"{written},{found.strength},{cell(found.category)},{title}"
            else:
                line = f"{written}  {found.strength}  {ranking.text(found)}"
            sys.stdout.write(f"{header}{line}\n")
            header = ""


def _described(
    ranking: Ranking, options: argparse.Namespace, console: Console
) -> Iterator[Described]:
    given: list[Described] = []
    for number, text in enumerate(options.hands, 1):
        try:
            given += ranking.argument(text) if text != "-" else ()
        except InputError as error:
            raise within(error, f"hand {number}") from None
    yield from given
    wants_input = "-" in options.hands or not (options.hands or options.file)
    for path in expanded(options.file) + ["-"] * wants_input:
        with console.reading(path) as source:
            source.before_reading = sys.stdout.flush
            yield from ranking.file(source)


def _poker(options: argparse.Namespace) -> Ranking:
    game: poker.Game = poker_game(options)
    board, style = " ".join(options.board), style_of(sys.stdout)
    check_whole(options.arguments, options.hands)
    if options.board:  # without one, a loose card is no hand
        check_no_loose_cards(options.hands)
    try:
        game.card_ids(board)
    except InputError as error:
        raise within(error, "board") from None

    def argument(text: str) -> list[Described]:
        try:
            return [(" ".join(split_words(text)), game.describe(text, board))]
        except InputError as error:
            advice = '; put a hand in double quotes, as in "Ah Kh"' * is_one_card(text)
            advice += "; for a file, use --file" * os.path.isfile(text)
            raise InputError(f"{error}{advice}", token=error.token) from None

    return Ranking(
        argument,
        lambda file: read_hands(game, file, board, options.columns),
        lambda hand: hand_text(hand, style),
        lambda hand: (
            f"{hand.title}; {hand.low.title}" if hand.low else hand.title + points_text(hand)
        ),
    )


def _dice(options: argparse.Namespace) -> Ranking:
    game = dice_game(options)
    assert game
    describe = lru_cache(8192)(game.describe)

    def described(rolls: Iterable[str]) -> Iterator[Described]:
        return ((roll, describe(roll)) for roll in rolls)

    def text(roll: object) -> str:
        return str(roll).partition(": ")[2]

    return Ranking(
        lambda rolls: described(game._rolls_in(rolls)),
        lambda file: described(game.read_rolls(file, columns=options.columns)),
        text,
        text,
    )


def _camel(options: argparse.Namespace) -> Ranking:
    jokers = bool(options.wild)
    if options.board or options.jokers or options.wild not in (None, ["J"], ["j"]):
        options.parser.error("camel has no --board or --jokers, and only J can be --wild")

    def described(hands: Iterable[str]) -> Iterator[Described]:
        for hand in hands:
            found = camel.describe(hand, jokers=jokers)
            yield "".join(split_words(hand)), found

    return Ranking(
        lambda text: described([text]),
        lambda file: described(camel._hands_in(file, options.columns)),
        str,
        str,
    )
