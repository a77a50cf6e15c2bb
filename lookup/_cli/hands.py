"""`handrank rank`, `poker` and `showdown`."""

from __future__ import annotations

import os
import sys
from functools import cache, lru_cache, partial
from itertools import chain

from lookup._cli import shared
from lookup._console import command, flag, one_at_most, value, values
from lookup._errors import InputError, call_with_context
from lookup._inputs import split_words
from lookup._pots import leader
from lookup._render import csv_cell, hand_text, points_text, showdown_lines, style_of, to_json
from lookup._system import expanded
from lookup._wording import file_and_line, word_list
from lookup.poker import _reports
from lookup.poker.results import Hand, Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Iterable
    from typing import Any

    from lookup import poker
    from lookup._cli.shared import Console, Input

    Described = Iterable[tuple[str, Any]]  # each hand as it is written, and its description
    # How to read an argument, and a file; a description as text; and the same without its cards.
    Family = tuple[Callable[[str], Described], Callable[[Input], Described], Any, Any]


@command(
    "give the strength and description of each hand",
    "Rank and describe hands, given as arguments or one a row of a file, in their order. "
    "--game may also name a dice game, or camel, where --wild J gives part 2. With no hand or "
    "file, read standard input.",
    '"Ah Kh" "Qs Qd" --board "Qh 7h 2c 9h 3s"',
    value("hands", "HAND", "the cards of one hand", nargs="*"),
    values("--file", "FILE", "read a hand a row from a file, or -"),
    shared.COLUMNS,
    shared.BOARD,
    flag("--csv", "print a row of cells for each hand"),
    *shared.POKER_FLAGS,
)
def run_rank(options: Namespace, console: Console) -> None:
    one_at_most(options, "csv", "json")
    family = {"poker": _poker, "dice": _dice, "camel": _camel}[_reports.family_of(options.game)]
    read_argument, read_file, text, title = family(options)
    given, cell = shared.each_argument(read_argument, options.hands, "hand"), lru_cache(csv_cell)
    inputs = console.inputs(shared.files_or_input(options.file, options.hands), streams=True)
    header = "hand,strength,category,description\n" * options.csv
    for written, found in chain(given, chain.from_iterable(map(read_file, inputs))):
        if options.csv:
            line = f"{written},{found.strength},{cell(found.category)},{cell(title(found))}"
        else:
            line = to_json(found) if options.json else f"{written}  {found.strength}  {text(found)}"
        sys.stdout.write(f"{header}{line}\n")
        header = ""


def _poker(options: Namespace) -> Family:
    (game, board, _), style = shared.poker_table(options), style_of(sys.stdout)
    shared.check_whole(options.arguments, options.hands)
    if options.board:  # without one, a loose card is no hand
        shared.check_no_loose_cards(options.hands)
    call_with_context("board", game.card_ids, board)

    def argument(text: str) -> Described:
        try:
            return [(" ".join(split_words(text)), game.describe(text, board))]
        except InputError as error:
            advice = '; put a hand in double quotes, as in "Ah Kh"' * _reports.is_one_card(text)
            advice += "; for a file, use --file" * os.path.isfile(text)
            raise InputError(f"{error}{advice}", token=error.token) from None

    def title(hand: Hand) -> str:
        return f"{hand.title}; {hand.low.title}" if hand.low else hand.title + points_text(hand)

    file = partial(_reports.read_hands, game, board, options.columns)
    return argument, file, partial(hand_text, style=style), title


def _dice(options: Namespace) -> Family:
    game = shared.dice_game(options)
    assert game
    describe = lru_cache(8192)(game.describe)

    def described(source: Any, columns: str | None = options.columns) -> Described:
        return ((roll, describe(roll)) for roll in game.read_rolls(source, columns=columns))

    def text(roll: object) -> str:
        return str(roll).partition(": ")[2]

    # Sorting refuses an argument that a file could hold as a title.
    return lambda own: game.sort(own) and list(described([own], None)), described, text, text


def _camel(options: Namespace) -> Family:
    from lookup import camel
    from lookup.camel._files import hands_in

    if options.board or options.jokers or options.wild not in ([], ["J"], ["j"]):
        options.parser.error("camel has no --board or --jokers, and only J can be --wild")

    def one(hand: str) -> tuple[str, Any]:
        return "".join(split_words(hand)), camel.describe(hand, jokers=bool(options.wild))

    return lambda own: [one(own)], lambda file: map(one, hands_in(file, options.columns)), str, str


