import re

import pytest

from lookup import InputError, poker


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *(("AhKh", 1), ("Ah Kh", 1), ("AK", 16), ("AKs", 4), ("AKo", 12), ("ka", 16), ("A10s", 4)),
        *(("QQ+", 18), ("A2s+", 48), ("KTo+", 36), ("AJ+", 48), ("random", 1326), ("RANDOM", 1326)),
        *(("22-55", 24), ("55-22", 24), ("A5s-A2s", 16), ("JTs-76s", 20), ("QTo-86o", 60)),
        *(("QQ+ AKs", 22), ("qq+;aks", 22), ("QQ+, KK, AsAh", 18), ("22+,AA:0", 72)),
    ],
)
def test_counts(text, count):
    assert len(poker.parse_range(text)) == count


@pytest.mark.parametrize(
    ("short", "long"),
    [("JTs-87s", "JTs T9s 98s 87s"), ("K9o+", "K9o KTo KJo KQo"), ("A4-A2", "A2 A3 A4")],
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
        *("AKx", "ZZ", "A", "As", "AAs", "AKs++", "AKs-QTs", "AKs-AQo", "22-A2", "AK-", "QQ+-AA"),
        *("AA:", "AA:x", "AA:-1", "AA:2", "AA:nan", "AA:1e-30", "AA:0.5:1", "AhKhQh", "AhKh+"),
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
    with pytest.raises(InputError, match="6789TJQKA"):
        short_deck.parse_range("22+")
    with pytest.raises(InputError, match="ranges cannot be used in omaha"):
        poker.game("omaha").parse_range("AA")
