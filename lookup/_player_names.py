"""What the text of a showdown calls its players: by the user's names, or else by number."""

from __future__ import annotations

from lookup._arguments import wrong_type
from lookup._errors import InputError
from lookup._inputs import as_list
from lookup._wording import printable, quote, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

Names = tuple[str, ...] | None


def read_names(names: object, players: int) -> tuple[str, ...]:
    """A different name for each player."""
    # The keys of a dict are in the order of its values, so they may name its hands.
    if isinstance(names, dict | type({}.keys())):
        names = list(names)
    expected = f"a name for each player, {players} in all"
    given = as_list(names, "names", players, expected)
    if len(given) != players:
        raise InputError(f"expected {expected}, found {len(given)}")

    seen = set()
    for name in given:
        if not isinstance(name, str):
            raise wrong_type("a player's name as text", name)
        if not name.strip():
            raise InputError("a player's name is empty")
        if name in seen:
            raise InputError(f"two players have the name {quote(name)}", token=name)
        seen.add(name)
    return tuple(map(str, given))


def name_of(player: int, names: Names, word: str = "Player") -> str:
    """Such as "Ann" or "Player 1". Within a sentence, `word` is in lower case."""
    return printable(names[player]) if names else f"{word} {player + 1}"


def names_of_several(players: Sequence[int], names: Names) -> str:
    """Such as "Ann and Bob" or "Players 1 and 2"."""
    if names:
        return word_list([name_of(player, names) for player in players], "and")
    return f"Players {word_list([player + 1 for player in players], 'and')}"
