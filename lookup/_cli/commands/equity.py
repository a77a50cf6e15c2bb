"""`handrank equity`: each player's share of the pot."""

from argparse import Namespace
from collections.abc import Sequence

from lookup._cli import flags, quoting, stakes
from lookup._cli.console import Console
from lookup._cli.range_files import player_text
from lookup._console.arguments import command, flag, one_at_most, value
from lookup._render.style import Style, shortened
from lookup._render.text import EQUITY_HEADINGS, equity_cells, equity_notes
from lookup.poker import _reports
from lookup.poker.results import Equity

WIDEST_NAME = 28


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
    flags.BOARD,
    flags.DEAD,
    stakes.BETS,
    stakes.POT,
    flag("--exact", "count every deal, however long"),
    value("--samples", "N", "sample N deals", type=int),
    value("--seed", "N", "make a sample repeatable", type=int),
    flag("--explain", "say what each known hand has, and draws to"),
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    one_at_most(options, "exact", "samples")
    if options.samples is not None and options.samples < 1:
        options.parser.error("--samples must be at least 1")

    game = flags.poker_game(options)
    quoting.check_contest(options, game, options.players, may_be_unknown=True)
    players = [_read_player(console, argument) for argument in options.players]
    board = " ".join(options.board)
    dead = " ".join(options.dead)

    equity = game.equity(
        players,
        board,
        dead,
        exact=options.exact or None,  # With None, the game chooses by the amount of work.
        samples=options.samples,
        seed=options.seed,
        progress=console.bar("equity"),
        bets=stakes.read_bets(options.bets),
        pot=stakes.read_pot(options.pot),
    )
    hands = _reports.known_hands(game, players, board, dead)
    holdings = _reports.holdings(game, hands, board) if options.explain else []
    outs = _reports.outs_of_those_behind(game, hands, board, dead)

    data = equity.as_dict() | {"outs": outs}
    if options.explain:
        data["holdings"] = holdings

    lines = _table_lines(options.players, equity, console.style) + equity_notes(equity)
    for number, holding in enumerate(holdings, 1):
        if holding:
            lines.append(f"Player {number} has: {holding}")
    if outs:
        lines += _outs_lines(outs, console.style)
    console.show(data, lines)


def _read_player(console: Console, argument: str) -> str | None:
    if stakes.has_folded(argument):
        return None
    return player_text(console, argument)


def _table_lines(names: Sequence[str], equity: Equity, style: Style) -> list[str]:
    """A line of headings, and for each player its name, its figures and a bar for its share."""
    rows = []
    for player, name in enumerate(names):
        label = f"{player + 1} {shortened(name, WIDEST_NAME)}"
        rows.append([label, *equity_cells(equity, player)])

    columns = zip(EQUITY_HEADINGS, *rows, strict=True)
    widths = [max(map(len, column)) for column in columns]

    lines = [_aligned(EQUITY_HEADINGS, widths)]
    for row, share in zip(rows, equity.shares, strict=True):
        lines.append(f"{_aligned(row, widths)}  {style.bar(share)}")
    return lines


def _aligned(row: Sequence[str], widths: Sequence[int]) -> str:
    """A row with its first cell flush left, and its figures flush right."""
    cells = [row[0].ljust(widths[0])]
    for figure, width in zip(row[1:], widths[1:], strict=True):
        cells.append(figure.rjust(width))
    return "  ".join(cells)


def _outs_lines(outs: Sequence[Sequence[str] | None], style: Style) -> list[str]:
    lines = []
    for number, cards in enumerate(outs, 1):
        if cards is not None:
            names = style.cards(cards) or "none"
            lines.append(f"Outs for player {number} ({len(cards)}): {names}")
    return lines
