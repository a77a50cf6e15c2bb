"""Parts that share hands: which second weights are allowed, and how large a range may be."""

from __future__ import annotations

from collections.abc import Sequence

from lookup._cards import names_of
from lookup._errors import InputError
from lookup._wording import ambiguous, quote
from lookup.poker._ranges.parts import Part

MOST_HANDS = 4_000_000  # that the different parts of a range may name
TOO_LARGE = f"the parts of the range name over {MOST_HANDS:,} hands between them"


def check_parts(parts: list[Part]) -> list[Part]:
    """The same parts, once it is sure that no hand has a doubtful second weight."""
    if len({part.weight for part in parts}) <= 1:
        return parts
    hands = [part.hands for part in parts]
    hand_count = sum(map(len, hands))
    if hand_count > MOST_HANDS:
        raise InputError(TOO_LARGE)
    if len(set().union(*hands)) < hand_count:
        _check_weights(parts)
    return parts


def _check_weights(parts: Sequence[Part]) -> None:
    """A hand may get a second weight only from a part that lies within an earlier, wider one."""
    givers: dict[int, Part] = {}  # by hand, the widest part that gave it its present weight
    hand_sets: dict[Part, set[int]] = {}
    for part in parts:
        overlap = givers.keys() & part.hands
        wider_alike = set()  # the earlier parts that have the same weight and more hands
        for earlier in sorted({givers[hand] for hand in overlap}, key=lambda giver: giver.text):
            if earlier.weight == part.weight:
                if len(earlier.hands) > len(part.hands):
                    wider_alike.add(earlier)
                continue
            if earlier not in hand_sets:
                hand_sets[earlier] = set(earlier.hands)
            hands = hand_sets[earlier]
            if len(part.hands) >= len(hands) or not hands.issuperset(part.hands):
                raise _two_weights(earlier, part)
        # This part becomes the giver of its hands, unless a wider one gave them the same weight.
        kept = {hand: givers[hand] for hand in overlap if givers[hand] in wider_alike}
        givers |= dict.fromkeys(part.hands, part)
        givers |= kept


def _two_weights(earlier: Part, later: Part) -> InputError:
    """The error, with one spelling in which the earlier weight holds, and one for the later."""
    earlier_holds = [_spelling(earlier)]
    if not set(earlier.hands).issuperset(later.hands):
        earlier_holds.append(_spelling(later, without=earlier))
    later_holds = [_spelling(later)]
    if not set(later.hands).issuperset(earlier.hands):
        later_holds.insert(0, _spelling(earlier, without=later))

    hand = "".join(names_of(max(set(earlier.hands).intersection(later.hands))))
    both = f"{quote(_spelling(earlier))} and {quote(_spelling(later))}"
    problem = f"{both} give {hand} two weights, and tools differ on which holds"
    first = quote(",".join(earlier_holds), 500)
    second = quote(",".join(later_holds), 500)
    return ambiguous(problem, first, second, _spelling(later))


def _spelling(part: Part, without: Part | None = None) -> str:
    text = part.text
    if without:
        text += f"!({without.text})" if "!" in without.text else f"!{without.text}"
    if part.weight != 1:
        text += f":{part.weight:.15g}"
    return text
