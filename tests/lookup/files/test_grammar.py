"""The grammar of files, rule by rule, and in random layouts that it allows."""

import csv
import io
import random
import tracemalloc
from itertools import chain, repeat

import pytest

from lookup import InputError, camel, dice, poker
from tests.helpers import FIVE_BIDS, NAMES, Peer, scaled

pd = Peer("pandas")

HERO, VILLAIN, BOARD = "Ad Kd", "Qs Qd", "Qh 7h 2c 9h 3s"  # the villain wins
ROW = f"{HERO},{VILLAIN},{BOARD}"


def rolls(source, **options):
    return list(dice.read_rolls(source, **options))


def refusal(read, lines, **options):
    with pytest.raises(InputError) as caught:
        read(lines, **options)
    return caught.value


@pytest.mark.parametrize("cell", ["Hand #{}", "#{}", "no. {}", '"a, #{}"', ""])
def test_a_row_is_split_before_anything_else(cell):
    rows = [f"{cell.format(number)},{ROW}" for number in range(1, 151)]
    assert poker.tally(["id,hero,villain,board", *rows]).second == 150
    rows = [f"{cell.format(number)},421" for number in range(1, 151)]
    assert rolls(["id,roll", *rows]) == ["421"] * 150
    rows = [f"{cell.format(number)},KK677,1" for number in range(1, 151)]
    assert camel.winnings(["id,hand,bid", *rows]) == 150 * 151 // 2


@pytest.mark.parametrize(
    ("read", "header", "bad", "good"),
    [
        (rolls, "name,roll", "Ann,", "Bob,421"),
        (camel.winnings, "name,hand,bid", "Ann,,", "Bob,KK677,28"),
        (poker.tally, "name,hero,villain,board", "Ann,none,none,none", f"Bob,{ROW}"),
        (poker.tally, "hero villain board", "A second title", ROW),
    ],
)
def test_below_a_header_there_are_no_titles(read, header, bad, good):
    assert refusal(read, [header, bad, good]).line == 2
    assert refusal(read, [header, good, bad]).line == 3


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("# columns: board hero villain", f"{BOARD} {HERO} {VILLAIN}"),
        ("\ufeffboard,hero,villain", f"{BOARD},{HERO},{VILLAIN}"),
        ("villain;id;hero;board", f"{VILLAIN};7;{HERO};{BOARD}"),
        ("# villain,hero,board,note", f"{VILLAIN},{HERO},{BOARD},x"),
        ("villain hero board", f"{VILLAIN} {HERO} {BOARD}"),
    ],
)
@pytest.mark.parametrize("first", [[], ["hero,villain,board"]])
def test_a_file_has_one_layout(first, header, row):
    error = refusal(poker.tally, [*first, *[ROW] * 40, header, *[row] * 40])
    assert error.line == len(first) + 41
    assert "a file of their own" in str(error)
    assert poker.tally([header, *[row] * 40, header, *[row] * 40]).wins == (0, 80)


def test_a_file_of_another_game_has_one_layout():
    assert refusal(camel.winnings, ["23456 34567", "# bid hand", "45678 23457"]).line == 2
    assert refusal(camel.winnings, ["hand,bid", "23456,34567", "bid,hand", "45678,23457"]).line == 3
    assert refusal(rolls, ["id,roll", "111,421", "roll,id", "652,112"]).line == 3
    assert rolls(["id,roll", "111,421", "id,roll", "112,652"]) == ["421", "652"]
    assert refusal(rolls, ["id,roll", "111,421", "id,wurf", "112,652"]).line == 3


@pytest.mark.parametrize(
    ("read", "lines", "columns", "named", "expected"),
    [
        (
            lambda lines, **options: poker.tally(lines, **options).second,
            ["# Board first, then both hands that play", f"{BOARD} {HERO} {VILLAIN}"],
            "board,hero,villain",
            "Board first",
            1,
        ),
        (
            lambda lines, **options: poker.tally(lines, **options).second,
            ["table,mine,theirs", *[f"{BOARD},{HERO},{VILLAIN}"] * 2] * 2,
            ["board", "hero", "villain"],
            "'table'",
            4,
        ),
        (
            lambda lines, **options: poker.tally(lines, **options).second,
            ["hero,villain,caller,board", f"{HERO},{VILLAIN},Jc Jd,{BOARD}"],
            "hero,villain,caller,board",
            "'caller'",
            1,
        ),
        (rolls, ["a,b,c,result", "4,2,1,421"], "die1,die2,die3,result", "a,b,c", ["421"]),
        (rolls, ["# a,b,c,result", "4,2,1,421"], ",,,roll", "a,b,c", ["421"]),
        (camel.winnings, ["stake,hand", "28,KK677"], "bid,hand", "no column for the bid", 28),
        (camel.winnings, ["7,KK677,28"], "id,hand,bid", "'7'", 28),
    ],
)
def test_a_refusal_names_columns_which_then_settles_it(read, lines, columns, named, expected):
    message = str(refusal(read, lines))
    assert named in message
    assert "--columns" in message or "--players" in message
    assert read(lines, columns=columns) == expected


