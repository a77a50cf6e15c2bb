"""Sources, encodings and limits, which the three games share."""

import codecs
import io
import pickle
import tracemalloc
from itertools import chain, repeat

import pytest

from lookup import InputError, camel, dice, poker
from tests.helpers import FIVE_BIDS, FOUR_DEALS, FOUR_DEALS_RESULT, scaled

GAMES = pytest.mark.parametrize(
    ("read", "lines", "expected"),
    [(poker.tally, FOUR_DEALS, FOUR_DEALS_RESULT), (camel.winnings, FIVE_BIDS, "6440")],
    ids=["poker", "camel"],
)


class Trickle(io.RawIOBase):
    """A pipe that hands over one byte at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, size):
        return self.data.read(1)


@GAMES
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(read, lines, expected, encoding, newline):
    rows = [lines[0], "# Résumé", "", ";;;", *(line.replace(" ", "\xa0") for line in lines[1:])]
    data = newline.join(rows).encode(encoding)
    assert str(read(io.BytesIO(data))) == str(read(Trickle(data))) == expected
    bad = newline.join([*rows, "oops"]).encode(encoding)
    for source in (io.BytesIO(bad), Trickle(bad)):
        with pytest.raises(InputError) as caught:
            read(source)
        assert caught.value.line == len(rows) + 1


@GAMES
def test_kinds_of_source(read, lines, expected, tmp_path):
    path = tmp_path / "input.txt"
    path.write_bytes(codecs.BOM_UTF8 + "\n".join(lines).encode())
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        sources = [path, str(path), text, binary, iter(lines), [f"{line}\r\n" for line in lines]]
        assert [str(read(source)) for source in sources] == [expected] * len(sources)
        assert not text.closed


@pytest.mark.parametrize("read", [poker.tally, camel.winnings])
def test_unusable_sources(read, tmp_path):
    for source in ([], [""], ["# nothing", ";;"], io.BytesIO(), io.StringIO()):
        with pytest.raises(InputError, match="empty"):
            read(source)
    for source in (None, 3, b"deals.txt", [1, 2], {}):
        with pytest.raises(TypeError):
            read(source)
    for source in (tmp_path / "missing", tmp_path):
        with pytest.raises(OSError, match=tmp_path.name):
            read(source)
    with pytest.raises(InputError, match="binary"):
        read(io.BytesIO(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))
    with pytest.raises(InputError, match="encoding"):
        read(io.TextIOWrapper(io.BytesIO(b"\xff\xfe2\0"), encoding="utf-8"))


@GAMES
@pytest.mark.parametrize("cell", ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#WERT!"])
def test_a_spreadsheets_failed_cell_is_no_comment(read, lines, expected, cell):
    with pytest.raises(InputError) as caught:
        read([*lines, ",".join([cell, *lines[0].split()[1:]])])
    assert caught.value.token == cell
    assert str(read([*lines, "#TODO: more", "#", "#####"])) == expected


@pytest.mark.parametrize(
    ("read", "text", "saved_as"),
    [
        (poker.tally, "2♣ 5♥ A♠ K♠ 6♣ 4♣ Q♣ K♥ 3♠", "utf-8"),
        (poker.tally, FOUR_DEALS[0] + "\n2♣ 5♥ A♠ K♠ 2♦ 4♦ Q♦ K♥ 3♠", "utf-8"),
        (poker.tally, "hero,villain,board\n2♣ 5♥,A♠ K♠,2♦ 4♦ Q♦ K♥ 3♠", "utf-8"),
        (poker.tally, "ann,bob,board\nQs Qd,As Ad,Kh 9c 4d 7s 2♣", "utf-8-sig"),
        (poker.tally, FOUR_DEALS[0], "utf-8-sig"),
        (poker.tally, FOUR_DEALS[0], "utf-16"),
        (camel.winnings, "\n".join(FIVE_BIDS), "utf-8-sig"),
        (lambda file: list(dice.read_rolls(file)), "⚃⚁⚀\n654", "utf-8"),
        (lambda file: list(dice.read_rolls(file)), "421\n654", "utf-8-sig"),
    ],
)
def test_text_mode_in_the_wrong_encoding(read, text, saved_as):
    """As `open(path)` gives it on Windows."""
    with pytest.raises(InputError):
        read(io.TextIOWrapper(io.BytesIO(text.encode(saved_as)), "cp1252"))


def test_errors_carry_their_place_through_pickling(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text(f"{FOUR_DEALS[0]}\n\n2C 5H AS KS 2D 4D QD KH 1S\n")
    with pytest.raises(InputError, match=r"deals\.txt, line 3: '1S'") as caught:
        poker.tally(path)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, ValueError)
    assert (copy.source, copy.line, copy.token) == (str(path), 3, "1S")
    assert str(copy) == str(caught.value)


def test_quoted_input_is_escaped_and_cut():
    with pytest.raises(InputError) as caught:
        poker.tally([FOUR_DEALS[0], "\x1b[2J\u202e" + "x" * 10_000])
    assert str(caught.value).isprintable()
    with pytest.raises(InputError) as caught:
        poker.tally([FOUR_DEALS[0], "x" * 10_000])
    assert len(str(caught.value)) < 200


def test_an_endless_line_is_refused_at_the_limit():
    class Endless:
        served = 0

        def read(self, size):
            self.served += size
            return b"A" * size

    source = Endless()
    with pytest.raises(InputError, match=r"line 1: .* 16 MiB"):
        poker.tally(source)
    assert source.served < 17 << 20


@pytest.mark.once
def test_the_longest_line_is_exactly_16_mib():
    longest = FOUR_DEALS[0].ljust(16 << 20)
    assert poker.tally([FOUR_DEALS[0], longest]).second == 2
    with pytest.raises(InputError, match=r"line 2: .* 16 MiB"):
        poker.tally([FOUR_DEALS[0], longest + " "])


def test_endless_prose_is_not_all_taken_for_titles():
    with pytest.raises(InputError, match="line 1: 'yes'"):
        poker.tally(repeat("yes"))
    with pytest.raises(InputError, match="line 1: 'yes'"):
        poker.tally(["yes " * 2000, *FOUR_DEALS])


@pytest.mark.once
def test_a_tally_keeps_nothing_as_it_goes():
    def peak(rounds):
        tracemalloc.start()
        try:
            assert poker.tally(chain.from_iterable(repeat(FOUR_DEALS, rounds))).draws == rounds
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(100)  # the vector kernel makes its table on first use
    assert peak(scaled(100_000)) < peak(3_000) + 50_000


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["111 222", "421 654"], ["111", "222", "421", "654"]),
        (["111", "222", "4 2 1", "6 5 4 333"], ["111", "222", "421", "654", "333"]),
        (["111 222 4,2,1"], ["111", "222", "421"]),
        (["id,roll", "1,111", "2,222", "3,421 # a win", "4,654"], ["111", "222", "421", "654"]),
    ],
)
def test_rolls_after_a_run_of_plain_ones(lines, expected):
    """Before Python 3.11.5, a possessive group kept the start of a repeat that failed."""
    assert list(dice.read_rolls(lines)) == expected


def test_bids_after_a_run_of_plain_rows():
    rows = [line.replace(" ", ",") for line in FIVE_BIDS]
    rows[3] += " # a remark"
    assert camel.winnings(["hand,bid", *rows]) == 6440
