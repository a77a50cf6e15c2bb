"""However a file's columns are shuffled and named, the answer is the clean file's, or an error."""

import io

import pytest

from lookup import InputError, camel, dice, poker
from tests.helpers import FIVE_BIDS

ROW = "Qh 7h 2c 9h 3s Ad Kd Qs Qd"  # with the board first, the queens win
USUAL = "Ad Kd Qs Qd Qh 7h 2c 9h 3s"
THE_DEAL = ((("Ad", "Kd"), ("Qs", "Qd")), ("Qh", "7h", "2c", "9h", "3s"))


def dealt(lines, **options):
    return [(deal.hands, deal.board) for deal in poker.read_deals(lines, **options)]


@pytest.mark.parametrize(
    "header",
    [
        "board hero villain",
        "Format: board hero villain",
        "# columns: board hero villain",
        "Board | Player 1 cards | Player 2 cards",
        "flop turn river hand 1 hand 2",
        "boardCards heroHand villainHand",
        "board, first player, second player",
    ],
)
def test_a_list_of_names_is_obeyed(header):
    assert dealt(["Friday night", header, "# more", ROW, ROW, ROW]) == [THE_DEAL] * 3
    assert dealt([header, *(ROW.split() * 3)], cards_per_deal=9) == [THE_DEAL] * 3


@pytest.mark.parametrize(
    "header",
    [
        "board,hole,opp",
        "board hero villain note",
        "# id, board, then hero and villain",
        "# Board first, then both hands that play",
        "# Player 2 beats player 1",
        "Hero, Villain, Friday",
        "board hands",
        "table,hero,villain",
        "# old: board hero villain, now unused",
        "Villain vs Hero",
        "board hero villain who_wins",
        "hero1 villain1 hero2 villain2 board for Friday",
    ],
)
def test_a_line_that_may_give_another_order_is_refused(header):
    with pytest.raises(
        InputError, match=r"may give the order .* or be a remark.*--columns"
    ) as caught:
        poker.tally(["", header, "# more", ROW])
    assert caught.value.line == 2


@pytest.mark.parametrize(
    "title",
    [
        "Player 1 vs Player 2",
        "Player 1 vs Player 2 last night",
        "# hero first, board last",
        "# Player 2 wins",
        "Hands of player 1 and player 2",
        "# Hand 2",
        "# Two cards for each player, then the board (Vegas trip)",
        "Hand 2: hero vs villain",
        "River City Casino",
        "Board meeting",
    ],
)
@pytest.mark.parametrize("row", [USUAL, "AdKd QsQd Qh7h2c9h3s"])
def test_a_line_that_agrees_is_harmless(title, row):
    assert dealt([title, row]) == [THE_DEAL]


def test_loose_and_alternating_names():
    assert dealt(["villain (BB),hero (SB),board", "Qs Qd,Ad Kd,Qh 7h 2c 9h 3s"]) == [THE_DEAL]
    for gap in " ,":
        lines = ["hero1 villain1 hero2 villain2 board", *["Ad Qs Kd Qd Qh7h2c9h3s"] * 3]
        assert dealt([line.replace(" ", gap) for line in lines]) == [THE_DEAL] * 3
    lines = ["hero1 villain1 hero2 villain2 board", *["As Ks Ad Kd Qh 7h 2c 9h 3s"] * 3]
    assert poker.tally(lines).first == 3
    with pytest.raises(InputError, match="do not fit the header"):
        poker.tally(["player1 player2 hand1 hand2 board", USUAL])
    with pytest.raises(InputError, match="may give the order of the columns"):
        poker.tally(["# board hero villain", "hero villain board", USUAL])


def test_the_note_says_what_happened(caplog):
    poker.tally(["board hero villain", ROW])
    poker.tally(["board,hero,villain", "Qh 7h 2c 9h 3s,Ad Kd,Qs Qd"])
    assert not caplog.messages
    poker.tally(["Hero vs Villain", "# board hero villain", ROW])
    assert caplog.messages == [
        "line 2: this comment is obeyed as a header",
        "line 1: skipped as a title: 'Hero vs Villain'",
    ]


