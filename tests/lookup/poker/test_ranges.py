import random
import re
from fractions import Fraction

import pytest

from lookup import InputError, poker


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *(("AhKh", 1), ("Ah Kh", 1), ("AK", 16), ("AKs", 4), ("AKo", 12), ("ka", 16), ("A10s", 4)),
        *(("QQ+", 18), ("A2s+", 48), ("KTo+", 36), ("AJ+", 48), ("random", 1326), ("RANDOM", 1326)),
        *(("22-55", 24), ("55-22", 24), ("A5s-A2s", 16), ("JTs-76s", 20), ("QTo-86o", 60)),
        *(("QQ+ AKs", 22), ("qq+;aks", 22), ("QQ+, KK, AsAh", 18), ("22+,AA:0", 72)),
        *(("Ah9h-Ah2h", 8), ("8s8h+", 7), ("JTs - 87s", 16), ("A5-", 64), ("KX+", 368)),
        *(("5%-10%", 70), ("10%-5%", 70), ("5-10%", 70), ("0%-10%", 130), ("2xs+", 312)),
    ],
)
def test_counts(text, count):
    assert len(poker.parse_range(text)) == count


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("JTs-87s", "JTs T9s 98s 87s"),
        ("K9o+", "K9o KTo KJo KQo"),
        ("A4-A2", "A2 A3 A4"),
        ("J♥10♦ – 9♥8♦:0.5", "JhTd:0.5 Th9d:0.5 9h8d:0.5"),  # noqa: RUF001
        ("JdAh+", "AhJd AhQd AhKd"),
        ("3h3s-, Kc4c-", "3h3s 2h2s Kc4c Kc3c Kc2c"),
        ("QhQs-TsTh", "QhQs JhJs ThTs"),
        ("K4s- AA", "K4s K3s K2s AA"),
        ("Qxs+", "Qxs Kxs Axs"),
        ("3xo-, Kx-Qx", "3xo 2xo Kx Qx"),
    ],
)
def test_spans(short, long):
    assert poker.parse_range(short) == poker.parse_range(long)


def test_the_later_weight_stands():
    assert poker.parse_range("AKs:0.5, KsAs:.25 AhKh") == {
        ("As", "Ks"): 0.25,
        ("Ah", "Kh"): 1,
        ("Ad", "Kd"): 0.5,
        ("Ac", "Kc"): 0.5,
    }


@pytest.mark.parametrize(
    "junk",
    [
        *("AKx", "ZZ", "A", "As", "AAs", "AKs++", "AKs-QTs", "AKs-AQo", "22-A2", "AK--", "QQ+-AA"),
        *(
            "AA:",
            "AA:x",
            "AA:-1",
            "AA:2",
            "AA:nan",
            "AA:1e-400",
            "AA:0.5:1",
            "AhKhQh",
            "AhAh+",
            "Ah9h-Ad2d",
            "Kx-A2",
        ),
    ],
)
def test_junk_is_named(junk):
    with pytest.raises(InputError, match=re.escape(f"'{junk}'")) as caught:
        poker.parse_range(f"QQ+,{junk},22")
    assert caught.value.token == junk


@pytest.mark.parametrize("text", ["", " , ", "AA:0"])
def test_empty_ranges(text):
    with pytest.raises(InputError, match="empty"):
        poker.parse_range(text)


