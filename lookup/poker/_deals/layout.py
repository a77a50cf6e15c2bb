"""Where a file's cards lie: in the usual order, unless the lines above the data say otherwise."""

from collections import Counter
from itertools import accumulate, groupby

from lookup._errors import InputError, quote
from lookup._files.headers import Header
from lookup.poker._deals.orders import alternates, naming_of
from lookup.poker._deals.roles import (
    HEADER_HELP,
    Names,
    Part,
    Role,
    count_cards,
    roles_of_columns,
)

SIDES = [Part.FIRST, Part.SECOND, Part.BOARD]


class Layout:
    def __init__(self, names: Names, sizes: dict[int, tuple[int, int]]) -> None:
        """`sizes` gives the cards in hand and on the board, for each size of deal."""
        self._names, self._sizes = names, sizes
        self._order: list[Role] = []  # of a line that has no cells; empty for the usual one
        self._named_by: str | None = None  # the line that was obeyed
        self._checked: int | None = None  # a line whose cells have shown it to agree
        self.by_cells = False

    @property
    def is_usual(self) -> bool:
        return not self._order

    @property
    def is_named(self) -> bool:
        return self.by_cells or self._named_by is not None

    def columns(self, header: Header, cells: list[str] | None) -> list[list[int]] | None:
        self._names.check_found(header.names)
        roles = roles_of_columns(self._names, header, cells)
        parts = sorted((role.part, at) for at, role in enumerate(roles) if role)
        groups = [[at for part, at in parts if min(part, 2) == side] for side in SIDES]
        counts = list(map(count_cards, cells or ()))
        unknown = [at for at, role in enumerate(roles) if not role and header.keys[at]]
        if header.may_be_prose and not cells:
            return None
        lacks_cards = cells and sum(counts[at] for _, at in parts) not in self._sizes
        is_partial = not all(groups[:2]) or (lacks_cards and any(counts[at] for at in unknown))
        if is_partial and header.may_be_prose and naming_of(header.text, self._names).is_prose:
            return None
        for part, at in parts:
            if part is Part.THIRD_PLAYER:
                problem = f"the column {quote(header.names[at])} is a third player"
                raise InputError(f"{problem}, but a deal has two: {HEADER_HELP}")
            if part > Part.BOARD and counts and counts[at] > 1:
                name = quote(header.names[at])
                raise InputError(f"expected 1 card in the column {name}, found {counts[at]}")
        if is_partial:
            self._check_places(header, parts, counts)
            return None
        if cells:
            self._obey(header.text, [role for role in roles if role])
        self.by_cells = bool(cells or unknown)
        return groups if self.by_cells else None

    def heed(self, above: dict[str, int], size: int) -> int | None:
        """Obey or refuse each line that names cards. Gives the number of one that was obeyed."""
        held, shared = self._sizes.get(size) or next(iter(self._sizes.values()))
        namings = {text: naming_of(text, self._names) for text in above}
        for text, naming in namings.items():
            if text == self._named_by or not naming.is_full_list(bool(shared)):
                continue
            roles = [role for _, role in naming.names]
            if self._named_by is None:
                self._obey(text, roles)
            elif _runs(roles) != (_runs(self._order) or sorted(_runs(roles))):
                problem = f"{quote(text)} and {quote(self._named_by)} give different orders"
                raise InputError(f"{problem}: remove one", line=above[text])
        if self._named_by is not None:
            return above.get(self._named_by)
        for text, naming in namings.items():
            if alternates(text) or not naming.agrees(bool(shared), above[text] == self._checked):
                board = f", then {shared} for the board" if shared else ""
                raise InputError(
                    f"{quote(text.strip())} may give the order of the cards, or be a remark on a "
                    f"file in the usual order ({held} for each player{board}): reword the remark, "
                    f"or write a header of names alone, such as 'board,hero,villain', or "
                    f"{HEADER_HELP}",
                    line=above[text],
                )
        return None

    def parts(self, size: int) -> list[Part]:
        """What each card of a line belongs to."""
        held, shared = self._sizes[size]
        order = [role.part for role in self._order] or SIDES
        streets = (Part.TURN in order) + (Part.RIVER in order)
        cards = dict(zip(Part, (held, held, shared - streets, 1, 1), strict=False))
        runs, names = _runs(self._order) or SIDES, Counter(order)
        if len(set(runs)) == len(runs):
            parts = [part for part in runs for _ in range(cards[part])]
        else:  # as in hero1, villain1, hero2, villain2
            parts = [part for part in order for _ in range(cards[part] if names[part] == 1 else 1)]
        one_family = len(set(runs)) == len(runs) or len(set(self._order)) == len(names)
        whole = all(parts.count(part) == cards[part] for part in names)
        if not (one_family and whole and len(parts) == size):
            raise InputError(
                f"these {size} cards do not fit the header {quote(self._named_by or '')}"
            )
        return parts

    def _obey(self, text: str, order: list[Role]) -> None:
        parts = [role.part for role in order]
        self._named_by, self._order = text, [] if parts == sorted(parts) else order

    def _check_places(
        self, header: Header, parts: list[tuple[Part, int]], counts: list[int]
    ) -> None:
        """A header that names only some of the cards may still contradict the usual order."""
        if sum(counts) not in self._sizes:
            return
        held, _ = self._sizes[sum(counts)]
        starts = [0, *accumulate(counts)]
        for part, at in parts:
            sides = {min(place // held, 2) for place in range(starts[at], starts[at + 1])}
            if sides - {min(part, 2)}:
                raise InputError(
                    f"the header names {quote(header.names[at])}, but not all of both "
                    f"players and the board: {HEADER_HELP}"
                )
        if all(counts[at] for _, at in parts) and not header.may_be_prose:
            self._checked = header.line


def _runs(order: list[Role]) -> list[Part]:
    return [part for part, _ in groupby(role.part for role in order)]
