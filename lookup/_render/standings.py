"""The standings of Camel Cards, as a table."""

from collections.abc import Iterable, Iterator, Mapping

ROW = "{position:>8}  {hand:<5}  {plays_as:<8}  {category:<15}  {bid:>8}  {winnings:>10}"
HEADINGS = {
    "position": "Position",
    "hand": "Hand",
    "plays_as": "Plays as",
    "category": "Type",
    "bid": "Bid",
    "winnings": "Winnings",
}


def standings_lines(rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    yield ROW.format_map(HEADINGS)
    yield from map(ROW.format_map, rows)
