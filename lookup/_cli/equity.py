"""`handrank equity`"""

import argparse
import sys

from lookup._cli.console import Console
from lookup._cli.options import add_cards, add_poker_game, check_players, poker_game, read_player
from lookup._cli.stakes import add_stakes, has_folded, stakes
from lookup._render.data import attributes, to_json
from lookup._render.odds import method_line, odds_table, outs_lines, payout_lines
from lookup._render.terminal import style_of
from lookup.poker import _reports

SUMMARY = "work out each poker player's share of the pot"
DESCRIPTION = (
    "Each player's share of the pot over all the ways that the deal can go on. The result is "
    "exact unless the work is too great; then it is sampled, and says so."
)
EXAMPLE = 'handrank equity AhKh "QQ+,AKs" --board "Qh 7h 2c"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help="cards, a range such as QQ+,AKs, @FILE, random or folded",
    )
    add_cards(parser, "--board", "the shared cards so far")
    add_cards(parser, "--dead", "cards that are out of play")
    add_stakes(parser)
    method = parser.add_mutually_exclusive_group()
    method.add_argument("--exact", action="store_true", help="count every deal, however long")
    method.add_argument("--samples", type=int, metavar="N", help="sample N deals")
    parser.add_argument("--seed", type=int, metavar="N", help="make a sample repeatable")
    parser.add_argument(
        "--explain", action="store_true", help="say what each known hand has, and draws to"
    )
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    if options.samples is not None and options.samples < 1:
        options.parser.error("--samples must be at least 1")
    game, board, dead = poker_game(options), " ".join(options.board), " ".join(options.dead)
    with Console() as console:
        check_players(options, options.players, game)
        players = [
            None if has_folded(each) else read_player(each, console) for each in options.players
        ]
        result = game.equity(
            players,
            board,
            dead,
            exact=options.exact or None,
            samples=options.samples,
            seed=options.seed,
            progress=console.progress.bar("equity"),
            **stakes(options),
        )
        hands = _reports.known_hands(game, players, board, dead)
        holdings = _reports.holdings(game, hands, board) if options.explain else []
    outs = _reports.outs_of_those_behind(game, hands, board, dead)

    if options.json:
        print(
            to_json(
                {**attributes(result), "outs": outs} | ({"holdings": holdings} if holdings else {})
            )
        )
        return
    style = style_of(sys.stdout)
    table = odds_table(options.players, result, style)
    named = (f"Player {at} has: {has}" for at, has in enumerate(holdings, 1) if has)
    print(
        *table,
        method_line(result),
        *payout_lines(result),
        *named,
        *outs_lines(outs or (), style),
        sep="\n",
    )
