"""Input that once gave a confident wrong answer, a hang or a raw exception."""

import bz2
import copy
import ctypes
import gzip
import io
import lzma
import pickle
import tracemalloc
from array import array
from itertools import count, cycle, repeat

import numpy as np
import pytest

from lookup import InputError, TableError, camel, dice, poker
from tests.helpers import FIVE_BIDS, FOUR_DEALS, Peer, run_python

pd = Peer("pandas")


def rolls(source):
    return list(dice.read_rolls(source))


@pytest.mark.parametrize(
    ("read", "line", "rest"),
    [
        *(
            (camel.winnings, line, FIVE_BIDS)
            for line in ("32T3K:765", "3,2,T,3,K,765", "32T 3K 765", "hand=32T3K/765", "3-2-T-3-K")
        ),
        *((rolls, line, ["421"]) for line in ("652.5", "6/5/2", "Bob:652", "Bob=6.5.2", "Bob652")),
    ],
)
def test_data_is_no_title(read, line, rest):
    with pytest.raises(InputError) as caught:
        read([line, *rest])
    assert caught.value.line == 1


@pytest.mark.parametrize(
    ("read", "line", "rest"),
    [
        *((camel.winnings, line, FIVE_BIDS) for line in ("#NV,765", "##### 765", "###;765")),
        *((rolls, line, ["421"]) for line in ("#NV", "421,#####", "#####,421", "#YOK")),
        (poker.tally, "##### 5H AS KS 2D 4D QD KH 3S", FOUR_DEALS),
    ],
)
def test_a_lost_cell_is_no_comment(read, line, rest):
    for lines in ([line, *rest], [*rest, line]):
        with pytest.raises(InputError) as caught:
            read(lines)
        assert caught.value.line == lines.index(line) + 1


def test_comments_are_still_comments():
    comments = ["# 32T3K 765", "##### Part 2 #####", "### 32T3K 765", "# 765", "//AAAAA,1"]
    assert camel.winnings([*comments, *FIVE_BIDS, *comments]) == 6440
    # With no space and no lower-case letter, it could as well be a spreadsheet's error.
    for doubtful in ("#32T3K 765", "#AAAAA,1"):
        with pytest.raises(InputError, match="start it with '# '"):
            camel.winnings([*FIVE_BIDS, doubtful])


def test_plain_titles():
    for title in ("Rolls 2024", "Rolls, Friday night", "2026-12-25", "Roll call", "Round 1"):
        assert rolls([title, "421", "4,2,1", "652 111"]) == ["421", "421", "652", "111"]
    with pytest.raises(InputError, match=r"'Game of 421' may be a title .* start it with '#'"):
        rolls(["Game of 421", "421"])


@pytest.mark.parametrize(
    "text",
    [
        "roll,count\n421,125\n652,3",
        "Count;ROLL\n125;421\n333;6-5-2",
        "roll count\n421 125\n652 333",
        ",roll\n111,421\n112,652",
        "id,die1,die2,die3\n111,4,2,1\n112,6,5,2",
        'roll,note,more\n421,x\n"6,5,2",y,',
        "wurf,count\n421,125\n652,3",
        "roll1,roll2\n421,652",
    ],
)
def test_columns_of_rolls(text):
    assert rolls(io.StringIO(text)) == ["421", "652"]


@pytest.mark.parametrize(
    "text",
    [
        "ann,bob\n421,652",
        "id roll note\n111 421",
        "wurf,zahl\n421,125",
        "roll,note\n421,x\n652,333",
        "roll,count\n4,2,1,125",
        "Roll log\n421 652",
        "id,roll\n1,\n2,421",
    ],
)
def test_doubtful_columns_of_rolls(text):
    with pytest.raises(InputError):
        rolls(io.StringIO(text))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("bid,hand", "{1},{0}"),
        ("Bid Hand", "{1} {0}"),
        (";Hand;note;Bid", "22222;{0};a, b;{1}"),
        ("hand,bid", "{0} {1}"),
    ],
)
def test_columns_of_bids(header, row):
    assert camel.winnings(["Day 7", header, *(row.format(*x.split()) for x in FIVE_BIDS)]) == 6440


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_a_compressed_file_is_named(compress):
    with pytest.raises(InputError, match="compressed"):
        camel.winnings(io.BytesIO(compress("\n".join(FIVE_BIDS).encode())))


