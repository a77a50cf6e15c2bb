import io
import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from lookup import ENGINE, InputError, poker
from lookup._files.reader import read_file
from lookup.poker._files.deals import DealFormat
from tests.helpers import FOUR_DEALS, FOUR_DEALS_RESULT, NAMES, random_hands, scaled

TEN = "8C TS KC 9H 4S 7D 2S 5D 3S AC"
SUIT_FORMS = {"c": "cC♣♧", "d": "dD♦♢", "h": "hH♥♡", "s": "sS♠♤"}


def lines_of(deals):
    return [" ".join(NAMES[card] if card < 52 else "Jk" for card in deal) for deal in deals]


def outcome(tally):
    return tally.first, tally.second, tally.draws


def by_phevaluator(deals):
    leads = Counter()
    for deal in deals:
        one, other = (deal[:5], deal[5:]) if len(deal) == 10 else (deal[:2] + deal[4:], deal[2:])
        lead = evaluate_cards(*other) - evaluate_cards(*one)
        leads[(lead > 0) - (lead < 0)] += 1
    return leads[1], leads[-1], leads[0]


def test_the_four_known_deals():
    assert str(poker.tally(FOUR_DEALS)) == FOUR_DEALS_RESULT
    each = [outcome(poker.tally([deal])) for deal in FOUR_DEALS]
    assert each == [(0, 1, 0), (1, 0, 0), (1, 0, 0), (0, 0, 1)]


def test_project_euler_54(corpus):
    assert str(poker.tally(corpus / "euler54-poker.txt")) == "1: 376\n2: 624\nD: 0"


@pytest.mark.parametrize("size", [9, 10])
def test_long_files_against_phevaluator(size):
    deals = random_hands(scaled(40_000), size)
    expected, lines = by_phevaluator(deals), lines_of(deals)
    assert outcome(poker.tally(io.StringIO("\r\n".join(lines)))) == expected
    text = " ".join(lines)
    for wrapped in ([text], text.split(), textwrap.wrap(text, 70)):
        assert outcome(poker.tally(wrapped, cards_per_deal=size)) == expected


@st.composite
def spelt_deals(draw):
    deal = draw(st.lists(st.integers(0, 51), min_size=9, max_size=10, unique=True))
    marks = ["", " ", "  ", "\t", ",", ", ", ";", " | ", "\xa0", '","', "\u3000"]
    gaps = st.just(draw(st.sampled_from(marks)))
    line = draw(gaps)
    for rank, suit in (NAMES[card] for card in deal):
        line += draw(st.sampled_from([rank, rank.lower(), rank.replace("T", "10")]))
        line += draw(st.sampled_from([*SUIT_FORMS[suit], SUIT_FORMS[suit][2] + "\ufe0f"]))
        line += draw(gaps)
    return deal, draw(st.sampled_from(["{}", "[{}]", "{} # a note"])).format(line)


@given(spelt_deals())
def test_any_spelling_gives_the_same_result(case):
    deal, line = case
    assert outcome(poker.tally([line, line])) == by_phevaluator([deal, deal])


@pytest.mark.skipif(ENGINE != "native", reason="the Python engine has no scanner")
@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", ", "),
        lambda text: text.lower().replace("t", "10"),
        lambda text: text.replace(" ", "").replace("\n", "\n;;;\n"),
        lambda text: text.translate(str.maketrans("CDHS", "♣♦♥♠")),
        lambda text: text.replace("H", "♥\ufe0f").replace("T", "10"),
        lambda text: re.sub("(.{6})(.{6})(.*)", r"Black: \1White:\2Board = \3", text),
        lambda text: re.sub("(.{6})(.{6})(.*)", r"board: \3 villain: \2hero: \1", text),
        lambda text: "\n".join(f"Deal {n}: {s}" for n, s in enumerate(text.split("\n"), 100)),
    ],
)
def test_ordinary_forms_are_read_in_bulk(rewrite):
    text = rewrite("\n".join(FOUR_DEALS * 2000))
    assert outcome(poker.tally(io.StringIO(text))) == (4000, 2000, 2000)
    batches = read_file(io.StringIO(text), DealFormat(poker.game("holdem")._spec), None)
    assert len(list(batches)) < 20


