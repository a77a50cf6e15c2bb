"""How the dice of one game are written: as digits, as dice characters, or as the ranks of cards."""

from __future__ import annotations

from lookup._inputs import SEPARATORS
from lookup._wording import bad_token

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from lookup._errors import InputError

# The dice characters, whose emoji forms add a variation selector.
TO_DIGITS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\ufe0e\ufe0f")
NUMBERED_RANKS = {"11": "J", "12": "Q", "13": "K", "14": "A"}
EXAMPLE_FACES = (4, 2, 1, 3, 5, 6, 2, 1)
LONGEST_WORD = 256  # No roll is as long, so nothing is read beyond this.


def is_gap(char: str) -> bool:
    return char.isspace() or char in SEPARATORS or char == "-"


class Notation:
    """The notation for some number of dice, and of faces."""

    def __init__(self, dice: int, faces: int, letters: str = "") -> None:
        """`letters` are the ranks of the cards that are printed on the faces, if any are."""
        self.dice = dice
        self.faces = tuple(map(str, range(1, faces + 1)))
        self.letters = letters
        self._digit_by_letter = dict(zip(letters, "123456789", strict=False))
        # With ten faces or more, digits that run together could mean two things.
        self.joiner = "" if faces < 10 else "-"

        # These are for messages.
        example = tuple([min(face, faces) for face in EXAMPLE_FACES[:dice]])
        self.example = self.joiner.join(map(str, example))
        self.expected = f"a roll such as {self.example!r} or {example}"
        self.count = f"{dice} dice" if dice > 1 else "1 die"

    def in_digits(self, word: str) -> str:
        """A word of dice characters, or one that is all letters, as digits."""
        if self.letters:
            ranks = NUMBERED_RANKS.get(word) or word.upper().replace("10", "T")
            if not ranks.strip(self.letters):
                return "".join([self._digit_by_letter[rank] for rank in ranks])
        return word.translate(TO_DIGITS)

    def is_whole_roll(self, digits: str) -> bool:
        """Whether some digits are all the dice, run together."""
        return not self.joiner and len(digits) == self.dice and set(digits).issubset(self.faces)

    def check_one_style(self, dice: list[str]) -> None:
        """Refuse a mixture of digits and letters. Beside an ace, a 2 could be the second face, or
        a card that the dice lack."""
        if not self.letters:
            return
        are_digits = [die.translate(TO_DIGITS) in self.faces for die in dice]
        if any(are_digits) and not all(are_digits):
            raise self.not_a_roll(" ".join(dice))

    def not_a_roll(self, word: str) -> InputError:
        expected = f"{self.count} from 1 to {len(self.faces)}, such as {self.example}"
        if self.letters:
            expected += f", or all from {self.letters}"
        return bad_token(word, f"is not a roll: expected {expected}")
