"""Which columns, or labels in a line, hold each player's cards, and the board."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from lookup._errors import InputError, listed, quote, wrong_type
from lookup._files.headers import Header, key_of
from lookup._support.iterables import as_list
from lookup._support.words import split_words
from lookup.poker._notation import spelt_in

HEADER_HELP = "name its columns with --players and --board (players= and board= in Python)"
# What may follow a name: hero_cards, p1 card 2, flop3.
SUFFIX = r"(?:hole)?(?:hand|cards?|c)?\d?"
PLAYER = re.compile(rf"(player|p|hand|seat)(\d|one|two){SUFFIX}")
NAMED = re.compile(rf"(hero|villain|board|community|flop|turn|river){SUFFIX}")
LABEL_END = re.compile("[:=]")


class Part(IntEnum):
    FIRST = 0
    SECOND = 1
    BOARD = 2  # or just the flop
    TURN = 3
    RIVER = 4
    THIRD_PLAYER = 5


class Role(NamedTuple):
    part: Part
    family: str  # names that go together, such as hero1 and hero2

    @property
    def side(self) -> Part:
        return Part.BOARD if self.part in (Part.TURN, Part.RIVER) else self.part


ROLES = {
    "hero": Role(Part.FIRST, "hero"),
    "villain": Role(Part.SECOND, "villain"),
    "board": Role(Part.BOARD, "board"),
    "community": Role(Part.BOARD, "community"),
    "flop": Role(Part.BOARD, "streets"),
    "turn": Role(Part.TURN, "streets"),
    "river": Role(Part.RIVER, "streets"),
}
NUMBERS = {"1": Part.FIRST, "one": Part.FIRST, "2": Part.SECOND, "two": Part.SECOND}


def count_cards(text: str) -> int:
    """0 unless the text is all cards."""
    counts = [len(spelt_in(word) or ()) for word in split_words(text)]
    return sum(counts) if all(counts) else 0


class Names:
    """The names that the user gave, and the usual ones for the rest."""

    def __init__(self, players: Any, board: Any) -> None:
        self.given: dict[str, Role] = {}
        first_two = _names(players, "players")
        if players is not None and len(first_two) != 2:
            raise InputError(f"expected the names of 2 players' columns, found {len(first_two)}")
        parts = [*zip(first_two, Part, strict=False)]
        parts += [(name, Part.BOARD) for name in _names(board, "board")]
        for name, part in parts:
            if key_of(name) in map(key_of, self.given):
                raise InputError(f"the column {quote(name)} is named twice", token=name)
            self.given[name] = Role(part, "given")
        self._replaced = {Part.BOARD} if board is not None else set()
        self._replaced |= {Part.FIRST, Part.SECOND, Part.THIRD_PLAYER} if first_two else set()

    def role(self, key: str) -> Role | None:
        for suffix in ("", SUFFIX):
            for name, role in self.given.items():
                if re.fullmatch(re.escape(key_of(name)) + suffix, key):
                    return role
        if match := PLAYER.fullmatch(key):
            role = Role(NUMBERS.get(match[2], Part.THIRD_PLAYER), match[1])
        elif match := NAMED.fullmatch(key):
            role = ROLES[match[1]]
        else:
            return None
        return None if role.side in self._replaced else role

    def check_found(self, names: list[str]) -> None:
        keys = list(map(key_of, names))
        for name in self.given:
            if not any(re.fullmatch(re.escape(key_of(name)) + SUFFIX, key) for key in keys):
                found = f"found {listed(map(quote, names[:20]), 'and')}" if names else "no header"
                raise InputError(f"no column is named {quote(name)}: {found}", token=name)


def _names(given: Any, what: str) -> list[str]:
    if given is None:
        return []
    names = given.split(",") if isinstance(given, str) else as_list(given, "column names", 20)
    for name in names:
        if not isinstance(name, str):
            raise wrong_type(f"the names of columns for {what}", name)
    return [name for name in names if key_of(name)]


def roles_of_columns(names: Names, header: Header, cells: list[str] | None) -> list[Role | None]:
    roles = list(map(names.role, header.keys))
    if ROLES["flop"] not in roles:  # then a turn is likely a count
        roles = [None if role == ROLES["turn"] else role for role in roles]
    cards = list(map(count_cards, cells)) if cells else [0] * len(roles)
    for at, key in enumerate(header.keys):
        if at and not key and cards[at]:
            roles[at] = roles[at - 1]  # a heading that spans several columns
    third = [at for at, role in enumerate(roles) if role and role.part is Part.THIRD_PLAYER]
    if third and {cards[at] for at in third} == {1}:  # hand1 to hand4 number the cards
        numbered = roles[third[0]]
        roles = [None if r and numbered and r.family == numbered.family else r for r in roles]

    for side in (Part.FIRST, Part.SECOND, Part.BOARD):
        found = {at: role for at, role in enumerate(roles) if role and role.side is side}
        # `player1` may hold a person's name, beside `hand1`.
        families = {role.family: at for at, role in found.items() if cards[at]}
        if len(families) > 1:
            both = listed((quote(header.names[at]) for at in families.values()), "and")
            raise InputError(f"the columns {both} stand for the same cards: {HEADER_HELP}")
        for at, role in found.items():
            roles[at] = role if role.family in families or not families else None
    return roles


def split_labels(line: str) -> list[tuple[str, str]]:
    """Each label of a line, and the cards that follow it; nothing if it is no such line."""
    label, *pieces = LABEL_END.split(line)
    groups = []
    for number, piece in enumerate(pieces, 1):
        words = split_words(piece)
        last = number == len(pieces)
        cards = next((at for at, word in enumerate(words) if not spelt_in(word)), len(words))
        cards = len(words) if last else min(cards, len(words) - 1)
        if not words or any(map(spelt_in, split_words(label)[:-1])):
            return []
        if cards:
            groups.append((" ".join(split_words(label)), " ".join(words[:cards])))
        label = " ".join(words[cards:])
    return groups


def order_labels(
    labels: list[str], role_of: Callable[[str], Role | None], players: list[str]
) -> list[Part]:
    """Unknown labels take the free parts in order. `players` remembers the first line's."""
    keys = list(map(key_of, labels))
    roles = list(map(role_of, keys))
    free = [part for part in list(Part)[:3] if all(not r or r.side is not part for r in roles)]
    unknown = [key for key, role in zip(keys, roles, strict=True) if not role]
    if len(unknown) > len(free) or any(r and r.part is Part.THIRD_PLAYER for r in roles):
        found = listed(map(quote, labels), "and")
        raise InputError(f"expected two players and a board, found the labels {found}")
    if len(set(unknown[:2])) == 2 and unknown[:2] == players[::-1]:
        free[:2] = free[1::-1]
    players[:] = players or unknown[:2]
    return [role.part if role else free.pop(0) for role in roles]
