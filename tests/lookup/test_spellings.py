"""Ordinary spellings and containers, everywhere that cards, rolls and ranges are read."""

import unicodedata

import numpy as np
import pytest

from lookup import InputError, camel, dice, poker
from tests.helpers import FIVE_BIDS, FOUR_DEALS, FOUR_DEALS_RESULT, NAMES, Peer

pd = Peer("pandas")

RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
SUIT_WORDS = ["clubs", "diamonds", "hearts", "spades"]


def in_words(card):
    return f"{RANK_WORDS[card // 4]} of {SUIT_WORDS[card % 4]}"


STYLES = {
    "suit first": lambda card: NAMES[card][::-1].upper(),
    "symbol first": lambda card: "♣♦♥♠"[card % 4] + NAMES[card][0].replace("T", "10"),
    "numbers": lambda card: f"{card // 4 + 2}{NAMES[card][1]}",
    "suit and number": lambda card: f"{NAMES[card][1]}{card // 4 + 2}",
    "characters": lambda card: unicodedata.lookup(f"playing card {in_words(card)}"),
    "words": lambda card: in_words(card).title(),
    "file names": lambda card: in_words(card).replace(" ", "_").replace("two", "2"),
}


@pytest.fixture(params=STYLES.values(), ids=STYLES)
def spelt(request):
    return lambda text, gap=" ": gap.join(map(request.param, poker.card_ids(text)))


def test_every_card(spelt):
    for gap in (" ", ", "):
        assert poker.card_ids(spelt(NAMES[:52], gap)) == list(range(52))
    assert poker.card_ids([spelt([name]) for name in NAMES[:52]]) == list(range(52))


def test_every_function(spelt):
    hand, board = spelt("Ah Kh"), spelt("Qh 7h 2c")
    assert poker.evaluate(spelt("As Ks Qs Js Ts")) == 7462
    assert poker.evaluate_many([hand], [spelt([card]) for card in ("Qh", "Jh", "Th")])[0] == 7462
    assert poker.classify(hand, board).made == "ace high"
    assert poker.equity([hand, "QQ+,AKs"], board).shares[0] == pytest.approx(0.443056, abs=1e-6)
    assert poker.parse_range(hand) == {("Ah", "Kh"): 1}
    with pytest.raises(InputError, match=r"Ah .*is repeated"):
        poker.evaluate(f"{hand} {board} Ah")


def test_files(spelt, handrank):
    deals = [deal.split() for deal in FOUR_DEALS]
    assert str(poker.tally(["Friday", *map(spelt, deals)])) == FOUR_DEALS_RESULT
    rows = [f"{spelt(d[4:])},{spelt(d[:2])},{spelt(d[2:4])}" for d in deals]
    assert str(poker.tally(["board,hero,villain", *rows])) == FOUR_DEALS_RESULT
    labelled = [
        f"Board: {spelt(d[4:])} Hero: {spelt(d[:2])} Villain: {spelt(d[2:4])}" for d in deals
    ]
    assert str(poker.tally(labelled)) == FOUR_DEALS_RESULT
    with pytest.raises(InputError, match="groups hold 5, 2 and 2"):
        poker.tally([spelt(deals[0]), *rows])
    with pytest.raises(InputError, match="line 1"):
        poker.tally([spelt(deals[0][1:]) + " oops", *FOUR_DEALS])
    assert handrank("equity", "AhKh", "QsQd", "--board", spelt("Qh"), spelt("7h")).status == 1


def test_runs_jokers_and_near_misses():
    assert poker.card_ids("SAHK c10d2 14h11s 🂢🃑") == poker.card_ids("AsKh Tc2d AhJs 2sAc")
    game = poker.game("holdem", jokers=4)
    assert game.card_names("Joker 🃏 JOKER, red joker") == ["Jk"] * 4
    for text in ("Joker", "🂬", "1s", "15s", "S1", "AsHK", "ace of swords", "ace"):
        with pytest.raises(InputError, match=r"is not a card|is a joker"):
            poker.card_ids(text)


@pytest.mark.parametrize("title", ["St Louis", "DJ night", "c1,c2,c3,c4,c5,c6,c7,c8,c9"])
def test_a_title_is_no_card_with_its_suit_first(title):
    assert str(poker.tally([title, *FOUR_DEALS])) == FOUR_DEALS_RESULT


def test_the_real_faces_of_poker_dice():
    game = dice.game("poker-dice")
    for roll in ("AAKKQ", "aakkq", "A,A,K,K,Q", list("AAKKQ"), (14, 14, 13, 13, 12)):
        assert game.describe(roll) == game.describe("66554")
    assert game.describe("AAKKQ").category == "two pair"
    assert game.evaluate("910JQK") == game.evaluate("9 10 J Q K") == game.evaluate(12345)
    assert game.best_keep("AAKQ9", "AAAAA", 2).keep == (6, 6)
    for lines in (["A night out", "AAKKQ", "9TJQK"], ["n,roll", "1,AAKKQ", "2,9TJQK"]):
        assert list(game.read_rolls(lines)) == ["66554", "12345"]
    for roll in ("AAKK2", "A A K K 2", ("A", "A", "K", "K", 2), "AAKK8"):
        with pytest.raises(InputError, match="not a roll"):
            game.evaluate(roll)
    with pytest.raises(InputError, match="line 1"):
        list(game.read_rolls(["AAKKX", "AAKKQ"]))
    with pytest.raises(InputError):
        dice.evaluate("AKQ")


def test_pyarrow():
    pa = pytest.importorskip("pyarrow")
    royal = ["As", "Ks", "Qs", "Js", "Ts"]
    column = pa.chunked_array([[" ".join(royal)]])
    for cards in (pa.array(royal), list(pa.array(royal)), column[0], pa.array([royal])[0]):
        assert poker.evaluate(cards) == 7462
    assert poker.evaluate_many(column)[0] == poker.evaluate(pa.array([51, 47, 43, 39, 35])) == 7462
    assert poker.evaluate_many(["As Ks"], pa.scalar("Qs Js Ts"))[0] == 7462
    for lines in (pa.array(FOUR_DEALS), list(pa.array(FOUR_DEALS, pa.large_string()))):
        assert str(poker.tally(lines)) == FOUR_DEALS_RESULT
    assert camel.winnings(pa.array(FIVE_BIDS)) == 6440
    assert camel.describe(pa.scalar("32T3K")).category == "pair"
    assert dice.evaluate(pa.scalar("421")) == dice.evaluate(pa.array([4, 2, 1])) == 56
    assert poker.equity(list(pa.array(["AA", "KK"]))) == poker.equity(["AA", "KK"])
    with pytest.raises(InputError, match=r"line 2: .*missing value"):
        poker.tally(pa.array([FOUR_DEALS[0], None]))


@pytest.mark.parametrize("kind", ["Int64", "UInt8"])
def test_integers_that_allow_gaps(kind):
    hands, boards = (
        np.array([[51, 47], [50, 46]]),
        pd.DataFrame([[43, 39, 35], [42, 38, 34]], dtype=kind),
    )
    assert list(poker.evaluate_many(hands, boards)) == [7462, 7462]
    assert (
        poker.evaluate(hands[0], boards.iloc[0])
        == poker.evaluate_many(hands, boards.iloc[0])[0]
        == 7462
    )
    assert poker.showdown_many([hands, hands], boards).tolist() == [[1, 0], [0, 1]]
    boards.iloc[1, 1] = None
    with pytest.raises(InputError, match=r"row 1: .*missing value"):
        poker.evaluate_many(hands, boards)
