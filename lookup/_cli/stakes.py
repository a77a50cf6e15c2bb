"""Bets and folded players, as the commands take them."""

import argparse
import re
from decimal import Decimal
from typing import Any

from lookup import InputError
from lookup._errors import quote
from lookup._support.words import split_words

FOLDED = ("folded", "fold")


def add_stakes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bets", metavar="N,N,...", help="what each player put in, for side pots")
    parser.add_argument(
        "--pot",
        metavar="N[,N,...]",
        help="chips that nobody had to match, such as a big-blind ante: in all, or by player",
    )


def stakes(options: argparse.Namespace) -> dict[str, Any]:
    bets = None if options.bets is None else _amounts(options.bets, "bet")
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", text := (options.pot or "").strip()):
        raise InputError(
            f"the pot {quote(text)} may be one amount, or one for each player: write "
            f'{text.replace(",", "")} for the first, or "{text.replace(",", ";")}" for the second',
            token=text,
        )
    pot = [0] if options.pot is None else _amounts(options.pot, "pot") or [amount("", "pot")]
    return {"bets": bets, "pot": pot if pot[1:] else pot[0]}


def has_folded(player: str) -> bool:
    return player.strip().lower() in FOLDED


def _amounts(text: str, noun: str) -> list[Decimal]:
    """A comma between digits may also mark thousands or decimals, unless it is the only gap."""
    tight, numbers = re.search(r"[0-9.]+,[0-9]+", text), split_words(text)
    gaps = set(re.findall(r"(?<=[0-9.])[^0-9.]+(?=[0-9.])", text))
    padded = re.search(r"[0-9.]+,0[0-9]+", text)
    doubtful = padded or (len(gaps) > 1 and re.search(r"[0-9]+,[0-9]{3}(?![0-9])", text))
    if tight and not doubtful and any("," not in gap for gap in gaps):
        doubtful = tight
    if doubtful:
        raise InputError(
            f"{quote(doubtful[0])} may be one amount or two: write numbers without commas, "
            "and put the same mark between them all, as in 1500,2.5,900",
            token=doubtful[0],
        )
    return [amount(number, noun) for number in numbers]


def amount(word: str, noun: str) -> Decimal:
    if not re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", word := word.strip()):
        problem = f"{quote(word)} is not a {noun}: expected a number from 0 up, such as 20 or 2.5"
        raise InputError(problem, token=word)
    return Decimal(word)
