"""Chances by category, and choices of cards to keep, as lines of text."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Protocol

from lookup._errors import printable
from lookup._render.terminal import Style

HAND_WIDTH = len("As Ks Qs Js Ts")


class Choice(Protocol):
    @property
    def keep(self) -> Sequence[str]: ...
    @property
    def points(self) -> Fraction: ...


def chance_lines(chances: Mapping[str, Fraction | float], style: Style) -> list[str]:
    """Only what can happen. The rarest five cards still show a digit."""
    possible = {printable(name): float(chance) for name, chance in chances.items() if chance}
    width = max(map(len, possible))
    return [
        f"{name:<{width}}  {chance:9.4%}  {style.bar(chance, 40)}"
        for name, chance in possible.items()
    ]


def choice_lines(choices: Sequence[Choice], style: Style) -> list[str]:
    lines = [f"{'Keep':<{HAND_WIDTH}}  {'Points':>10}  {'Gives up':>10}"]
    for choice in choices:
        gap = " " * (HAND_WIDTH - len(" ".join(choice.keep) or "nothing"))
        means = (
            f"{float(each):10.4f}" for each in (choice.points, choices[0].points - choice.points)
        )
        lines.append("  ".join([(style.cards(choice.keep) or "nothing") + gap, *means]))
    return lines
