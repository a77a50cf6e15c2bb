"""Which columns count. Content says whether one does, and a word in its name says whose it is."""

from __future__ import annotations

from lookup._errors import InputError
from lookup._files.cells import is_empty
from lookup._files.names import as_argument, key_of
from lookup._wording import quote, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from lookup._files.vocabulary import Parts, Vocabulary

# What the first row has in a column, from the least promising to the most.
OTHER_TEXT, NOTHING, DATA = range(3)


class _Claim:
    """Columns that would hold one part together, such as `flop`, `turn` and `river`."""

    def __init__(self, name: str, vocabulary: Vocabulary) -> None:
        self.name = name
        self.is_ours = vocabulary.is_ours(name)
        self.is_whole = not vocabulary.is_piece(name)
        self.content = OTHER_TEXT  # The best of its columns'.
        self.parts: dict[int, int] = {}  # By column.

    def merit(self) -> tuple[int, bool, bool, int]:
        return self.content, self.is_ours, self.is_whole, -len(key_of(self.name))


def named_parts(
    names: Sequence[str],
    cells: Sequence[str],
    vocabulary: Vocabulary,
    is_data: Callable[[str], bool],
) -> Parts:
    """The part of each column whose name says what it is, given the cells of the first row.

    Where two claims are for the same part, such as `roll` and `sorted_roll`, the one with data
    wins; then the one with only our words; then a whole board over its streets; and then the
    shorter.
    """
    parts: Parts = [None] * len(names)
    for rivals in _claims_by_owner(names, cells, vocabulary, is_data).values():
        best, *others = sorted(rivals.values(), key=_Claim.merit, reverse=True)
        if others and others[0].merit() == best.merit():
            both = word_list([quote(best.name), quote(others[0].name)], "and")
            raise InputError(f"the columns {both} stand for the same thing: {vocabulary.remedy}")
        for column, part in best.parts.items():
            parts[column] = part
    return parts


def _claims_by_owner(
    names: Sequence[str],
    cells: Sequence[str],
    vocabulary: Vocabulary,
    is_data: Callable[[str], bool],
) -> dict[int, dict[tuple[str, ...], _Claim]]:
    claims: dict[int, dict[tuple[str, ...], _Claim]] = {}
    heading = ""
    for column, (name, cell) in enumerate(zip(names, cells, strict=True)):
        if is_data(cell):
            content = DATA
        elif is_empty(cell):
            content = NOTHING
        else:
            content = OTHER_TEXT
        # A heading in a spreadsheet may span several columns, which leaves their names blank.
        if key_of(name) or content != DATA:
            heading = name
        part = vocabulary.part_of(heading)
        # Under a name of ours, other text is a mistyped cell. Under `hero_position`, it is not.
        if part is None or not (content == DATA or vocabulary.is_ours(heading)):
            continue
        rivals = claims.setdefault(vocabulary.owner_of(part), {})
        claim = rivals.setdefault(vocabulary.stem_of(heading), _Claim(heading, vocabulary))
        claim.parts[column] = part
        claim.content = max(claim.content, content)
    return claims


def columns_flag(names: Sequence[str]) -> str:
    """The flag that gives these names, as a shell takes it."""
    return f"--columns {','.join(map(as_argument, names))}"


def other_data(name: str, cell: str, noun: str, advice: str) -> InputError:
    """The error for a column that is left out, and yet holds data of its own."""
    problem = f"the column {quote(name)} holds {quote(cell)}, which is not in the row's {noun}"
    return InputError(f"{problem}: {advice}", token=name)
