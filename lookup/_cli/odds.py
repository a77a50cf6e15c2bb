"""`handrank equity`, `range`, `chances` and `keep`."""

import os
import re
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from lookup import _render, poker
from lookup._cli import shared
from lookup._cli.range_files import player_text
from lookup._console import command, flag, one_at_most, value, values
from lookup._errors import InputError
from lookup._render.pictures import grid_lines, range_picture
from lookup._system import write_atomically
from lookup._wording import bad_token, quote
from lookup.poker import _reports

WIDEST_RANGE, KEEPS_SHOWN = 44, 5
PAY = re.compile(r"([^=]+)=\s*([0-9]{1,20})\s*(?:[,;]\s*(?![0-9]{3}\s*(?:[,;]|$))|$)")


@command(
    "work out each poker player's share of the pot",
    "Each player's share of the pot over all the ways that the deal can go on. The result is "
    "exact unless the work is too great; then it is sampled, and says so.",
    'AhKh "QQ+,AKs" --board "Qh 7h 2c"',
    value(
        "players",
        "PLAYER",
        "cards (?? if unknown), a range such as QQ+, @FILE, random or folded",
        nargs="+",
    ),
    shared.BOARD,
    shared.DEAD,
    *shared.STAKES,
    flag("--exact", "count every deal, however long"),
    value("--samples", "N", "sample N deals", type=int),
    value("--seed", "N", "make a sample repeatable", type=int),
    flag("--explain", "say what each known hand has, and draws to"),
    *shared.POKER_FLAGS,
)
def run_equity(options: Namespace, console: shared.Console) -> None:
    one_at_most(options, "exact", "samples")
    if options.samples is not None and options.samples < 1:
        options.parser.error("--samples must be at least 1")
    game, board, dead = shared.poker_table(options, options.players, may_be_unknown=True)
    players = [
        None if shared.has_folded(own) else player_text(console, own) for own in options.players
    ]
    how = {"exact": options.exact or None, "samples": options.samples, "seed": options.seed}
    how |= {"progress": console.bar("equity"), **shared.stakes(options)}
    result, style = game.equity(players, board, dead, **how), console.style
    hands = _reports.known_hands(game, players, board, dead)
    holdings = _reports.holdings(game, hands, board) if options.explain else []
    outs = _reports.outs_of_those_behind(game, hands, board, dead)
    lines = _render.odds_table(options.players, result, style) + _render.equity_notes(result)
    lines += (f"Player {at} has: {has}" for at, has in enumerate(holdings, 1) if has)
    more = {"outs": outs} | ({"holdings": holdings} if holdings else {})
    console.show(result.as_dict() | more, lines + _render.outs_lines(outs or (), style))


@command(
    "show a poker range as a grid",
    "Show a range as the 13 by 13 grid of starting hands, with their count. A board adds how "
    "the range hits it, and an opponent puts each class's exact equity in its cell.",
    '"22+,A2s+,KTs+,ATo+" --against "QQ+,AK" --board "Qh 7h 2c"',
    value("range", "RANGE", "a range such as QQ+,AKs, @FILE or random"),
    value("--against", "RANGE", "show equities against this range"),
    shared.BOARD,
    shared.DEAD,
    value("--svg", "FILE", "also write the same as a picture"),
    *shared.POKER_FLAGS,
)
def run_range(options: Namespace, console: shared.Console) -> None:
    game, board, dead = shared.poker_table(options, [options.range])
    _check_is_no_input(options)
    written = player_text(console, options.range)
    against = None if options.against is None else player_text(console, options.against)
    report = _reports.range_report(game, written, against, board, dead, console.bar("equities"))
    hands, weight, grid = report["hands"], report["weight"], report["grid"]
    in_all = "" if weight == hands else f", of weight {weight:,.4g}"
    name = _render.shortened(options.range, WIDEST_RANGE)
    titles = [f"{name}: {hands:,} hand{'s' * (hands != 1)}{in_all}"]
    for what, cards in (("Board", board), ("Dead", dead)):
        titles += [f"{what}: {' '.join(game.card_names(cards))}"] if cards.strip() else []
    if is_equity := against is not None:
        other = _render.shortened(options.against, WIDEST_RANGE)
        titles.append(f"Against {other}: {report['share']:.2%}")
    hits = {name: share for name, share in (report["hits"] or {}).items() if share}
    if options.svg is not None:
        write_atomically(options.svg, range_picture(titles, grid, is_equity, hits).encode())
    lines = titles + grid_lines(grid, is_equity, console.style)
    console.show(report, lines + [""] * bool(hits) + _render.bar_lines(hits, "6.1%", console.style))


def _check_is_no_input(options: Namespace) -> None:
    inputs = [text[1:] for text in (options.range, options.against or "") if text.startswith("@")]
    for path in inputs + [options.game] * options.game.lower().endswith(".tbl"):
        files = 0 if path == "-" else path, options.svg or ""
        if all(map(os.path.isfile, files)) and os.path.samefile(*files):
            problem = f"--svg {quote(options.svg)} would overwrite the input: name another file"
            raise InputError(problem)


@command(
    "give the chance of ending on each category",
    "The exact chance of each category of hand, once all the cards are dealt. --game may also "
    "name a dice game; then give the dice that are kept.",
    'AhKh --board "Qh 7h 2c"',
    value("cards", "CARDS", "known cards, a range or @FILE", nargs="?", default=""),
    shared.BOARD,
    shared.DEAD,
    value("--size", "N", "stop at N cards in all", type=int),
    *shared.POKER_FLAGS,
)
def run_chances(options: Namespace, console: shared.Console) -> None:
    chances: Mapping[str, Any]
    if of_dice := shared.dice_game(options, "dead", "size"):
        chances = of_dice.chances(options.cards)
    else:
        game, board, dead = shared.poker_table(options, [options.cards])
        cards, progress = player_text(console, options.cards), console.bar("chances")
        chances = game.chances(cards, board, dead, size=options.size, progress=progress)
    # The rarest five cards still show a digit.
    console.show(chances, _render.bar_lines(chances, "9.4%", console.style))


@command(
    "say which cards to keep in video poker",
    "The best few choices of cards to keep before one draw, and what each gives up.",
    '"Ah Kh Qh Jh 2h" --game jacks-or-better --pays "full house=8,flush=5"',
    value("cards", "CARDS", "the five cards that were dealt", nargs="+"),
    value("--game", "NAME", f"jacks-or-better (the default), deuces-wild, or {shared.OWN_GAME}"),
    values("--pays", "CATEGORY=N,...", "other points for these"),
    shared.JSON,
)
def run_keep(options: Namespace, console: shared.Console) -> None:
    game = poker.game("jacks-or-better" if options.game is None else options.game)
    result = game.best_keep(" ".join(options.cards), _pays(options.pays))
    console.show(result, _render.choice_lines(result.choices[:KEEPS_SHOWN], console.style))


def _pays(texts: list[str]) -> dict[str, int]:
    pays: dict[str, int] = {}
    for text in texts:
        while text:
            if not (pay := PAY.match(text)):
                raise bad_token(text, 'is not a pay: expected a form such as "royal flush=4000"')
            name, text = pay[1].strip(), text[pay.end() :]
            if name in pays:
                raise InputError(f"--pays names {quote(name)} twice", token=name)
            pays[name] = int(pay[2])
    return pays
