"""Which columns, or labels in a line, hold each player's cards, and the board."""

import re
from enum import IntEnum
from typing import Any, NamedTuple

from lookup._errors import InputError, listed, quote, wrong_type
from lookup._files.headers import Header, key_of
from lookup._support.iterables import as_list
from lookup._support.words import split_words
from lookup.poker._notation import card_words, spelt_in, without_phrases

HEADER_HELP = "name its columns with --players and --board (players= and board= in Python)"
# What may follow a name: hero_cards, p1 card 2, flop3.
SUFFIX = r"(?:hole)?(?:hand|cards?|c)?\d?"
PLAYER = re.compile(rf"(player|p|hand|seat)(\d|one|two){SUFFIX}")
NAMED = re.compile(rf"(hero|villain|board|community|flop|turn|river){SUFFIX}")
ORDINAL = re.compile(rf"(first|1st|second|2nd)player{SUFFIX}")
LOOSE = re.compile("hero|villain|board|community|flop|player[12]")  # at the start of a word
NAME_GOES_ON = re.compile(r"(?:cards?|c)?\d?")
WORD = re.compile(r"[^\W_]+|[,;\t|]")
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
    counts = [len(spelt_in(word) or ()) for word in card_words(text)]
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
        elif match := ORDINAL.fullmatch(key):
            role = Role(Part.FIRST if match[1][0] in "f1" else Part.SECOND, "player")
        elif match := NAMED.fullmatch(key):
            role = ROLES[match[1]]
        else:
            return None
        return None if role.side in self._replaced else role

    def words_of(self, text: str) -> list[tuple[str, Role | None]]:
        """The key of each word of free text, and its role. `Player 1 cards` is one word."""
        words = WORD.findall(re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold())

        def name_at(start: int) -> tuple[int, Role | None]:
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                if role := self.role("".join(words[start:end])):
                    return end, role
            loose = LOOSE.match(words[start])
            return start + 1, self.role(loose[0]) if loose else None

        def goes_on(role: Role, at: int) -> bool:
            held = role.part < Part.BOARD and words[at] in ("hand", "hole")
            return bool(held or NAME_GOES_ON.fullmatch(words[at])) and not name_at(at)[1]

        found, start = [], 0
        while start < len(words):
            end, role = name_at(start)
            while role and end < len(words) and goes_on(role, end):
                end += 1
            found.append(("".join(words[start:end]), role))
            start = end
        return [(word, role) for word, role in found if word.isalnum()]

    def loose_role(self, name: str) -> Role | None:
        """For a name with more words, such as `villain (BB)`."""
        roles = {role for _, role in self.words_of(name) if role}
        return roles.pop() if len(roles) == 1 else None

    def check_found(self, names: list[str]) -> None:
        keys = list(map(key_of, names))
        for name in self.given:
            if not any(re.fullmatch(re.escape(key_of(name)) + SUFFIX, key) for key in keys):
                found = f"found {listed(map(quote, names[:20]), 'and')}" if names else "no header"
                raise InputError(f"no column is named {quote(name)}: {found}", token=name)


def _names(given: Any, what: str) -> list[str]:
    if given is None:
        return []
    given = sorted(given) if what == "board" and isinstance(given, set | frozenset) else given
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
    named = {role.part for role, count in zip(roles, cards, strict=True) if role and count}
    for at, key in enumerate(header.keys):
        if at and not key and cards[at] and header.delimiter != " ":
            roles[at] = roles[at - 1]  # a heading that spans several columns
        elif cards[at] and not roles[at]:
            loose = names.loose_role(header.names[at])
            roles[at] = loose if loose and loose.part not in named else None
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
    label, *pieces = LABEL_END.split(without_phrases(line))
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


class Labels:
    """The rule: each line has the labels of the first, each once, and in any order."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._first: list[str] = []
        self._own: dict[str, Part] = {}  # what the first line's unknown labels stand for
        self.reordered = False  # whether any line has left the usual order

    @property
    def state(self) -> tuple[bool, bool]:
        """While it stays the same, so does what is refused."""
        return bool(self._first), self.reordered

    def parts(self, labels: list[str]) -> list[Part]:
        keys = list(map(key_of, labels))
        known = {key: role for key in keys if (role := self._names.role(key))}
        unknown = [key for key in keys if key not in known]
        taken = {role.side for role in known.values()}
        free = [part for part in (Part.FIRST, Part.SECOND, Part.BOARD) if part not in taken]
        if not self._first:
            self._own = dict(zip(unknown, free, strict=False))
        if (
            len(set(keys)) < len(keys)
            or set(unknown) != set(self._own)
            or Part.THIRD_PLAYER in taken
            or not taken.isdisjoint(self._own.values())
        ):
            raise self.refusal(labels)
        self._first = self._first or labels
        parts = [known[key].part if key in known else self._own[key] for key in keys]
        self.reordered |= parts != sorted(parts)
        return parts

    def check_lone(self, label: str) -> None:
        """One label over all the cards may number the deal, but cannot be a player's."""
        role = self._names.role(key_of(label))
        if self.reordered or key_of(label) in self._own or (role and role.family != "hand"):
            raise self.refusal([label])

    def refusal(self, labels: list[str]) -> InputError:
        found = listed(map(quote, labels), "and") if labels else "none"
        if not self._first:
            return InputError(f"expected two players and a board, found the labels {found}")
        first = listed(map(quote, self._first), "and")
        odd = [label for label in labels if label not in self._first]
        return InputError(
            f"expected the labels {first}, each once, as on the first line; found {found}",
            token=odd[0] if odd else None,
        )