def test_ranges_in_other_games():
    short_deck = poker.game("short-deck")
    assert len(short_deck.parse_range("random")) == 630
    assert short_deck.parse_range("77-,A7s-") == short_deck.parse_range("66,77,A6s,A7s")
    with pytest.raises(InputError, match="6789TJQKA"):
        short_deck.parse_range("22+")
    with pytest.raises(InputError, match="ranges cannot be used in razz"):
        poker.game("razz").parse_range("AA")


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("2d2c: 1,AhKs: 0.5", "2d2c,AhKs:0.5"),
        ("AA,[40]AQs,KJo[/40],[12.5]AhKh[/12.5]", "AA,AQs:0.4,KJo:0.4,AhKh:0.125"),
        ("AA [55]22[/55]", "AA,22:0.55"),
        ("#Range0#AA,99:0.75", "AA,99:0.75"),
        ("AQ@50,TT+!AA", "AQ:0.5,TT-KK"),
        ("AA,TT+!AA!QQ@25", "AA,TT:0.25,JJ:0.25,KK:0.25"),
        ("(JJ+,AK)!(KK,AKo)", "JJ,QQ,AA,AKs"),
        ("*", "random"),
        ("0.8(AKs), 40%(ATs-AQs, 22), 0.5(0.5(33))", "AKs:0.8,ATs-AQs:0.4,22:0.4,33:0.25"),
        ("44-,AA:50%", "22,33,44,AA:0.5"),
        ("Ax", "A2+"),
        ("Kxs", "K2s+,AKs"),
        ("10%", "66+,A9s+,KJs+,ATo+"),
        ("100%:0.5", "random:0.5"),
        ('{"AA": 0.5, "KK": 1}', "AA:0.5,KK"),
        ("[22], [33], (44, 55), AA:1,75, KK:0, 66", "22-66,AA,75"),
    ],
)
def test_ranges_from_other_tools(written, plain):
    assert poker.parse_range(written) == poker.parse_range(plain)


def test_a_solvers_1326_numbers():
    numbers = ["0"] * 1326
    numbers[0], numbers[51 * 50 // 2 + 47] = "1", "0.25"
    expected = {("2d", "2c"): 1, ("As", "Ks"): 0.25}
    assert poker.parse_range("#Range0#" + " ".join(numbers)) == expected
    with pytest.raises(InputError, match=r"1,326 weights, .* found 1,325"):
        poker.parse_range(" ".join(numbers[1:]))


def test_the_best_hands():
    assert [len(poker.parse_range(text)) for text in ("0.5%", "10%", "15%")] == [6, 130, 196]
    assert set(poker.parse_range("random!99.9%")) == set(poker.parse_range("32o"))
    with pytest.raises(InputError, match="only for plain hold'em"):
        poker.game("short-deck").parse_range("10%")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "AA:0,75",
            "AA: 0,75, KK",
            "AA(25)",
            "AA[75]",
            "AA (25)",
            "AA{25}",
            "AhKh(25)",
            "AA(75%)",
        ),
        *("AA 75%", "75% AA", "[55]AA", "[40]AA[/50]", "AA[/40]", "25(AA)", "0.5(AA", "AA:50"),
        *("AA@150", "!AA", "AA!", "101%", "0.1%", "(" * 99 + "AA"),
    ],
)
def test_a_weight_is_never_read_as_a_hand(text):
    with pytest.raises(InputError):
        poker.equity([text, "KK"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA,50%\nKK,25%", "may be a weight, or more hands: write 'AA:50%'"),
        ("AA,50%", "AA:50%"),
        ("AA 75, KK 25", "AA:75%"),
        ("AA 75", "AA:75%"),
        ("AA 33, KK 66", "may be a weight"),
        ("AA,50\nKK,100", "weight"),
        ("AA@0,75", r"one weight, or a weight and a hand: write 'AA:0\.75'"),
        ("AA@12,75", "'AA@12.75'"),
        ("QQ- 88", "may be the span 'QQ-88', or 'QQ-' and all below it"),
        ("A5s- A2s", "may be the span"),
        ("AA)),KK]", "closes no group"),
        ("(AA,KK", "is not closed"),
        ("(AA,KK]", "closes no group"),
        ("AA,xx", "any hand, or any suited hand"),
        ("AK:xx", "hands that two parts share"),
    ],
)
def test_text_with_two_readings(text, message):
    with pytest.raises(InputError, match=message):
        poker.equity([text, "QQ"])


def test_no_sheet_of_weights_is_read_as_hands():
    rng, classes = (
        random.Random(1),
        ["AA", "KK", "AKs", "QJo", "T9s", "TT", "A5s-A2s", "AhKh", "JJ+"],
    )
    for _ in range(2000):
        within, between = rng.sample([" ", "\t", ",", ", ", ";", "\n", "\r\n", " | "], 2)
        unit, order = rng.choice(["", "%"]), rng.choice([1, 1, -1])
        hands = rng.sample(classes, rng.randint(2, 5))
        rows = [(each, f"{rng.choice([25, 75, 33, 50, 66, 87, 100, 5])}{unit}") for each in hands]
        if within.strip(" ") != between.strip(" ") and not {within, between} <= {"\n", "\r\n"}:
            with pytest.raises(InputError):
                poker.parse_range(between.join(within.join(row[::order]) for row in rows))


