"""What a line above the data says of the order of the cards, where no cells can bear it out.

The rule: a plain list of all the names is obeyed. Any other line that names a player or the
board is refused, unless it agrees with the usual order. No such line is passed over unread.

A line is first reduced to a mark for each word, so that "board, then Ann vs Bob" is `b?w?`:

    1 2 b t r   a name: the players, the board or flop, the turn, the river
    h           both hands                    ?     an unknown word, perhaps a column of cards
    < >         comes first, comes last       L     says that the line is about the layout
    w           a word of ordinary prose      s     a word that tells how a deal went
    -           an unknown word in a lead-in, which ends with a colon
"""

import re
from typing import NamedTuple

from lookup.poker._deals.roles import Names, Part, Role

VOCABULARY = {
    "": "and then card cards id no n index row line deal note notes comment winner result pot date "
    "time ts bb sb btn ip oop my two four five",
    "h": "player hands hole holes players pocket pockets",
    "<": "first before starts begins leads",
    ">": "last after ends",
    "L": "format formats column columns cols field fields order layout header each",
    "w": "a an the of for from to in on at by with is are was were be come comes our this that "
    "vs v versus against poker holdem omaha game games night session week round match tournament "
    "casino club test tests example examples file data deals log history monday tuesday wednesday "
    "thursday friday saturday sunday",
    "s": "win wins won beat beats lose loses lost has had have holds hit hits make makes play "
    "plays fold folds tie ties split draw pair pairs flush straight house kicker",
}
MARKS = {word: mark for mark, words in VOCABULARY.items() for word in words.split()}
NAME_MARKS = "12btr"  # by Part
NOUNS_OF_TIME = ("night", "session", "week", "round", "game", "match")

AGAINST_USUAL_ORDER = re.compile(r"2.*1|[btr].*[12]|r.*[bt]|t.*b|^[^12h]*b.*h")
PUTS_OUT_OF_PLACE = re.compile(r"[2b]<|^<[2b]|[12h]>")
# Where a list lacks a name, an unknown word may stand for it. These put that word out of place.
STAND_INS = {"1": r"[2btr].*\?", "2": r"\?.*1|[btr].*\?", "b": r"\?.*[12]"}


class Naming(NamedTuple):
    marks: str
    names: list[tuple[str, Role]]  # with their keys, as written
    is_prose: bool

    def is_full_list(self, has_board: bool) -> bool:
        marks, keys = set(self.marks) - {"L"}, {key for key, _ in self.names}
        needed = set("12b" if has_board else "12")
        return needed <= marks <= set("12btr") and len(keys) == len(self.names)

    def agrees(self, has_board: bool, places_checked: bool) -> bool:
        """`places_checked` is for a header whose cells have shown where its names lie."""
        marks, sides = self.marks, 3 if has_board else 2
        is_story = "s" in marks and "L" not in marks and not re.search(f"[12b]{{{sides}}}", marks)
        if is_story or not self.names:
            return True
        if PUTS_OUT_OF_PLACE.search(re.sub("[wL-]", "", marks)):
            return False
        if AGAINST_USUAL_ORDER.search(marks):
            return False
        slots = re.sub(
            "[^12btr?]", "", marks.replace("h", "" if re.search("[12]", marks) else "12", 1)
        )
        if places_checked or self.is_prose or len(slots) < sides or "?" not in slots:
            return True
        families = {role.family for _, role in self.names}
        lacking = set("12b" if has_board else "12") - set(slots)
        if "streets" in families and not set("tr") <= set(slots):
            lacking.add("b")
        if 0 != slots.count("1") != slots.count("2") != 0:
            return False  # a player's card is among the unknown words
        return not any(re.search(STAND_INS[name], slots) for name in lacking)


def naming_of(text: str, known: Names) -> Naming:
    lead_in, _, rest = text.partition(":") if text.count(":") == 1 else ("", "", text)
    leading = known.words_of(re.sub(r"(?i)\bhand\W*\d+", "", lead_in))
    words = leading + known.words_of(rest)
    parts = {role.part for _, role in words if role}
    kinds = {MARKS.get(word) for word, role in words if not role}
    has_cells = len(re.findall("[,;\t|]", rest)) > 1
    is_prose = bool(kinds & {"w", "s"}) and "L" not in kinds and not has_cells
    marks, names = "", list[tuple[str, Role]]()
    for at, (word, role) in enumerate(words):
        if role is None:
            after = "".join(word for word, _ in words[at + 1 : at + 2])
            mark = "" if word.isdigit() else MARKS.get(word, "-" if at < len(leading) else "?")
            # "Last night" puts nothing last.
            marks += "w" if mark in ("<", ">") and after in NOUNS_OF_TIME else mark
        elif (
            role.part is Part.THIRD_PLAYER
            or (role.part in (Part.TURN, Part.RIVER) and Part.BOARD not in parts)
            or (role.family == "hand" and not parts >= {Part.FIRST, Part.SECOND})
        ):
            marks += "?"  # as in "River City" or "Hand 2"
        elif not (is_prose and (word, role) in names):  # prose may repeat itself
            marks += NAME_MARKS[role.part]
            names.append((word, role))
    return Naming(marks, names, is_prose)


def alternates(text: str) -> bool:
    """Whether names of any kind take turns, as in `ann1 bob1 ann2 bob2`."""
    stems = re.findall(r"([^\W\d_]+)_?([12])\b", text.casefold())
    fours = zip(stems, stems[1:], stems[2:], stems[3:], strict=False)
    return any(
        a[0] == c[0] != b[0] == d[0] and a[1] + b[1] + c[1] + d[1] == "1122" for a, b, c, d in fours
    )
