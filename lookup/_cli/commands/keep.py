"""`handrank keep`: which cards to keep in video poker."""

import re
from argparse import Namespace
from collections.abc import Sequence

from lookup import poker
from lookup._cli import flags
from lookup._cli.console import Console
from lookup._console.arguments import command, value, values
from lookup._errors import InputError
from lookup._render.style import Style
from lookup._wording import bad_token, quote
from lookup.poker.results import Choice

CHOICES_SHOWN = 5
HAND_WIDTH = len("As Ks Qs Js Ts")
PAY = re.compile(
    r"""
    (?P<category> [^=]+ ) = \s* (?P<points> [0-9]{1,20} ) \s*
    (?:
        [,;] \s* (?! [0-9]{3} \s* (?: [,;] | $ ) )  # A separator, unless it is that of 4,000.
        | $
    )
    """,
    re.VERBOSE,
)


@command(
    "say which cards to keep in video poker",
    "The best few choices of cards to keep before one draw, and what each gives up.",
    '"Ah Kh Qh Jh 2h" --game jacks-or-better --pays "full house=8,flush=5"',
    value("cards", "CARDS", "the five cards that were dealt", nargs="+"),
    value(
        "--game",
        "NAME",
        f"jacks-or-better (the default), deuces-wild, or {flags.USERS_GAME}",
        default="jacks-or-better",
    ),
    values("--pays", "CATEGORY=N,...", "other points for these"),
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    game = poker.game(options.game)
    best = game.best_keep(" ".join(options.cards), _read_pays(options.pays))
    console.show(best, _choice_lines(best.choices[:CHOICES_SHOWN], console.style))


def _read_pays(texts: list[str]) -> dict[str, int]:
    """The points of each category, from texts such as "full house=8,flush=5"."""
    pays: dict[str, int] = {}
    for text in texts:
        rest = text
        while rest:
            pay = PAY.match(rest)
            if not pay:
                raise bad_token(rest, 'is not a pay: expected a form such as "royal flush=4000"')
            category = pay["category"].strip()
            if category in pays:
                raise InputError(f"--pays names {quote(category)} twice", token=category)
            pays[category] = int(pay["points"])
            rest = rest[pay.end() :]
    return pays


def _choice_lines(choices: Sequence[Choice], style: Style) -> list[str]:
    """A table of choices, of which the first is the best."""
    lines = [f"{'Keep':<{HAND_WIDTH}}  {'Points':>10}  {'Gives up':>10}"]
    for choice in choices:
        # Colours take no room on the screen, so the padding goes by the plain text.
        plain = " ".join(choice.keep) or "nothing"
        padding = " " * (HAND_WIDTH - len(plain))
        cards = style.cards(choice.keep) or "nothing"

        points = float(choice.points)
        given_up = float(choices[0].points - choice.points)
        lines.append(f"{cards}{padding}  {points:10.4f}  {given_up:10.4f}")
    return lines