@pytest.mark.parametrize(
    "text",
    ["AA,KK,22", "AA 22", "AA,22,KK,33", "AA,KK\n77,66\nAK,22", "T9,98,87,76", "QQ+ 76", "10%,72o"],
)
def test_hands_that_look_like_numbers(text):
    parts = map(poker.parse_range, text.replace(",", " ").split())
    assert set(poker.parse_range(text)) == set().union(*parts)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("98s+", "98s", "AKs,KQs,QJs,JTs,T9s,98s"),
        ("KQo+:0.5", "KQo:0.5", "AKo:0.5,KQo:0.5"),
        ("54s-", "54s,53s,52s", "54s,43s,32s"),
        ("AK-", "Ax", "AK-32"),
        ("QhJh+", "QhJh", "AhKh,KhQh,QhJh"),
        ("QQ,50%", "QQ:0.5", "50%"),
        ("72o\n10%", "72o:0.1", "10%,72o"),
        ("AA 75", "AA:0.75", "AA,75s,75o"),
        ("AA@0.5", "AA:0.005", "AA:0.5"),
        ("AA@1", "AA:0.01", "AA"),
        ("AA:0.5,QQ+", "AA:0.5,KK,QQ", "AA,KK,QQ"),
        ("AA:0,QQ+", "KK,QQ", "AA,KK,QQ"),
        ("AA,AA:0.5", "AA", "AA:0.5"),
        ("Ax,Kx:0.5", "Ax,KQ-K2:0.5", "AQ-A2,Kx:0.5"),
        ("0.5(AA),0.25(QQ+)", "AA:0.5,KK-QQ:0.25", "QQ+:0.25"),
        ("TT+!KK:0.5,QQ-99", "AA:0.5,QQ-TT:0.5,99", "AA:0.5,QQ-99"),
        ({"AA": 0.5, "KK+": 1}, "AA:0.5,KK", "AA,KK"),
        ({("As", "Ks"): 0.5, ("Ks", "As"): 1.0}, "AsKs:0.5", "AsKs"),
        (["AA:0.5", "KK+"], "AA:0.5,KK", "AA,KK"),
    ],
)
def test_the_advice_for_each_meaning_gives_that_meaning(text, first, second):
    for call in (poker.parse_range, poker.range_weights, lambda text: poker.equity([text, "22"])):
        with pytest.raises(InputError) as refusal:
            call(text)
    advice = re.search("write '(.*?)' for the first, or '(.*?)' for", str(refusal.value)).groups()
    assert list(map(poker.parse_range, advice)) == list(map(poker.parse_range, (first, second)))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("AA,0.5", "AA:0.5"),
        ("KK\t0.25\nQQ\t1", "KK:0.25"),
        ("AKs 100", "AKs"),
        ("AA@0,5", "AA:0.5"),
    ],
)
def test_the_advice_for_a_sheet_gives_its_weight(text, meant):
    with pytest.raises(InputError) as refusal:
        poker.parse_range(text)
    advice = re.search("(?:write|as in) '?(.*?)(?:'|$)", str(refusal.value))[1]
    assert poker.parse_range(advice) == poker.parse_range(meant)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("15%@50", "another order.*'15%:50%'"),
        ("Ax@50", "x is a suit.*'Ax:50%'"),
        ("random,AA:0.5,QQ+", "two weights"),
        ("AA@100,KK@100,*@2", "two weights"),
        ("KK,QQ+:0.5," + "[22]," * 100, "two weights"),
    ],
)
def test_other_dialects(text, message):
    with pytest.raises(InputError, match=message):
        poker.parse_range(text)


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("QQ+,AA:0.5", 15),
        ("QQ+,AA", 18),
        ("QQ+,KK+:0.5,AsAh:0", 11.5),
        ("AK,AKs,AKs:0.5", 14),
        ("AKs+,32s-,K9s+", 24),
        ("AA@0,KK@0.5%,QQ@50", 3.03),
        ("AA:0.5,10%!AA", 127),
    ],
)
def test_text_with_one_reading(text, weight):
    assert sum(poker.parse_range(text).values()) == pytest.approx(weight)


