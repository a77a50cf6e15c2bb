"""Poker's results as lines of text. Players are counted from 0 in arguments, and from 1 in text."""

from __future__ import annotations

from lookup._player_names import name_of
from lookup._render.style import BOLD, FAINT, PLAIN, Style
from lookup._wording import plural, printable, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from fractions import Fraction

    from lookup._render.protocols import Equity, Hand, Money, Pot, Showdown

MILLION = 10**6
POT_DIGITS = 6  # A mean payout is as precise as so many digits of the whole pot.
CHART_WIDTH = 40
EQUITY_HEADINGS = ("Player", "Share", "Wins", "Ties")


def hand_text(hand: Hand, style: Style = PLAIN) -> str:
    """Such as "Pair, aces (Ad As Kc 9h 4d)", followed by any points and any low."""
    cards = playing_cards_text(hand, lambda name: style.card(name, BOLD))
    text = f"{printable(hand.title)} ({cards}){points_text(hand)}"
    if hand.low:
        text += f"; {hand_text(hand.low, style)}"
    return text


def playing_cards_text(hand: Hand, draw_card: Callable[[str], str]) -> str:
    """The cards that play. A wild one has the card that it stands for, as in "Jk=Ts"."""
    words = []
    for card, plays_as in zip(hand.cards, hand.plays_as, strict=True):
        if card == plays_as:
            words.append(draw_card(card))
        else:
            words.append(f"{draw_card(card)}={draw_card(plays_as)}")
    return " ".join(words)


def points_text(hand: Hand) -> str:
    """What follows a hand's title in a game with points, such as ", 9 points"."""
    if hand.points is None:
        return ""
    return f", {plural(hand.points, 'point')}"


def showdown_lines(
    held: Iterable[Sequence[str] | None], board: Sequence[str], showdown: Showdown, style: Style
) -> list[str]:
    """The board, a line for each player, and the verdict. `held` has None for one who folded."""
    lines = []
    if board:
        lines.append(f"Board: {style.cards(board)}")

    players = zip(held, showdown.hands, takings(showdown), strict=True)
    for number, (cards, hand, taken) in enumerate(players, 1):
        parts = [_held_text(cards, hand, style) if cards else "folded"]
        if hand:
            parts.append(hand_text(hand, style))
        if taken:
            parts.append(f"takes {taken}")
        lines.append(f"Player {number}: {'  '.join(parts)}")

    return lines + verdict_lines(showdown)


def _held_text(cards: Sequence[str], hand: Hand | None, style: Style) -> str:
    """A player's cards, in bold where they play and faint where they do not."""
    playing: set[str] = set()
    if hand:
        playing.update(hand.cards)
        if hand.low:
            playing.update(hand.low.cards)
    words = [style.card(card, BOLD if card in playing else FAINT) for card in cards]
    return " ".join(words)


def takings(showdown: Showdown) -> list[str]:
    """What each player wins, or "" where there is nothing to say.

    With stakes it is an amount, which leaves out a bet that goes back. Without them it is a share,
    which is worth saying only if the pot is split.
    """
    if not (showdown.payouts and showdown.returned):
        return [str(share) if 0 < share < 1 else "" for share in showdown.shares]

    texts = []
    for paid, returned in zip(showdown.payouts, showdown.returned, strict=True):
        won = _as_fraction(paid) - _as_fraction(returned)
        texts.append(_amount_text(won) if won else "")
    return texts


def verdict_lines(showdown: Showdown) -> list[str]:
    """Who wins each pot and why, and which bets go back."""
    lines = []
    if showdown.pots:
        for index, pot in enumerate(showdown.pots):
            name = f"Side pot {index}" if index else "Main pot"
            lines.append(pot_text(name, pot))
    else:
        lines.append(printable(showdown.reason))

    for player, amount in enumerate(showdown.returned or ()):
        if amount:
            owner = name_of(player, showdown._names, "player")
            lines.append(f"Back to {owner}, {_amount_text(amount)}: nobody matched it.")
    return lines


def pot_text(name: str, pot: Pot) -> str:
    """A pot's amount and who wins it; and, if it is split, what each winner is paid."""
    payments = []
    for player, amount in enumerate(pot.payouts):
        if amount:
            payments.append(f"{_amount_text(amount)} to {name_of(player, pot._names, 'player')}")

    text = f"{name}, {_amount_text(pot.amount)}: {printable(pot.reason)}"
    if len(payments) > 1:
        text += f" Paid {word_list(payments, 'and')}."
    return text


def _as_fraction(amount: Money) -> Fraction:
    """Arithmetic on a Decimal would round it to the precision that the user's program has set."""
    from fractions import Fraction

    return Fraction(amount)


def _amount_text(amount: Money) -> str:
    """An amount in decimals if six places hold it exactly, and otherwise as a fraction."""
    exact = _as_fraction(amount)
    whole, millionths = divmod(exact * MILLION, MILLION)
    if millionths.denominator > 1:
        return str(exact)
    decimals = f"{int(millionths):06}".rstrip("0")
    return f"{whole}.{decimals}" if decimals else str(whole)


def share_text(equity: Equity, player: int) -> str:
    """Such as "44.31%", followed by its standard error if it was sampled."""
    text = f"{equity.shares[player]:.2%}"
    if not equity.exact:
        text += f" +/- {equity.errors[player]:.2%}"
    return text


def equity_cells(equity: Equity, player: int) -> list[str]:
    """A player's share, wins and ties, which stand under the last three EQUITY_HEADINGS."""
    wins = equity.wins[player] / equity.deals
    ties = equity.ties[player] / equity.deals
    return [share_text(equity, player), f"{wins:.2%}", f"{ties:.2%}"]


def equity_notes(equity: Equity) -> list[str]:
    """How an equity was found; and, with stakes, what each player can expect."""
    deals = _deals_text(equity.deals)
    if equity.exact:
        lines = [f"Exact, over {deals}."]
    else:
        lines = [f"Sampled from {deals}; +/- is one standard error."]
    if not equity.payouts:
        return lines

    places = _decimal_places(sum(equity.payouts))
    for player, payout in enumerate(equity.payouts):
        line = f"Player {player + 1} can expect {payout:.{places}f}"
        if equity.net:
            line += f", net {equity.net[player]:+z.{places}f}"
        lines.append(line)
    return lines


def _deals_text(deals: float) -> str:
    """A count of deals, which is a float if the weights of a range have entered it."""
    if isinstance(deals, int):
        return "1 deal" if deals == 1 else f"{deals:,} deals"
    if 0.01 <= deals < 1e18:
        return f"deals of total weight {deals:,.2f}"
    return f"deals of total weight {deals:.3g}"


def _decimal_places(whole_pot: float) -> int:
    # Rounding comes first, so that a sum of 99.9999999999 has the exponent of 100.
    _, _, exponent = f"{whole_pot:.8e}".partition("e")
    digits_before_point = int(exponent) + 1
    return max(0, POT_DIGITS - digits_before_point)


def chart_lines(shares: Mapping[str, float | Fraction], form: str, style: Style) -> list[str]:
    """A bar chart of the shares that are not 0. `form` is the format of their figures."""
    bars = {printable(name): float(share) for name, share in shares.items() if share}
    name_width = max(map(len, bars), default=0)
    lines = []
    for name, share in bars.items():
        bar = style.bar(share, CHART_WIDTH)
        lines.append(f"{name:<{name_width}}  {share:{form}}  {bar}")
    return lines
