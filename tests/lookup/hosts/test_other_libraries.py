"""The cards and ids of other libraries, made by those libraries."""

import json
from enum import IntEnum
from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest

from lookup import InputError, poker
from tests.helpers import NAMES, Peer, run_python

pandas = Peer("pandas")

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::UserWarning")

MAKERS = {
    "eval7": lambda module, name: module.Card(name),
    "phevaluator": lambda module, name: module.Card(name),
    "pokerkit": lambda module, name: next(module.Card.parse(name)),
    "rlcard.games.base": lambda module, name: module.Card(name[1].upper(), name[0]),
    "pypokerengine.engine.card": lambda module, name: module.Card.from_str(name[::-1]),
}


@pytest.fixture(params=MAKERS)
def cards(request):
    module = pytest.importorskip(request.param)
    return lambda text: [MAKERS[request.param](module, name) for name in text.split()]


def test_card_objects_are_read_wherever_cards_are(cards):
    assert poker.card_ids(cards(" ".join(NAMES))) == list(range(52))
    hand, other, board = cards("Ah Kh"), cards("Qs Qd"), cards("Qh 7h 2c 3s")
    assert poker.evaluate(cards("As Ks"), cards("Qs Js Ts")) == 7462
    assert list(poker.evaluate_many([cards("As Ks")], cards("Qs Js Ts"))) == [7462]
    assert poker.showdown([hand, other], board).winners == (1,)
    assert poker.equity([hand, other], board, dead=cards("Jh")[0]).wins == (6, 37)
    assert len(poker.outs([hand, other], board)[0]) == 7
    assert poker.classify(other, board).made == "set"
    assert poker.indexer(2).index(hand) == poker.indexer(2).index("AsKs")
    with pytest.raises(InputError, match="Qh is repeated"):
        poker.evaluate(hand, board + cards("Qh"))
    with pytest.raises(InputError, match=r"2c .*is not in the short-deck deck"):
        poker.game("short-deck").evaluate(hand, board)


def test_an_object_that_shows_no_one_card_is_refused():
    class Card:
        def __init__(self, text):
            self.text = text

        def __str__(self):
            return self.text

    unknown = next(pytest.importorskip("pokerkit").Card.parse("??"))
    for card in (unknown, Card("As Ks"), Card("AsKs"), Card(""), Card("51")):
        with pytest.raises(InputError, match="expected one card"):
            poker.card_ids([card])


def test_a_card_whose_number_and_name_disagree_is_refused():
    class Card(IntEnum):
        As, Ks = 0, 47

        def __str__(self):
            return self.name

    assert poker.card_ids([Card.Ks]) == [47]
    with pytest.raises(InputError, match="shows 'As', but its id 0 is 2c"):
        poker.card_ids([Card.As])


def their_ids(source):
    """In the order of ours."""
    if source == "treys":
        return list(map(pytest.importorskip("treys").Card.new, NAMES))
    if source == "rlcard":
        pytest.importorskip("rlcard")
        known = json.loads((files("rlcard") / "games/limitholdem/card2index.json").read_text())
        return [known[name[::-1].upper()] for name in NAMES]
    card = pytest.importorskip("pypokerengine.engine.card").Card
    return [card.from_str(name[::-1]).to_id() for name in NAMES]


@pytest.mark.parametrize("source", ["treys", "rlcard", "pypokerengine"])
def test_ids_of_other_libraries(source):
    theirs, rows = np.array(their_ids(source)), poker.deal(60, seed=1).reshape(10, 6, 7)
    assert poker.card_ids(theirs.tolist(), source=source.upper()) == list(range(52))
    assert poker.card_ids([theirs[3], "As"], source=source) == [3, 51]
    for kind in (np.int32, np.uint64):
        assert np.array_equal(poker.card_ids(theirs[rows].astype(kind), source=source), rows)
    frame = pandas.DataFrame(theirs[rows[0]])
    assert np.array_equal(poker.card_ids(frame, source=source), rows[0])
    assert poker.card_ids(theirs[rows[:0]], source=source).shape == (0, 6, 7)
    with pytest.raises(InputError, match="2c is repeated"):
        poker.card_ids([theirs[0]] * 2, source=source)
    for bad in {*range(-60, 400), theirs[0] + (1 << 32)} - set(theirs.tolist()):
        given = theirs[rows]
        given[4, 5, 6] = bad
        with pytest.raises(InputError, match=rf"item \(4, 5, 6\): {bad} is not .* of {source}"):
            poker.card_ids(given, source=source)
    with pytest.raises(InputError, match="item 0: the card 2c is not in the short-deck"):
        poker.game("short-deck").card_ids(theirs, source=source)
    with pytest.raises(TypeError):
        poker.card_ids(theirs.astype(float), source=source)


def test_an_int_of_treys_is_named():
    hand = their_ids("treys")[-5:]
    for call in (lambda: poker.evaluate(hand), lambda: poker.evaluate_many(np.array([hand]))):
        with pytest.raises(InputError, match=r'Ks in treys.*card_ids\(cards, source="treys"\)'):
            call()
    with pytest.raises(InputError, match="expected treys, rlcard, pypokerengine or uci"):
        poker.card_ids([1], source="deuces")


@pytest.mark.parametrize(
    "given",
    [
        ["QQ+", "AKs:0.5"],
        ("AA, KK", "QQ", "0.5(AKs)"),
        np.array(["QQ+", "AKs:0.5"]),
        pandas.Series(["QQ+", "AKs:0.5"]),
        {"QQ+": 1, "AKs": 0.5},
        {"JJ+": 1, "JJ": 0, "AKs:0.25": 2},
        {"QQ+": 1.0, **{("A" + suit, "K" + suit): 0.5 for suit in "cdhs"}},
    ],
    ids=str,
)
def test_a_range_as_parts(given):
    text, board = "QQ+,AKs:0.5", "Qh 7h 2c"
    assert poker.parse_range(given) == poker.parse_range(text)
    assert poker.format_range(given) == poker.format_range(text)
    assert list(poker.range_weights(given)) == list(poker.range_weights(text))
    assert poker.equity(["AhKh", given], board) == poker.equity(["AhKh", text], board)
    assert poker.hits(given, board) == poker.hits(text, board)


def test_long_lists_sets_and_omaha():
    hands = ["".join(pair) for pair in combinations(NAMES[32:], 2)]
    assert sum(poker.range_weights(hands)) == 190
    assert sum(poker.range_weights({"AA", "KK"})) == 12
    assert len(poker.game("omaha").parse_range({"AAKKds": 1, "AAKKss": 2})) == 30
    with pytest.raises(TypeError, match="no order"):
        poker.range_weights({"AA:0.5", "QQ+"})
    for bad, named in ((["Ah", "KK"], "KK"), (["AA", "ZZ"], "ZZ"), ({"AA": 1, "ZZ": 1}, "ZZ")):
        with pytest.raises(InputError, match=named):
            poker.equity([bad, "random"])


def test_none_of_them_is_imported():
    code = (
        "import sys; from lookup import poker; poker.card_ids([1], source='rlcard');"
        "print({'treys', 'rlcard', 'pypokerengine', 'numba', 'PyInstaller'} & set(sys.modules))"
    )
    assert run_python("-c", code).out == "set()\n"
