"""The stakes of a deal, as a command line gives them: bets, the pot, and who has folded."""

from __future__ import annotations

import re

from lookup._console.arguments import value
from lookup._errors import InputError
from lookup._inputs import split_words
from lookup._wording import ambiguous, bad_token, quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from decimal import Decimal

BETS = value("--bets", "N,N,...", "what each player put in, for side pots")
POT = value("--pot", "N[,N,...]", "chips that nobody had to match, in all or by player")

# These stay as text, so that a deal without stakes compiles none of them.
AMOUNT = r"[0-9]+(\.[0-9]*)?|\.[0-9]+"
AMOUNT_IN_THOUSANDS = r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?"  # 1,500
GAP_BETWEEN_AMOUNTS = r"(?<=[0-9.])[^0-9.]+(?=[0-9.])"
COMMA_AND_DIGITS = r"[0-9.]+,[0-9]+"  # 2,5
COMMA_AND_LEADING_ZERO = r"[0-9.]+,0[0-9]+"  # 1,050
COMMA_AND_THREE_DIGITS = r"[0-9]+,[0-9]{3}(?![0-9])"


def has_folded(player: str) -> bool:
    return player.strip().lower() in ("folded", "fold")


def read_bets(text: str | None) -> list[Decimal] | None:
    if text is None:
        return None
    return _read_amounts(text, "bet")


def read_pot(text: str | None) -> int | Decimal | list[Decimal]:
    """The pot as one amount, or as an amount for each player."""
    if text is None:
        return 0

    written = text.strip()
    if re.fullmatch(AMOUNT_IN_THOUSANDS, written):
        problem = f"the pot {quote(written)} may be one amount, or one for each player"
        as_one = written.replace(",", "")
        as_several = written.replace(",", ";")
        raise ambiguous(problem, as_one, f'"{as_several}"', written)

    amounts = _read_amounts(text, "pot")
    if not amounts:
        raise _not_an_amount("", "pot")
    return amounts if len(amounts) > 1 else amounts[0]


def read_amount(word: str, noun: str) -> Decimal:
    from decimal import Decimal

    word = word.strip()
    if not re.fullmatch(AMOUNT, word):
        raise _not_an_amount(word, noun)
    return Decimal(word)


def _read_amounts(text: str, noun: str) -> list[Decimal]:
    words = split_words(text)
    doubtful = _find_doubtful_comma(text)
    if doubtful:
        advice = "write numbers without commas, and put the same mark between them all"
        raise bad_token(doubtful[0], f"may be one amount or two: {advice}, as in 1500,2.5,900")
    return [read_amount(word, noun) for word in words]


def _find_doubtful_comma(text: str) -> re.Match[str] | None:
    """Digits around a comma that may mark thousands or decimals, and not part two amounts."""
    # No amount of its own would start with a needless zero.
    doubtful = re.search(COMMA_AND_LEADING_ZERO, text)

    # In "1,500, 900", the gaps differ, so one of them may lie within an amount.
    gaps = set(re.findall(GAP_BETWEEN_AMOUNTS, text))
    if not doubtful and len(gaps) > 1:
        doubtful = re.search(COMMA_AND_THREE_DIGITS, text)

    # In "2,5 10", something other than a comma parts the amounts.
    if not doubtful and any("," not in gap for gap in gaps):
        doubtful = re.search(COMMA_AND_DIGITS, text)
    return doubtful


def _not_an_amount(word: str, noun: str) -> InputError:
    return bad_token(word, f"is not a {noun}: expected a number from 0 up, such as 20 or 2.5")