def test_text_where_a_path_belongs():
    for text in ("\n".join(FIVE_BIDS), "\n".join(FIVE_BIDS * 1000)):
        with pytest.raises(InputError, match=r"text, not a path: .*splitlines"):
            camel.winnings(text)
    with pytest.raises(FileNotFoundError, match="if this is data"):
        camel.winnings(FIVE_BIDS[0])


@pytest.mark.parametrize(
    "arguments",
    [
        "equity AhKh QsQd --board Qh 7h 2c",
        "equity AhKh QsQd --board=Qh 7h2c",
        "equity AhKh QsQd --board Qh7h2c 3s",
        "equity AhKh QsQd --dead 3h 4h",
        "equity AhKh QsQd --board 'Qh 7h 2c'",
        "equity 'Ah Kh' 'Qs Qd'",
        "equity AhKh QQ+, AKs",
        "showdown AhKh QsQd --board Qh7h2c3s 4s",
    ],
)
def test_an_argument_that_the_shell_split(handrank, arguments):
    status, out, err = handrank(*arguments.split())
    assert (status, out, "double quotes" in err) == (1, "", True)


def test_arguments_that_are_whole(handrank):
    assert "25.56%" in handrank("equity", "--board", "Qh7h2c", "AhKh", "QsQd").out
    assert (
        handrank("equity", "--dead", "3h", "AhKh", "QsQd", "--board", "Qh 7h 2c", "As??").status
        == 0
    )
    assert '"Ah ??" "Kh ??"' in handrank("equity", "Ah", "Kh", "QQ").err
    assert "3 QQ" in handrank("equity", "Ah ??", "Kh ??", "QQ", "--samples", "9").out


def test_a_joker_is_not_two_ranks(handrank):
    for wild in ("Jk", "2,Jk", "joker"):
        assert "--jokers" in handrank("showdown", "AsKsQsJsTs", "--wild", wild).err
    assert poker.game("holdem", wild="JK") is poker.game("holdem", wild="J,K")


@pytest.fixture(params=["pandas", "polars"])
def frames(request):
    return pytest.importorskip(request.param)  # polars has no free-threaded build


def test_a_frame_is_not_read_by_labels_or_columns(frames):
    for call, columns in [
        (poker.equity, {"AA": ["Ah", "Qs"], "KK": ["Kh", "Qd"]}),
        (
            lambda rows: poker.showdown(rows, "2c 3c 9d"),
            {"AsKs": ["Ah", "Qs"], "7d7h": ["Kh", "Qd"]},
        ),
        (poker.tally, {FOUR_DEALS[0]: FOUR_DEALS[1:]}),
        (camel.winnings, {FIVE_BIDS[0]: FIVE_BIDS[1:]}),
        (dice.evaluate, {"1": [4], "2": [2], "3": [1]}),
        (dice.sort, {"111": [4, 6, 3], "222": [2, 5, 3], "333": [1, 2, 3]}),
    ]:
        with pytest.raises(TypeError, match="DataFrame"):
            call(frames.DataFrame(columns))


def test_a_series_gives_its_values(frames):
    assert camel.winnings(frames.Series(FIVE_BIDS)) == 6440
    assert dice.sort(frames.Series([221, 421])) == [421, 221]
    assert poker.equity(frames.Series(["AcAs", "KhKd"])).wins[0] == 1_388_072
    with pytest.raises(TypeError, match="to_dict"):
        poker.equity([pd.Series({"AsAh": 1, "KsKh": 0}), "QQ"])


@pytest.mark.parametrize(
    ("module", "first", "second"),
    [
        (poker, 'game = "poker"\nranks = "TJQKA"', 'game = "poker"\nranks = "TJQKA"\nwins = "low"'),
        (dice, 'game = "421"', 'game = "421"\npoints."421" = 0'),
    ],
)
def test_a_copy_keeps_its_rules(generate, tmp_path, module, first, second):
    def build(rules):
        (tmp_path / "rules.toml").write_text(f'name = "mine"\n{rules}')
        assert generate("build", tmp_path / "rules.toml").status == 0
        return module.game("mine")

    hand = "As Ks Qs Js Ts" if module is poker else 421
    old = build(first)
    best, pickled = old.evaluate(hand), pickle.dumps(old)
    assert pickle.loads(pickled) == old
    assert build(second) != old
    assert copy.copy(old).evaluate(hand) == copy.deepcopy(old.evaluate)(hand) == best
    for data in (pickled, pickle.dumps(old.evaluate)):
        with pytest.raises(TableError, match="other rules"):
            pickle.loads(data)


