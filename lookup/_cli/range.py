"""`handrank range`"""

import argparse
import sys
from collections.abc import Iterable
from math import fsum, isnan
from pathlib import Path

from lookup import InputError
from lookup._cards import grid
from lookup._cli.console import Console
from lookup._cli.options import add_cards, add_poker_game, check_players, poker_game, read_player
from lookup._errors import printable
from lookup._render.data import to_json
from lookup._render.grid import hit_lines, share_lines, weight_lines
from lookup._render.svg import range_picture
from lookup._render.terminal import style_of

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
    seen, shown = set(game.card_names(f"{board} {dead}")), game.card_names(board)
    hits = equities = None
    with Console() as console:
        check_players(options, [options.range], console)
        whole = game.range_weights(read_player(options.range, console))
        is_live = [seen.isdisjoint(hand) for hand in game.combinations()]
        weights = [weight * live for weight, live in zip(whole, is_live, strict=True)]
        if not any(weights):
            raise InputError("the range is empty: each of its hands has a board card or a dead one")
        if options.against is not None:
            equities = game.equities(whole, read_player(options.against, console), board, dead)
            if isnan(equities.share):
                raise InputError("the ranges cannot be dealt together: they always share a card")
        elif len(shown) > 5:
            raise InputError(f"expected a board of at most 5 cards, found {len(shown)}")
        if shown:
            try:
                hits = game.hits(whole, board, dead)
            except InputError as error:
                console.note(f"how the range hits is left out: {error}")

    # A cell is whole if every hand of it that can still be dealt is there.
    fill = [
        [own / possible if possible else 0.0 for own, possible in zip(*rows, strict=True)]
        for rows in zip(grid.mean_weights(weights), grid.mean_weights(is_live), strict=True)
    ]
    shares = equities and grid.mean_shares(equities.shares, equities.weights, equities.met)
    count, weight = sum(map(bool, weights)), fsum(weights)
    in_all = "" if weight == count else f", of weight {weight:,.4g}"
    titles = [f"{_name(options.range)}: {count:,} hand{'s' * (count != 1)}{in_all}"]
    titles += [
        f"{what}: {' '.join(game.card_names(cards))}"
        for what, cards in (("Board", board), ("Dead", dead))
        if cards.strip()
    ]
    if equities:
        titles.append(f"Against {_name(options.against)}: {equities.share:.2%}")
    found = {name: share for name, share in (hits or {}).items() if share}

    if options.svg is not None:
        picture = range_picture(titles, shares or fill, bool(shares), found)
        Path(options.svg).write_text(picture, "utf-8")
    if options.json:
        numbers: dict[str, object] = {
            "hands": count,
            "weight": weight,
            "weights": weights,
            "hits": hits,
        }
        if equities and shares:
            numbers |= {
                "share": equities.share,
                "shares": _or_none(equities.shares),
                "met": list(equities.met),
            }
        print(to_json({**numbers, "grid": list(map(_or_none, shares or fill))}))
        return
    style = style_of(sys.stdout)
    print(*titles, *(share_lines(shares, style) if shares else weight_lines(fill, style)), sep="\n")
    if found:
        print("", *hit_lines(found, style), sep="\n")


def _name(written: str) -> str:
    name = printable(" ".join(written.split()))
    return name if len(name) <= WIDEST_NAME else name[: WIDEST_NAME - 3] + "..."


def _or_none(shares: Iterable[float]) -> list[float | None]:
    """JSON has no NaN."""
    return [None if isnan(share) else share for share in shares]
