"""Deal files whose headers, labels or groups say where the cards are."""

import csv
import io
import random
from itertools import permutations

import pytest

from lookup import InputError, poker
from tests.helpers import FOUR_DEALS, FOUR_DEALS_RESULT, NAMES, Peer, random_hands, scaled
from tests.lookup.poker.test_deals import by_phevaluator, outcome

pd = Peer("pandas")

QUEENS, ACES, BOARD = "Qs Qd", "As Ad", "Kh 9c 4d 7s 2c"
THE_DEAL = ((("Qs", "Qd"), ("As", "Ad")), ("Kh", "9c", "4d", "7s", "2c"))


def dealt(lines, **options):
    """Twice over, so that the scanner reads the last line too."""
    first, second = poker.read_deals([*lines, lines[-1]], **options)
    assert (first.hands, first.board) == (second.hands, second.board)
    assert (first.line, second.line) == (len(lines), len(lines) + 1)
    return first.hands, first.board


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " | ", ", "])
@pytest.mark.parametrize(
    "names",
    [("player1", "player2", "board"), ("Hero", "VILLAIN", "Community"), ("P 1", "p_2", "Board")],
)
def test_a_header_is_obeyed_in_any_order(names, delimiter):
    columns = [*zip(names, (QUEENS, ACES, BOARD), strict=True), ("best", "As")]
    for order in permutations(columns):
        lines = list(map(delimiter.join, zip(*order, strict=True)))
        assert dealt(lines) == dealt(["Friday night", "", *lines]) == THE_DEAL


@pytest.mark.parametrize(
    "text",
    [
        "river,turn,flop,hand2,hand1\n2c,7s,Kh9c4d,AsAd,QsQd",
        "flop1,flop2,flop3,turn,river,hero1,hero2,villain1,villain2\nKh,9c,4d,7s,2c,Qs,Qd,As,Ad",
        "p2c1,p2c2,p1_card_1,p1_card_2,board\nAs,Ad,Qs,Qd,Kh 9c 4d 7s 2c",
        "Board,,,,,Player 1,,Player 2,\nKh,9c,4d,7s,2c,Qs,Qd,As,Ad",
        "player1,hand1,player2,hand2,board\nAnn,Qs Qd,Bob,As Ad,Kh 9c 4d 7s 2c",
        "turn,villain,hero,board\n7,As Ad,Qs Qd,Kh 9c 4d 7s 2c",
        "#,board,p1,p2\n#17,Kh 9c 4d 7s 2c,Qs Qd,As Ad",
        "# board,p1,p2\nKh 9c 4d 7s 2c,Qs Qd,As Ad",
        "board player 1 player 2\nKh9c4d7s2c QsQd AsAd",
        "board player1 player2\nKh 9c 4d 7s 2c Qs Qd As Ad",
        "board,p1,p2\nKh 9c 4d 7s 2c Qs Qd As Ad",
        "board,p1,p2\nKh 9c 4d 7s 2c;Qs Qd;As Ad # a note, and more",
        'sep=,\nboard,p1,p2\n"Kh,9c,4d,7s,2c","Qs,Qd","As,Ad"',
        "| board | p1 | p2 |\n|---|---|---|\n| Kh 9c 4d 7s 2c | Qs Qd | As Ad |",
        "Board: Kh 9c 4d 7s 2c  Hero: Qs Qd  Villain: As Ad",
        "Deal 3: Player 2: AsAd, player 1: QsQd, flop: Kh9c4d, turn: 7s, river: 2c",
        '{"board": ["Kh", "9c", "4d", "7s", "2c"], "p1": "QsQd", "p2": "AsAd"}',
        "Ann: Qs Qd  Bob: As Ad  Table: Kh 9c 4d 7s 2c",
        # These titles agree with the usual order, or say nothing of it.
        "ann,bob,table\nQs Qd,As Ad,Kh 9c 4d 7s 2c",
        "Hero vs Villain\nQs Qd As Ad Kh 9c 4d 7s 2c",
        "Board games night\nQsQd AsAd Kh9c4d7s2c",
        "0,1,2,3,4,5,6,7,8\nQs,Qd,As,Ad,Kh,9c,4d,7s,2c",
        ",".join(f"card {at}" for at in range(1, 10)) + "\nQs,Qd,As,Ad,Kh,9c,4d,7s,2c",
        # Uneven spacing is no grouping.
        "Qs Qd As Ad Kh  9c 4d7s 2c",
        "Qs, Qd As Ad Kh 9c 4d 7s 2c",
        "Qs,Qd As,Ad Kh,9c,4d,7s,2c",
        "Qs Qd | As Ad | Kh 9c 4d, 7s, 2c",
        "Qs Qd As Ad Kh 9c 4d 7s [2c]",
    ],
)
def test_forms_of_one_deal(text):
    assert dealt(text.splitlines()) == THE_DEAL