@pytest.mark.parametrize("row", [0, 2])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2C 5H AS KS 2D 4D QD KH 3X", "'3X' is not a card"),
        ("2C5HASKS2D4DQDKH3X", "'3X' in"),
        ("2C+5H+AS+KS+2D+4D+QD+KH+3S", "not a card"),
        ("2C 5H AS KS 2D 4D QD KH AS", r"As \(written 'AS'\) is repeated"),
        ("2C 5H AS KS 2D 4D QD KH", "found 8"),
        ("2C 5H AS KS 2D 4D QD KH 3S 4S 5S", "found 11"),
        ("2C 5H AS KS 2D 4D QD KH 3S#", "'3S#'"),
        ("[2D 4D QD KH 3S] [2C 5H] [AS KS]", "brackets hold 5, 2 and 2"),
    ],
)
def test_a_bad_deal_is_an_error_even_at_the_top(line, message, row):
    with pytest.raises(InputError, match=message) as caught:
        poker.tally([*FOUR_DEALS[:row], line, *FOUR_DEALS[row:]])
    assert caught.value.line == row + 1


@pytest.mark.parametrize(
    "line", ["[[2C 5H] [AS KS] [2D 4D QD KH 3S]]", "[2C 5H][AS KS][2D 4D QD][KH][3S]"]
)
def test_brackets_that_fit_the_layout(line):
    assert poker.tally([line]).second == 1


@pytest.mark.parametrize("title", ["Hands as dealt", "c1,c2,c3,c4,c5,c6,c7,c8,c9", "2026-12-25"])
def test_titles_are_skipped_only_above_the_data(title, caplog):
    assert str(poker.tally([title, *FOUR_DEALS])) == FOUR_DEALS_RESULT
    assert f"line 1: skipped as a title: '{title}'" in caplog.text
    with pytest.raises(InputError, match="line 5"):
        poker.tally([*FOUR_DEALS, title])
    with pytest.raises(InputError, match="no deals"):
        poker.tally([title])


def test_a_stray_byte_in_a_comment_costs_no_deal():
    data = "2♣ 5♥ A♠ K♠ 2♦ 4♦ Q♦ K♥ 3♠ # caf".encode() + b"\xe9\n" + FOUR_DEALS[1].encode()
    assert outcome(poker.tally(io.BytesIO(data))) == (1, 1, 0)


def test_read_deals():
    first, _, _, last = poker.read_deals(["# four deals", *FOUR_DEALS])
    assert (first.line, first.hands) == (2, (("2c", "5h"), ("As", "Ks")))
    assert (last.line, last.board) == (5, ("9s", "As", "Kd", "Jc", "9d"))
    (deal,) = poker.read_deals(TEN.split(), cards_per_deal=10)
    assert str(deal) == "Line 10: 8c Ts Kc 9h 4s | 7d 2s 5d 3s Ac"


def test_the_first_deal_sets_the_layout():
    with pytest.raises(InputError, match="line 2: expected 10 cards, as on line 1, found 9"):
        poker.tally([TEN, FOUR_DEALS[0]])
    with pytest.raises(InputError, match="line 2: expected 9 cards, as on line 1, found 10"):
        poker.tally([FOUR_DEALS[0], TEN])


def test_rewrapped_files():
    lines = textwrap.wrap(" ".join(FOUR_DEALS), 80)
    with pytest.raises(InputError, match="--cards 9"):
        poker.tally(lines)
    assert str(poker.tally(lines, cards_per_deal=9)) == FOUR_DEALS_RESULT
    with pytest.raises(InputError, match="line 3: 2 cards left over"):
        poker.tally([*lines, "2c 3c"], cards_per_deal=9)
    with pytest.raises(InputError, match="line 4: the card 2c is repeated"):
        poker.tally([*lines, "2c 3c", "2c"], cards_per_deal=9)
    with pytest.raises(InputError, match="9 or 10"):
        poker.tally(lines, cards_per_deal=8)


@pytest.mark.parametrize(
    ("game", "held", "shared", "deck"),
    [
        (poker.game("omaha"), 4, 5, range(52)),
        (poker.game("omaha"), 6, 5, range(52)),
        (poker.game("omaha-hi-lo"), 5, 5, range(52)),
        (poker.game("stud-hi-lo"), 7, 0, range(52)),
        (poker.game("short-deck"), 2, 5, range(16, 52)),
        (poker.game("razz"), 7, 0, range(52)),
        (poker.game("deuce-seven"), 5, 0, range(52)),
        (poker.game("badugi"), 4, 0, range(52)),
        (poker.game("holdem", wild="2", jokers=3), 2, 5, range(55)),
    ],
    ids=str,
)
def test_variants_tally_as_their_showdowns_go(game, held, shared, deck):
    deals = random_hands(300, 2 * held + shared, deck)
    shares = [game.showdown([d[:held], d[held : 2 * held]], d[2 * held :]).shares for d in deals]
    leads = Counter((one > other) - (one < other) for one, other in shares)
    lines = lines_of(deals)
    assert outcome(game.tally(lines)) == (leads[1], leads[-1], leads[0])
    assert game.tally(" ".join(lines).split(), cards_per_deal=len(deals[0])) == game.tally(lines)
