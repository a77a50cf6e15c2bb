"""The results of files of deals, which need no other result."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Deal:
    line: int  # where it ends
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]

    def __str__(self) -> str:
        groups = filter(None, (*self.hands, self.board))
        return f"Line {self.line}: {' | '.join(map(' '.join, groups))}"


@dataclass(frozen=True)
class Tally:
    first: int
    second: int
    draws: int

    def __str__(self) -> str:
        return f"1: {self.first}\n2: {self.second}\nD: {self.draws}"


Deal.__module__ = Tally.__module__ = "lookup.poker.results"
