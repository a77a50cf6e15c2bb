"""`handrank range`"""

import argparse
import os
import sys
from collections.abc import Iterable
from math import isnan
from pathlib import Path

from lookup._cli.console import Console
from lookup._cli.options import add_cards, add_poker_game, check_players, poker_game, read_player
from lookup._errors import InputError, quote
from lookup._render.data import to_json
from lookup._render.grid import hit_lines, share_lines, weight_lines
from lookup._render.svg import range_picture
from lookup._render.terminal import shortened, style_of
from lookup._support.writing import write_atomically
from lookup.poker._reports import range_report

SUMMARY = "show a poker range as a grid"
DESCRIPTION = (
    "Show a range as the 13 by 13 grid of starting hands, with their count. A board adds how the "
    "range hits it, and an opponent puts each class's exact equity in its cell."
)
EXAMPLE = 'handrank range "22+,A2s+,KTs+,ATo+" --against "QQ+,AK" --board "Qh 7h 2c"'
WIDEST_NAME = 44


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("range", metavar="RANGE", help="a range such as QQ+,AKs, @FILE or random")
    parser.add_argument("--against", metavar="RANGE", help="show equities against this range")
    add_cards(parser, "--board", "the shared cards so far")
    add_cards(parser, "--dead", "cards that are out of play")
    parser.add_argument("--svg", metavar="FILE", help="also write the same as a picture")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    game, board, dead = poker_game(options), " ".join(options.board), " ".join(options.dead)
    if options.svg is not None:
        _check_is_no_input(options)
    with Console() as console:
        check_players(options, [options.range], game)
        written = read_player(options.range, console)
        against = None if options.against is None else read_player(options.against, console)
        count, weight, weights, grid, equities, hits = range_report(
            game, written, against, board, dead, console.progress.bar("equities")
        )

    in_all = "" if weight == count else f", of weight {weight:,.4g}"
    titles = [
        f"{shortened(options.range, WIDEST_NAME)}: {count:,} hand{'s' * (count != 1)}{in_all}"
    ]
    titles += [
        f"{what}: {' '.join(game.card_names(cards))}"
        for what, cards in (("Board", board), ("Dead", dead))
        if cards.strip()
    ]
    if equities:
        titles.append(f"Against {shortened(options.against, WIDEST_NAME)}: {equities.share:.2%}")
    found = {name: share for name, share in (hits or {}).items() if share}

    if options.svg is not None:
        picture = range_picture(titles, grid, bool(equities), found)
        write_atomically(Path(options.svg), picture.encode())
    if options.json:
        numbers: dict[str, object] = {
            "hands": count,
            "weight": weight,
            "weights": weights,
            "hits": hits,
        }
        if equities:
            numbers |= {
                "share": equities.share,
                "shares": _or_none(equities.shares),
                "met": list(equities.met),
            }
        print(to_json({**numbers, "grid": list(map(_or_none, grid))}))
        return
    style = style_of(sys.stdout)
    print(*titles, *(share_lines if equities else weight_lines)(grid, style), sep="\n")
    if found:
        print("", *hit_lines(found, style), sep="\n")


def _check_is_no_input(options: argparse.Namespace) -> None:
    inputs = [text[1:] for text in (options.range, options.against or "") if text.startswith("@")]
    inputs += [options.game] * options.game.lower().endswith(".tbl")
    if any(_is_same_file(0 if path == "-" else path, options.svg) for path in inputs):
        raise InputError(f"--svg {quote(options.svg)} would overwrite the input: name another file")


def _is_same_file(source: str | int, target: str) -> bool:
    return os.path.isfile(source) and os.path.isfile(target) and os.path.samefile(source, target)


def _or_none(shares: Iterable[float]) -> list[float | None]:
    """JSON has no NaN."""
    return [None if isnan(share) else share for share in shares]