BLACK, WHITE = "2H 3D 5S 9C KD", "2C 3H 4S 8C AH"


@pytest.mark.parametrize(
    "line",
    [
        f"Whte: {WHITE} Black: {BLACK}",
        f"Black: {WHITE} Black: {BLACK}",
        f"Ann: {WHITE} Bob: {BLACK}",
        f"Hero: {WHITE} Black: {BLACK}",
        f"Hero: {BLACK} White: {WHITE}",
    ],
)
def test_labels_are_the_first_lines(line):
    with pytest.raises(InputError, match="expected the labels 'Black' and 'White'") as caught:
        poker.tally([f"Black: {BLACK} White: {WHITE}", line])
    assert caught.value.line == 2


def test_rows_with_labels_and_without_do_not_mix():
    plain = f"{BLACK} {WHITE}"
    assert poker.tally([plain, f"Hand 2: {plain}"]).second == 2
    for labelled in (f"Hero: {BLACK} Villain: {WHITE}", f"Villain: {WHITE} Hero: {BLACK}"):
        with pytest.raises(InputError, match="line 2: expected labels for every player in every"):
            poker.tally([plain, labelled])
        with pytest.raises(InputError, match=r"line 2: .* found none"):
            poker.tally([labelled, plain])
    with pytest.raises(InputError, match="line 2: the players have 0 and 10 cards"):
        poker.tally([f"Black: {BLACK} White: {WHITE}", f"White: {plain}"])
    with pytest.raises(InputError, match="found 'Board'"):
        poker.tally([f"Board: {ROW}"])


@pytest.mark.parametrize(
    "rows",
    [
        ["KK677,1,000"],
        ["32T3K,765,ann", "KK677,1,500"],
        ["KK677,1,500", "32T3K,765,ann"],
        ["32T3K,765,"] * 5000 + ["KK677,12,345,"],
        ["32T3K,765,7", "KK677,1,050"],
    ],
)
def test_a_bid_with_a_comma(rows):
    with pytest.raises(InputError, match=r"may be the number 1.* or .* the column 'player'"):
        camel.winnings(["hand,bid,player", *rows])


def test_a_column_of_numbers_after_the_bid():
    for ids in (["001", "002", "003", "010", "011"], ["7", "99", "100", "250", "1000"]):
        rows = [f"{line.replace(' ', ',')},{id}" for line, id in zip(FIVE_BIDS, ids, strict=True)]
        assert camel.winnings(["hand,bid,player", *rows]) == 6440


def test_bets_with_commas(handrank):
    def paid(bets):
        return handrank("showdown", "AsAd", "KsKd", "QsQd", "--board", "2c7h9d3s4s", "--bets", bets)

    for bets in ("1,500 900", "1,000,900", "2,5 10", "1,500, 900", "1,500;900"):
        assert "may be one amount or two" in paid(bets).err
    assert paid("1,500,900").out == paid("1 500 900").out == paid("1, 500, 900").out != ""


@pytest.mark.parametrize("place", [0, 1, 3])
def test_ditto_marks_swallow_no_deal(place):
    def row(*cells):
        return ",".join([*cells[1 : place + 1], cells[0], *cells[place + 1 :]])

    cards = "Ad Kd", "Qs Qd", "Qh 7h 2c 9h 3s"
    lines = [row("note", "hero", "villain", "board"), row("x", *cards), *[row('"', *cards)] * 2]
    with pytest.raises(InputError, match=r"line 3: .* ditto marks"):
        poker.tally(lines)


@pytest.mark.parametrize("rows", [1, 3000])
def test_a_quoted_line_is_no_comment(rows):
    row = 'Ad Kd,Qs Qd,Qh 7h 2c 9h 3s,"see\n# 1\n#2 as well"\n# a comment, with a " in it\n'
    deals = list(poker.read_deals(io.StringIO("hero,villain,board,note\n" + row * rows)))
    assert [deal.line for deal in deals] == list(range(2, 4 * rows, 4))


def test_a_title_alone_is_not_blamed():
    with pytest.raises(InputError, match="'Rolls 2024' is read as a title; no rolls were found"):
        list(dice.read_rolls(["Rolls 2024"]))