@command(
    "count wins and draws in files of two-player deals",
    "Count each player's wins, and the draws. A line is one deal: ten cards, five for each "
    "player, or nine cards, two for each player and then a board of five.",
    "deals.txt --explain",
    value("files", "FILE", "none, or -, is standard input", nargs="*"),
    flag("--explain", "show how each deal was decided"),
    value("--cards", "N", "ignore line breaks, and take N cards to a deal", type=int),
    shared.COLUMNS,
    value("--players", "COLUMN,COLUMN", "the players' columns, by name"),
    value("--board", "COLUMN", "the board's column or columns, by name"),
    flag("--csv", "print one row for each deal"),
    *shared.POKER_FLAGS,
)
def run_poker(options: Namespace, console: Console) -> None:
    game, layout = shared.poker_table(options)[0], {"cards_per_deal": options.cards}
    layout |= {"players": options.players, "board": options.board, "columns": options.columns}
    sizes = [2 * held + shown for held, shown in game.DEALS]
    if options.cards not in (None, *sizes):
        options.parser.error(f"--cards must be {word_list(sizes)} in {options.game}")
    one_at_most(options, "csv", "json")
    one_at_most(options, "csv", "explain")
    paths, totals = expanded(options.files) or ["-"], [0, 0, 0]
    inputs = console.inputs(paths, streams=options.csv or (options.explain and options.json))
    if options.csv:
        _print_verdicts(game, inputs, layout, several=len(paths) > 1)
        return
    if options.explain:
        totals = _explain(game, inputs, layout, options.json)
    for tally in (game.tally(file, **layout) for file in inputs):
        totals = [totals[0] + tally.first, totals[1] + tally.second, totals[2] + tally.draws]
    if not (options.explain and options.json):
        console.show(Tally(first=totals[0], second=totals[1], draws=totals[2]))


def _print_verdicts(game: poker.Game, inputs: Iterable[Input], layout: Any, several: bool) -> None:
    header = "source," * several + "line,winner,category1,strength1,category2,strength2\n"
    cells = cache(lambda strength: f"{csv_cell(game.category(strength))},{strength}")
    for file in inputs:
        name = f"{csv_cell(file.name or '')}," * several
        for rows in _reports.verdicts(game, file, **layout):
            lines = [f"{name}{at},{won},{cells(a)},{cells(b)}\n" for at, won, a, b in rows]
            sys.stdout.write(header + "".join(lines))
            header = ""


def _explain(game: poker.Game, inputs: Iterable[Input], layout: Any, as_json: bool) -> list[int]:
    """Text is held back on disk until all is read, so that an error leaves no partial result."""
    from tempfile import TemporaryFile

    totals, style = [0, 0, 0], style_of(sys.stdout)
    with TemporaryFile("w+", encoding="utf-8") as held:
        for file in inputs:
            for deal in game.read_deals(file, **layout):
                result = game.showdown(deal.hands, deal.board)
                totals[2 if (ahead := leader(result.shares)) is None else ahead] += 1
                if as_json:
                    print(to_json({"source": file.name, "line": deal.line, **result.as_dict()}))
                    continue
                lines = showdown_lines(deal.hands, deal.board, result, style)
                print(file_and_line(file.name, deal.line), *lines, sep="\n  ", file=held)
        held.seek(0)
        sys.stdout.writelines(held)
    return totals


@command(
    "say who wins a poker showdown, and why",
    "Show each player's best hand, who wins, and what decided it. --game may name a dice game.",
    '"Td Js" "3s 3d" --board "6c Qc Ad 6s Ac"',
    value("hands", "HAND", "one player's cards, or folded", nargs="+"),
    shared.BOARD,
    *shared.STAKES,
    value("--chip", "N", "the least that can be paid"),
    flag("--any-deck", "let players hold the same card"),
    *shared.POKER_FLAGS,
)
def run_showdown(options: Namespace, console: Console) -> None:
    if of_dice := shared.dice_game(options, "bets", "pot", "chip", "any_deck"):
        console.show(of_dice.showdown(options.hands))
        return
    game, board, _ = shared.poker_table(options, options.hands)
    hands = [None if shared.has_folded(hand) else hand for hand in options.hands]
    chip = None if options.chip is None else shared.amount(options.chip, "chip")
    how = {"one_deck": not options.any_deck, "chip": chip, **shared.stakes(options)}
    result = game.showdown(hands, board, **how)
    held = [game.card_names(hand) if hand else None for hand in hands]
    console.show(result, showdown_lines(held, game.card_names(board), result, console.style))