def test_repeats_keep_their_place_and_their_last_weight():
    text = "QQ+:0.5," + "[22],AA:0.25," * 40_000 + "KK:0.75"
    expected = poker.parse_range("QQ:0.5,KK:0.75,AA:0.25,22")
    assert list(poker.parse_range(text).items()) == list(expected.items())


@pytest.mark.parametrize("weight", [-1, float("nan"), float("inf"), 10**400, Fraction(1, 10**400)])
def test_bad_weights_in_a_dict(weight):
    with pytest.raises(InputError, match="weight"):
        poker.equity([{"AsAh": weight, "KsKh": 1}, "QQ"])


@pytest.mark.parametrize("scale", [5e-324, 1e-200, 1e-9, 50, 1e300])
@pytest.mark.parametrize("options", [{}, {"samples": 200, "seed": 1}])
def test_the_scale_of_weights_changes_no_share(scale, options):
    def shares(unit):
        players = [{"AsAh": 2 * unit, "7c6c": unit}, {"KsKh": unit, "AsKs": 4 * unit}]
        return poker.equity(players, "2c 8c Kd", **options).shares

    assert shares(scale) == pytest.approx(shares(1), rel=1e-12)


@pytest.mark.parametrize("tiny", ["1e-13", "1e-30", "1e-300"])
@pytest.mark.parametrize("others", [[], ["JJ,TT"]])
@pytest.mark.once
def test_light_hands_decide_when_heavy_ones_cannot_be_dealt(tiny, others):
    first, second = f"22+:{tiny},AsAh", f"(22+,AK):{tiny},AsKs"
    found = poker.equity([first, second, *others], "2c 8c Kd 9h")
    # Deals of two light hands are too rare to count.
    parts = [["AsAh", "22+,AK"], ["22+", "AsKs"]]
    results = [poker.equity([*players, *others], "2c 8c Kd 9h") for players in parts]
    share = sum(each.shares[0] * each.deals for each in results) / sum(e.deals for e in results)
    assert found.shares[0] == pytest.approx(share, rel=1e-9)


@pytest.mark.parametrize(
    ("written", "short"),
    [
        ("10%", "66+,A9s+,KJs+,ATo+"),
        ("AKo AKs KK QQ AA", "QQ+,AK"),
        ("A2s,A3s,A4s,98s,33,22,KhAd", "33-22,A4s-A2s,98s,AdKh"),
        ("JJ+:0.5,AA", "AA,KK-JJ:0.5"),
        ("*", "random"),
        ({"AsKs": 4, "AhKh": 1}, "AsKs,AhKh:0.25"),
    ],
)
def test_format_range(written, short):
    assert poker.format_range(written) == short


@pytest.mark.parametrize("game", [poker, poker.game("short-deck")])
@pytest.mark.once
def test_format_range_round_trips(game, caplog):
    rng, hands = random.Random(5), list(game.parse_range("random"))
    for _ in range(150):
        weights = {}
        for _ in range(rng.choice([1, 5, 100, 400])):
            high, low = rng.choice(hands)
            kind = "" if high[0] == low[0] else "so"[high[1] != low[1]]
            part = rng.choice([high + low, *[high[0] + low[0] + kind] * 9])
            weight = rng.choice([1, 1, 1, 0.5, 1e-9, rng.random()])
            weights |= dict.fromkeys(game.parse_range(part), weight)
        assert game.parse_range(game.format_range(weights)) == weights
    assert not caplog.text


def test_a_range_from_a_file(handrank, tmp_path):
    (tmp_path / "range.txt").write_text("# the caller\r\n#Range0#QQ+,\r\nAKs # too\r\n", "utf-16")
    assert "44.31%" in handrank("equity", "AhKh", f"@{tmp_path}/range.txt", "--board", "Qh7h2c").out
    assert handrank("equity", "AhKh", f"@{tmp_path}/none.txt").status == 1