def test_columns_replace_a_header_and_must_fit():
    assert poker.tally(["hero,villain,board", ROW], columns="villain,hero,board").first == 1
    assert poker.tally([ROW], columns="b,a,board", players="a,b").first == 1
    assert "hold the players" in str(refusal(poker.tally, [ROW], columns="hero,x,board"))
    assert "has 4 names" in str(refusal(poker.tally, [ROW], columns="id,hero,villain,board"))
    joined = ["hero,villain,board", ROW, "board,hero,villain", ROW]
    assert refusal(poker.tally, joined, columns="villain,hero,board").line == 3
    assert refusal(rolls, ["who,what", "Ann,", "Bob,421"], columns="name,roll").line == 2
    with pytest.raises(TypeError):
        poker.tally([ROW], columns=[1, 2, 3])


@pytest.mark.parametrize(
    ("command", "text", "columns", "printed"),
    [
        ("poker", f"7,{BOARD},{HERO},{VILLAIN}", "id,board,hero,villain", "2: 1"),
        ("rank", f"7,{VILLAIN},{BOARD}", "id,hand,board", "Three of a kind"),
        ("rank --game camel", "7,KK677", "id,hand", "Two pair"),
        ("rank --game 421", "111,124", "id,roll", "421"),
        ("dice", "111,124", "id,roll", "421\n"),
        ("camel --explain", "28,KK677", "bid,hand", "Part 2: 28"),
    ],
)
def test_every_command_takes_columns(handrank, command, text, columns, printed):
    run = handrank(*command.split(), "--columns", columns, stdin=text)
    assert printed in run.out, run.err
    assert "111" not in run.out


@pytest.mark.parametrize("cell", ["Jc Jd", '"J\u2663,10\u2666"', "Ad Jc", "jc # late"])
def test_an_ignored_column_holds_no_other_cards_in_any_row(cell):
    for usual in ("", "Ashley", "Ad Qh", '"folded"'):
        lines = ["hero,villain,board,caller", *[f"{ROW},{usual}"] * 50]
        assert poker.tally(lines).second == 50
        error = refusal(poker.tally, [*lines, f"{ROW},{cell}"])
        assert (error.line, error.token) == (52, "caller")
    assert poker.tally(["hero,villain,board,table", f"{ROW},S5"]).second == 1


@pytest.mark.parametrize("place", range(4))
def test_a_quoted_cell_of_two_lines_in_the_first_row(place):
    def row(note, *cells):
        return ",".join([*cells[:place], note, *cells[place:]])

    lines = [row("note", "hero", "villain", "board"), *[row('"a\nb"', HERO, VILLAIN, BOARD)] * 2]
    assert [deal.line for deal in poker.read_deals(io.StringIO("\n".join(lines)))] == [2, 4]


def test_whole_numbers_as_pandas_writes_them():
    hands, bids = zip(*map(str.split, FIVE_BIDS), strict=True)
    frame = pd.DataFrame({"hand": hands, "bid": map(float, bids)})
    for text in (frame.to_csv(), frame.to_csv(sep=" ", index=False, header=False)):
        assert "765.0" in text
        assert camel.winnings(io.StringIO(text)) == 6440
    for bid in ("765.5", "1.000", "765.", "765.0.0", "1.23E+11", "7.655e+02"):
        assert refusal(camel.winnings, [*FIVE_BIDS, f"AAAAA {bid}"]).line == 6
    assert camel.winnings(["AAAAA 7.650000000000000000e+02"]) == 765
    assert rolls([",0,1,2", "1,4,2,1"]) == ["421"]
    assert rolls(["id,roll", "1,4.21E+02"]) == rolls(["4.21e+02"]) == ["421"]
    assert rolls(["roll", "421.0", "652.0"]) == ["421", "652"]
    assert rolls(["d1,d2,d3", *["4.0,2.0,1.0"] * 3]) == ["421"] * 3


@pytest.mark.once
def test_comments_above_the_data_are_not_kept():
    def peak(count):
        comments = (f"# hand {number}: hero wins, {number}" for number in range(count))
        tracemalloc.start()
        try:
            assert poker.tally(chain(comments, repeat(ROW, 3))).second == 3
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)
    assert peak(12_000) < peak(3_000) + 50_000


