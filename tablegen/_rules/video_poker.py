"""Video poker, declared just as a user's game would be. Each table of pays is best first."""

from collections import Counter
from functools import partial

from tablegen._rules.protocol import CardRules, Ranks, Verdict

TEN, JACK, ACE = 8, 9, 12

JACKS_OR_BETTER = {
    "royal flush": 800,
    "straight flush": 50,
    "four of a kind": 25,
    "full house": 9,
    "flush": 6,
    "straight": 4,
    "three of a kind": 3,
    "two pair": 2,
    "jacks or better": 1,
    "nothing": 0,
}
DEUCES_WILD = {
    "royal flush": 800,
    "four deuces": 200,
    "wild royal flush": 25,
    "five of a kind": 15,
    "straight flush": 9,
    "four of a kind": 5,
    "full house": 3,
    "flush": 2,
    "straight": 2,
    "three of a kind": 1,
    "nothing": 0,
}


def paid(pays: dict[str, int], ranks: Ranks, suited: bool) -> Verdict:
    """The best category that the game pays for, out of those that the cards can be."""
    wilds, counts = 5 - len(ranks), Counter(ranks)
    (commonest, size), *_ = counts.most_common()
    ace_low = [-1 if rank == ACE else rank for rank in ranks]
    straight = size == 1 and any(max(run) - min(run) < 5 for run in (ranks, ace_low))
    royal = straight and suited and min(ranks) >= TEN
    fits = {
        "royal flush": royal and not wilds,
        "four deuces": wilds == 4,
        "wild royal flush": royal,
        "five of a kind": size + wilds == 5,
        "straight flush": straight and suited,
        "four of a kind": size + wilds == 4,
        "full house": len(counts) == 2,
        "flush": suited,
        "straight": straight,
        "three of a kind": size + wilds == 3,
        "two pair": len(counts) == 3,
        "jacks or better": size == 2 and commonest >= JACK,
        "nothing": True,
    }
    place, category = next(each for each in enumerate(pays) if fits[each[1]])
    return category, -place, pays[category]


VIDEO_POKER = (
    CardRules("jacks-or-better", partial(paid, JACKS_OR_BETTER)),
    CardRules("deuces-wild", partial(paid, DEUCES_WILD), wild="2"),
)