def test_out_over_the_input():
    rows = np.array([range(7)] * 8, np.uint16)
    for cards in (rows, memoryview(rows)):
        with pytest.raises(InputError, match="share no memory"):
            poker.evaluate_many(cards, out=memoryview(rows).cast("B").cast("H")[:8])
    code = """if True:
        from lookup import InputError, poker
        memory = memoryview(bytearray([0, 1, 2, 3, 4, 5] * 4))
        cards = memory[:12].cast("B", (2, 6))
        print(*poker.evaluate_many(cards, out=memory[12:16].cast("H")))
        try:
            poker.evaluate_many(cards, out=memory[10:14].cast("H"))
        except InputError as error:
            print(error, *memory[10:12])
    """
    strength = poker.evaluate(range(6))
    expected = f"{strength} {strength}\nexpected out to share no memory with the cards 4 5\n"
    assert run_python("-c", code) == (0, expected, "")


@pytest.mark.parametrize(
    "call",
    [
        lambda: poker.evaluate(repeat(0)),
        lambda: poker.evaluate("As Ks", cycle(["2c", "3c"])),
        lambda: poker.describe(range(10**18)),
        lambda: poker.card_ids(count()),
        lambda: poker.equity(repeat("random")),
        lambda: poker.equity([repeat(0), "AA"]),
        lambda: poker.equity(["AA", "KK"], dead=repeat("2c")),
        lambda: poker.showdown(repeat("As Ks Qs Js Ts"), one_deck=False),
        lambda: poker.showdown(["As Ks Qs Js Ts"], bets=repeat(1)),
        lambda: poker.outs(repeat("As Ks"), "2c 3c 4c"),
        lambda: poker.evaluate_many(["As Ks"], repeat("2c")),
        lambda: poker.evaluate_many([repeat(0)]),
        lambda: poker.game("holdem", wild=repeat("2")),
        lambda: poker.tally(FOUR_DEALS, players=repeat("ann")),
        lambda: dice.evaluate(repeat(1)),
    ],
)
def test_endless_input_is_refused(call):
    with pytest.raises(InputError):
        call()


def test_the_error_for_endless_input_states_the_real_limit():
    with pytest.raises(InputError, match="expected 2 to 10 players, found more"):
        poker.equity(repeat("random"))
    with pytest.raises(InputError, match="expected a bet for each player, found more"):
        poker.showdown(["As Ks Qs Js Ts"], bets=repeat(1))


@pytest.mark.parametrize(
    ("read", "good", "word"),
    [
        *((poker.tally, FOUR_DEALS[0], word) for word in ("As ", "As", "x ", "A♠ ", "a:")),
        (lambda source: poker.tally(source, cards_per_deal=9), FOUR_DEALS[0], "As "),
        *((rolls, "421", word) for word in ("4 ", "4", "x ")),
        *((camel.winnings, FIVE_BIDS[0], word) for word in ("AAAAA 1 ", "A")),
    ],
)
def test_a_long_line_is_refused_in_little_memory(read, good, word):
    line = word * (2_000_000 // len(word))
    for text in (line, f"{good}\n{line}"):
        source = io.BytesIO(text.encode())
        tracemalloc.start()
        try:
            with pytest.raises(InputError):
                read(source)
            assert tracemalloc.get_traced_memory()[1] < 4.6 * line.__sizeof__()
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize("kind", [ctypes.c_uint16, ctypes.c_uint16.__ctype_be__, ctypes.c_long])
def test_buffers_that_name_their_byte_order(kind):
    royal = (kind * 5)(51, 47, 43, 39, 35)
    for cards in (royal, memoryview(royal)):
        assert poker.evaluate(cards) == poker.evaluate_many([[0]], cards)[0] == 7462
        assert poker.categories(cards) == array("B", [0] * 5)
    assert (
        dice.evaluate((kind * 3)(4, 2, 1)) == dice.evaluate(memoryview((kind * 3)(4, 2, 1))) == 56
    )


def test_out_with_a_stride_and_a_named_byte_order():
    unaligned = np.frombuffer(bytearray(9), np.uint16, offset=1)
    for whole in ((ctypes.c_uint16 * 4)(), unaligned):
        for cards in (["As Ks Qs Js Ts"] * 2, np.array([[51, 47, 43, 39, 35]] * 2)):
            whole[0] = whole[2] = 0
            poker.evaluate_many(cards, out=memoryview(whole)[::2])
            assert list(whole) == [7462, 0, 7462, 0]


def test_numpy_text_as_a_board():
    assert poker.evaluate_many(["As Ks"], np.str_("Qs Js Ts")) == array("H", [7462])