@pytest.mark.parametrize(
    "text",
    [
        f"board,ann,bob\n{BOARD},{QUEENS},{ACES}",
        f"ann,bob,board\n{QUEENS},{ACES},{BOARD}",
        f"p1,p2,table\n{QUEENS},{ACES},{BOARD}",
        f"p1,p2,board,flop\n{QUEENS},{ACES},{BOARD},Kh 9c 4d",
    ],
)
def test_names_that_can_mean_only_one_thing(text):
    assert dealt(text.splitlines()) == THE_DEAL


def test_columns_of_the_users_own(handrank):
    lines = ["id,table,Bob,ann1,ann2,hero", f"7,{BOARD},{ACES},Qs,Qd,Ann"]
    assert dealt(lines, players=["ann", "bob"], board="table") == THE_DEAL
    with pytest.raises(InputError, match="--players and --board"):
        poker.tally(lines)
    with pytest.raises(InputError, match="no column or label is named 'eve'"):
        poker.tally(lines, players=["ann", "eve"], board="table")
    with pytest.raises(InputError, match="no column or label is named 'ann'"):
        poker.tally(FOUR_DEALS, players=["ann", "bob"])
    found = handrank("poker", "--players", "bob,ann", "--board", "table", stdin="\n".join(lines))
    assert found.out == "1: 1\n2: 0\nD: 0\n"


def test_labels_follow_the_player():
    black, white = "Black: 2H 3D 5S 9C KD", "White: 2C 3H 4S 8C AH"
    assert outcome(poker.tally([f"{black}  {white}", f"{white}  {black}"])) == (0, 2, 0)
    assert outcome(poker.tally([f"{black}  {white}"], players="white,black")) == (1, 0, 0)


@pytest.mark.parametrize(
    "above", [[], ["Ah Kh Qs Qd Qh 7h 2c 9s 3s"], ["Ah Kh,Qs Qd,Qh 7h 2c 9s 3s"]]
)
@pytest.mark.parametrize(
    "line",
    [
        "[Qh 7h 2c 9s 3s] Ah Kh Qs Qd",
        "Qh 7h 2c 9s 3s,Ah Kh,Qs Qd",
        "Qh 7h 2c 9s 3s\tAh Kh\tQs Qd",
        "Qh 7h 2c 9s 3s  Ah Kh  Qs Qd",
        '"Qh,7h,2c,9s,3s","Ah,Kh","Qs,Qd"',
        "Qh7h2c9s3s AhKh QsQd",
        "Qh7h2c 9s 3s AhKh QsQd",
        "Qh,7h,2c,9s,3s Ah,Kh Qs,Qd",
        "Qh,7h,2c,9s,3s,Ah Kh,Qs Qd",
        "Ah Kh | Qh 7h 2c 9s 3s | Qs Qd",
        "Ah Kh,Qs Qd,Jc Jd,Qh 7h 2c",
        "[Ah Kh] [Qs Qd] [Jc Jd] [Qh 7h 2c]",
        "AhKh QsQd JcJd,Qh 7h 2c",
        "Ah Kh Qs,Qd,Qh 7h 2c 9s 3s",
    ],
)
def test_groups_that_cut_across_hands(above, line):
    with pytest.raises(InputError, match=r"hold .* cards: expected 2 for each") as caught:
        poker.tally([*above, line])
    assert caught.value.line == len(above) + 1


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("flop1,flop2,flop3,turn,river,a,b,c,d\nKh,9c,4d,7s,2c,Qs,Qd,As,Ad", 1, "--columns flop1,"),
        (f"table,ann,bob\n{BOARD},{QUEENS},{ACES}", 1, "--players ann,bob --board table"),
        (f"p1,p2,board,flop\n{QUEENS},{ACES},{BOARD},Kh 9c 5d", 2, "'flop' holds 'Kh 9c 5d'"),
        (f"id,p1,p2,board\n1,{QUEENS},{ACES},Kh 9c 4d 7s", 2, "4 of 5 cards.*--skip-unfinished"),
        (f"id,p1,p2,board\n1,Qs,Qd {ACES},{BOARD}", 2, "have 1 and 3 cards"),
        (f"id,p1,p2,board\n1,,,\n2,{QUEENS},{ACES},{BOARD}", 2, "it has no hands"),
        (f"id,p1,p2,board\n1,TBD,TBD,TBD\n2,{QUEENS},{ACES},{BOARD}", 2, "'TBD'"),
        (f"id,p1,p2,board\n1,{QUEENS},{ACES},{BOARD}\n{QUEENS},{ACES},x", 3, "expected 4 cells"),
        (f'id,p1,p2,board\n"a\nb",{QUEENS},{ACES},{BOARD}\n2,{QUEENS},{ACES},"Kh', 4, "quotes"),
        (f"id,p1,p2,board\n1,{QUEENS},{ACES},{BOARD}\n#2,{QUEENS},{ACES},{BOARD}", 3, "comment"),
        ("Black: 2H 3D 5S 9C  White: 2C 3H 4S 8C AH", 1, "4 under 'Black' and 5 under 'White'"),
        ("Black: 2H 3D 5S 9C KX  White: 2C 3H 4S 8C AH", 1, "4 under 'Black' and 5 under 'KX"),
    ],
)
def test_refusals(text, line, message):
    with pytest.raises(InputError, match=message) as caught:
        poker.tally(io.StringIO(text))
    assert caught.value.line == line


