"""`handrank equity`"""

import argparse

from lookup._cli.options import add_cards, add_poker_game, poker_variant
from lookup._cli.output import Style, attributes, to_json
from lookup._errors import printable
from lookup._progress import Progress
from lookup._tables.keys import CARD_BITS, bits_of
from lookup.poker._equity import equity
from lookup.poker._outs import FLOP, TURN, leader, outs
from lookup.poker._results import Equity
from lookup.poker._seating import Spot, seat_players

SUMMARY = "work out each poker player's share of the pot"
DESCRIPTION = (
    "Each player's share of the pot over all the ways that the deal can go on. The result is "
    "exact unless the work is too great; then it is sampled, and says so."
)
EXAMPLE = "handrank equity AhKh 'QQ+,AKs' --board 'Qh 7h 2c'"
WIDEST_NAME = 28

Outs = list[tuple[str, ...] | None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players", nargs="+", metavar="PLAYER", help="cards, a range such as QQ+,AKs, or random"
    )
    add_cards(parser, "--board", "the shared cards so far")
    add_cards(parser, "--dead", "cards that are out of play")
    method = parser.add_mutually_exclusive_group()
    method.add_argument("--exact", action="store_true", help="count every deal, however long")
    method.add_argument("--samples", type=int, metavar="N", help="sample N deals")
    parser.add_argument("--seed", type=int, metavar="N", help="make a sample repeatable")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    if options.samples is not None and options.samples < 1:
        options.parser.error("--samples must be at least 1")
    board, dead = " ".join(options.board), " ".join(options.dead)
    spot = seat_players(poker_variant(options), options.players, board, dead)
    with Progress() as progress:
        result = equity(
            spot,
            options.exact or None,
            options.samples,
            options.seed,
            threads=None,
            progress=lambda done: progress(f"equity: {done:.0%}"),
        )
    found = _outs(spot)
    if options.json:
        print(to_json({**attributes(result), "outs": found}))
        return
    style = Style()
    print("\n".join(_table(options.players, result, style)), result._method(), sep="\n")
    for number, cards in enumerate(found or (), 1):
        if cards is not None:
            print(f"Outs for player {number} ({len(cards)}): {style.cards(cards) or 'none'}")


def _outs(spot: Spot) -> Outs | None:
    """With known hands on the flop or turn, the outs of everyone but a sole leader."""
    *hands, board = (_ids(seat.hands[0]) for seat in spot.seats)
    known = all(len(seat.hands) == 1 and not seat.missing for seat in spot.seats[:-1])
    if not known or len(board) not in (FLOP, TURN):
        return None
    ahead = leader(spot.variant, hands, board)
    found = outs(spot.variant, hands, board, _ids(spot.dead))
    return [None if player == ahead else cards for player, cards in enumerate(found)]


def _ids(mask: int) -> list[int]:
    return [CARD_BITS.index(card) for card in bits_of(mask)]


def _table(players: list[str], result: Equity, style: Style) -> list[str]:
    rows = [["Player", "Share", "Wins", "Ties"]]
    for index, player in enumerate(players):
        name = printable(" ".join(player.split()))
        name = name if len(name) <= WIDEST_NAME else name[: WIDEST_NAME - 3] + "..."
        error = "" if result.exact else f" +/- {result.errors[index]:.2%}"
        counts = (result.wins[index], result.ties[index])
        parts = [f"{count / result.deals:.2%}" for count in counts]
        rows.append([f"{index + 1} {name}", f"{result.shares[index]:.2%}{error}", *parts])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    bars = ["", *map(style.bar, result.shares)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), bar]).rstrip()
        for (name, *figures), bar in zip(rows, bars, strict=True)
    ]
