"""`handrank keep`"""

import argparse
import re
import sys

from lookup import InputError, poker
from lookup._cli.console import Console
from lookup._errors import quote
from lookup._render.data import to_json
from lookup._render.points import choice_lines
from lookup._render.terminal import style_of

SUMMARY = "say which cards to keep in video poker"
DESCRIPTION = "The best few choices of cards to keep before one draw, and what each gives up."
EXAMPLE = 'handrank keep "Ah Kh Qh Jh 2h" --game jacks-or-better --pays "full house=8,flush=5"'
SHOWN = 5
PAY = re.compile(r"([^=]+)=\s*([0-9]{1,20})\s*(?:[,;]\s*(?![0-9]{3}\s*(?:[,;]|$))|$)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="the five cards that were dealt")
    parser.add_argument(
        "--game",
        default="jacks-or-better",
        metavar="NAME",
        help="jacks-or-better (the default), deuces-wild, or the name or .tbl file of your game",
    )
    parser.add_argument(
        "--pays",
        action="append",
        default=[],
        metavar="CATEGORY=N,...",
        help="other points for these",
    )


def run(options: argparse.Namespace) -> None:
    with Console():
        result = poker.game(options.game).best_keep(" ".join(options.cards), _pays(options.pays))
    if options.json:
        print(to_json(result))
    else:
        print(*choice_lines(result.choices[:SHOWN], style_of(sys.stdout)), sep="\n")


def _pays(texts: list[str]) -> dict[str, int]:
    pays: dict[str, int] = {}
    for text in texts:
        while text:
            if not (pay := PAY.match(text)):
                problem = f'{quote(text)} is not a pay: expected a form such as "royal flush=4000"'
                raise InputError(problem, token=text)
            name, text = pay[1].strip(), text[pay.end() :]
            if name in pays:
                raise InputError(f"--pays names {quote(name)} twice", token=name)
            pays[name] = int(pay[2])
    return pays