@pytest.mark.parametrize(
    "garble",
    [
        lambda line: line.encode().decode("cp1252", "replace"),
        lambda line: line.encode("ascii", "replace").decode(),
        lambda line: line.encode("ascii", "xmlcharrefreplace").decode(),
        lambda line: line.encode("ascii", "backslashreplace").decode(),
        lambda line: line.encode("ascii", "ignore").decode(),
        lambda line: "C2 H5 SA SK D2 D4 DQ HK S1",
        lambda line: "the hands that were dealt at the first table on that night were " + line,
    ],
)
def test_a_garbled_first_deal_is_no_title(garble):
    with pytest.raises(InputError) as caught:
        poker.tally([garble("2♣ 5♥ A♠ K♠ 2♦ 4♦ Q♦ K♥ 3♠"), *FOUR_DEALS])
    assert caught.value.line == 1


@pytest.mark.parametrize("sep", [",", ";", "\t"])
@pytest.mark.once
def test_a_long_file_from_pandas(sep):
    deals, rng = random_hands(scaled(20_000), 9), random.Random(1)
    names = [[NAMES[card] for card in deal] for deal in deals]
    notes = ["", "fine", 'said "no", twice', "two\nlines", "#1"]
    frame = pd.DataFrame(
        {
            "board": [cards[4:] for cards in names],
            "note": [
                rng.choice(notes if at > 9000 or at < 50 else notes[:2]) for at in range(len(deals))
            ],
            "villain": ["".join(cards[2:4]) for cards in names],
            "hero": [" ".join(cards[:2]) for cards in names],
        }
    )
    text = frame.to_csv(sep=sep)
    assert outcome(poker.tally(io.StringIO(text))) == by_phevaluator(deals)
    reader = csv.reader(io.StringIO(text), delimiter=sep)
    starts = [reader.line_num + 1 for _ in reader][:-1]
    assert [deal.line for deal in poker.read_deals(io.StringIO(text))] == starts


def test_a_row_for_each_deal(handrank, tmp_path, monkeypatch):
    rows = list(
        csv.DictReader(io.StringIO(handrank("poker", "--csv", stdin="\n".join(FOUR_DEALS)).out))
    )
    assert [(row["line"], row["winner"]) for row in rows] == list(zip("1234", "211D", strict=True))
    assert (rows[1]["category1"], rows[1]["category2"]) == ("flush", "straight")
    assert rows[3]["strength1"] == rows[3]["strength2"] == str(poker.evaluate("9s 9d As Kd Jc"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=a,b").write_text("Ks Kc Qd Jd As 2s Qc Jc 3c 4d 8s Kh 9c")
    out = handrank("poker", "--csv", "=a,b", "=a,b", "--game", "omaha-hi-lo").out
    assert [row[:3] for row in csv.reader(io.StringIO(out))][1:] == [["'=a,b", "1", "D"]] * 2
    assert handrank("poker", "--csv", "--json").status == 2


def test_a_header_over_rewrapped_lines():
    words = [word for deal in FOUR_DEALS for word in deal.split()[4:] + deal.split()[:4]]
    assert str(poker.tally(["board hero villain", *words], cards_per_deal=9)) == FOUR_DEALS_RESULT