def written(rng, columns):
    """A file of these columns, each a name and its cells, in a layout that the grammar allows."""
    count = len(columns[0][1])
    notes = ["", "fine", 'said "no", twice', "two\nlines", "Hand #7", "Jos\xe9", "a;b|c", "12.5"]
    others = [
        ("id", [str(90 + 3 * row) for row in range(count)]),
        ("remark", rng.choices(notes, [40] + [1] * 7, k=count)),
        ("when", ["2026-12-31 20:15"] * count),
    ]
    columns = [*columns, *rng.sample(others, rng.randrange(4))]
    rng.shuffle(columns)
    dress = rng.choice([str, str.upper, str.title])
    end = rng.choice(["\n", "\r\n"])
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    file = io.StringIO()
    writer = csv.writer(file, delimiter=rng.choice(",;\t|"), lineterminator=end, quoting=quoting)
    above = ["Friday night", "# saved by hand", "", "Exported on 2026-12-31", "# Player 2 wins"]
    file.writelines(line + end for line in rng.sample(above, rng.randrange(4)))
    writer.writerow([dress(name) for name, _ in columns])
    for row in zip(*(cells for _, cells in columns), strict=True):
        if rng.random() < 0.03:
            file.write(rng.choice(["", "# a break", '# she said "wait', "  "]) + end)
        writer.writerow(row)
    return io.BytesIO(file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))


def test_random_deals_in_random_layouts():
    rng = random.Random(26)
    for _ in range(scaled(400)):
        deals = [[NAMES[card] for card in rng.sample(range(52), 9)] for _ in range(60)]
        one, two = rng.choice([("hero", "villain"), ("player 1", "player 2"), ("p1", "p2")])
        places = [(one, [0, 1]), (two, [2, 3])]
        places += rng.choice(
            [[("flop", [4, 5, 6]), ("turn", [7]), ("river", [8])], [("board", range(4, 9))]]
        )
        places += rng.choice([[], [], [("best", [0, 5, 8])]])
        gap = rng.choice([" ", "", ", "])
        style = rng.choice(
            [{}, {}, {ord("T"): "10"}, str.maketrans("cdhs", "\u2663\u2666\u2665\u2660")]
        )
        columns = [
            (name, [gap.join(deal[at] for at in own).translate(style) for deal in deals])
            for name, own in places
        ]
        file = written(rng, columns)
        found = [[*deal.hands[0], *deal.hands[1], *deal.board] for deal in poker.read_deals(file)]
        assert found == deals, file.getvalue()


def test_random_bids_and_rolls_in_random_layouts():
    rng = random.Random(26)
    for _ in range(scaled(200)):
        hands = ["".join(rng.choices("23456789TJQKA", k=5)) for _ in range(40)]
        bids = [str(rng.randrange(1000, 99999)) for _ in hands]
        clean = camel.winnings(map(" ".join, zip(hands, bids, strict=True)))
        assert camel.winnings(written(rng, [("hand", hands), ("bid", bids)])) == clean
        thrown = ["".join(rng.choices("123456", k=3)) for _ in range(40)]
        assert rolls(written(rng, [("roll", thrown)])) == thrown
        by_die = [(f"die{at + 1}", [roll[at] for roll in thrown]) for at in range(3)]
        assert list(map(sorted, rolls(written(rng, by_die)))) == list(map(sorted, thrown))


@pytest.mark.parametrize(
    ("read", "lines", "options", "cause"),
    [
        (poker.tally, ["hero,villain,board"], {}, "no deals were found below the header"),
        (poker.tally, [f"Chapter {'x' * n}" for n in range(200)], {}, "is read as a title"),
        (poker.tally, ["hero,villain,board,note", f'{ROW},"open'], {}, "never closed"),
        (
            poker.tally,
            [ROW, "villain,hero,board", ROW],
            {"columns": "hero,villain,board"},
            "is another header",
        ),
        (camel.winnings, ["hand,hand,bid", "KK677,32T3K,1"], {}, "two columns of hands"),
        (camel.winnings, ["hand,bid", "KK677 32T3K,1"], {}, "is not a hand"),
    ],
)
def test_a_file_that_cannot_be_read_names_its_cause(read, lines, options, cause):
    assert cause in str(refusal(read, lines, **options))


@pytest.mark.parametrize("gap", [" ", ",", "\t"])
def test_bids_may_come_before_their_hands(gap):
    """Two pair beats one, so the bids count twice and once."""
    rows = [f"# bid{gap}hand", "28 KK677", "765 32T3K"]
    assert camel.winnings(rows) == 2 * 28 + 765


def test_the_last_header_holds_among_many_remarks_that_name_columns():
    remarks = [f"# {'x,' * count}hero,villain,board" for count in range(1, 150)]
    assert poker.tally([*remarks, "villain,hero,board", ROW]).first == 1
