"""The weight of a part, as it is written: ":0.5", ":50%" or "@50"."""

from __future__ import annotations

import re

from lookup._wording import ambiguous, bad_token, quote

NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
IS_NUMBER = re.compile(f"{NUMBER}%?").fullmatch


def split_weight(word: str) -> tuple[str, float | None]:
    """The text of the hands, and their weight, or None if the word has none."""
    if ":" in word:
        hands, _, number = word.partition(":")
        return hands, weight_of(number, word)
    hands, at, number = word.partition("@")
    weight = weight_of(number.removesuffix("%") + "%", word) if at else None
    # "@50" is surely a per cent, but "@0.5" and "@1" may be meant as a half and a whole.
    if weight and weight <= 0.01 and not number.endswith("%"):
        problem = f"{quote(word)} may be a per cent, as in ProPokerTools, or a share of 1"
        raise ambiguous(problem, quote(f"{hands}:{number}%"), quote(f"{hands}:{number}"), word)
    return hands, weight


def weight_of(number: str, word: str) -> float:
    """The weight, from 0 to 1, of text such as "0.5" or "50%". An error quotes `word`."""
    problem = "expected a number from 0 to 1, or a per cent such as 50%"
    if IS_NUMBER(number) and len(number) < 1000:
        digits, _, exponent = number.removesuffix("%").lower().partition("e")
        power = int(exponent or 0)
        if number.endswith("%"):
            power -= 2  # dividing by 100 would round a second time
        weight = float(f"{digits}e{power}")
        # A weight of 0 must be written as 0, and not be a tiny number that was rounded to it.
        if 0 < weight <= 1 or not digits.strip("0."):
            return weight
        problem = problem if weight else "it is too small for a float"
    elif ":" in word and number[:1].isalnum():
        problem += "; ProPokerTools' use of ':' for the hands that two parts share is not read"
    raise bad_token(word, f"has a bad weight: {problem}")
