"""From `Rules` to a table of the kind "outcomes"."""

import random
from array import array
from collections import Counter
from itertools import product
from operator import getitem
from typing import NamedTuple

from lookup._cards import WORD
from lookup._errors import InputError
from lookup._tables.file import LARGEST_FILE, Table
from lookup._tables.outcomes import Dealing, OutcomeTable
from tablegen._builders.judging import Judge
from tablegen._builders.outcomes.answers import NOT_DEALT, AnswerBook, StoredOutcome
from tablegen._builders.outcomes.classes import Classes, Heights, relabelled
from tablegen._builders.outcomes.limits import count_calls, remedies
from tablegen._builders.outcomes.merging import merge
from tablegen._builders.outcomes.pieces import Pieces, pieces_to_show, real_pieces
from tablegen._builders.recipe import Recipe, Report, unreported
from tablegen._packing import Facts, Sections, digest, pack
from tablegen._rules.any_game import Rules, dealing_of

Deal = tuple[int, Heights, Heights]  # The size of the hand, and each piece's height and suit.

CALLS_A_REPORT = 20_000
SAMPLE = 3000  # So many deals are judged again with real cards, if the judge saw hidden suits.
MOST_MERGED = 0x10000  # A merged row or column is numbered in 16 bits.


def outcomes_recipe(rules: Rules) -> Recipe:
    """The fingerprint covers the whole table, so both are made when the judge is first run."""
    built: list[bytes] = []

    def build(report: Report) -> bytes:
        if not built:
            built.append(_Builder(rules, report).build())
        return built[0]

    def fingerprint() -> bytes:
        return Table(build(unreported), rules.name, "").fingerprint

    return Recipe(rules.name, fingerprint, build, run_judge=build)


class _Judged(NamedTuple):
    """The number of the judge's answer for each class of one size of hand."""

    classes: Classes
    places: list[int]  # Each column's place in a row of `cells`. Columns of one class share it.
    width: int
    cells: "array[int]"
    counts: Counter[int]  # These go by answer.


class _Builder:
    def __init__(self, rules: Rules, report: Report) -> None:
        self._rules = rules
        self._report = report
        self._dealing = dealing_of(rules)
        self._classes = {size: Classes(self._dealing, size) for size in self._dealing.sizes}
        self._all_calls = count_calls(rules.name, list(self._classes.values()))
        self._calls = 0
        self._judge = self._judge_with(pieces_to_show(self._dealing))
        self._book = AnswerBook(self._judge)

    def build(self) -> bytes:
        judged = [self._judge_all(classes) for classes in self._classes.values()]
        outcomes, outcome_by_answer = self._book.sort_into_outcomes()

        self._report("merging rows and columns", 1)
        widths, sections = self._cell_sections(judged, outcome_by_answer)
        sections |= _outcome_sections(outcomes, len(self._book.field_types))
        sections["counts"] = _count_section(judged, outcome_by_answer, len(outcomes))
        facts = self._facts(widths)
        fingerprint = digest(facts, {name: items.tolist() for name, items in sections.items()})
        data = pack(fingerprint, facts, sections, {})
        if len(data) > LARGEST_FILE:
            raise self._too_large(f"{len(data):,} bytes", LARGEST_FILE)

        table = OutcomeTable(Table(data, self._rules.name, "this is a fault in tablegen"))
        _read_back(table, judged, outcomes, outcome_by_answer)
        if not self._dealing.faces and self._dealing.suits_matter != "by name":
            self._try_real_cards(table, outcome_by_answer)
        return data

    def _judge_with(self, pieces: Pieces) -> Judge[Deal]:
        function = self._rules.judge
        has_shared = self._dealing.shared > 0

        def call(deal: Deal) -> object:
            size, heights, suits = deal
            dealt = tuple(map(getitem, map(pieces.__getitem__, heights), suits))
            return function(dealt[:size], dealt[size:]) if has_shared else function(dealt)

        def show(deal: Deal) -> str:
            size, heights, suits = deal
            return self._classes[size].text_of(heights, suits)

        return Judge(self._rules.name, call, show)

    def _judge_all(self, classes: Classes) -> _Judged:
        size = classes.size
        places = _places_of_columns(self._dealing, size)
        width = max(places) + 1
        cells = array("H", [NOT_DEALT]) * (self._dealing.row_count(size) * width)
        counts: Counter[int] = Counter()
        for row, heights, suitings in classes.rows():
            for suits, column, deals in suitings:
                deal = (size, heights, suits)
                answer = self._book.number(deal, self._judge.call(deal))
                cells[row * width + places[column]] = answer
                counts[answer] += deals
            self._count_calls(len(suitings))
        return _Judged(classes, places, width, cells, counts)

    def _count_calls(self, more: int) -> None:
        reports_before = self._calls // CALLS_A_REPORT
        self._calls += more
        if self._calls // CALLS_A_REPORT > reports_before:
            stage = f"judging hand {self._calls:,} of {self._all_calls:,}"
            self._report(stage, self._calls / self._all_calls)

    def _cell_sections(
        self, judged: list[_Judged], outcome_by_answer: list[int]
    ) -> tuple[list[int], dict[str, "array[int]"]]:
        """Return the width of each size's block, and the sections that hold the blocks."""
        widths = []
        sections = {"rows": array("H"), "columns": array("H"), "cells": array("H")}
        for block in judged:
            merged = merge(block.cells, block.width)
            most = max(merged.width, max(merged.rows) + 1)
            if most > MOST_MERGED:
                raise self._too_large(f"{most:,} different rows or columns", MOST_MERGED)
            widths.append(merged.width)
            sections["rows"].extend(merged.rows)
            sections["columns"].extend([merged.columns[place] for place in block.places])
            sections["cells"].extend([outcome_by_answer[answer] for answer in merged.cells])
        return widths, sections

    def _too_large(self, amount: str, limit: int) -> InputError:
        problem = f"the table of {self._rules.name} would have {amount}, and the limit is {limit:,}"
        return InputError(f"{problem}: give fewer fields, or {remedies(self._dealing)}")

    def _facts(self, widths: list[int]) -> Facts:
        dealing = self._dealing
        types = self._book.field_types
        facts: dict[str, object] = {
            "name": self._rules.name,
            "kind": "outcomes",
            "house": 1,
            "hand": " ".join(map(str, dealing.sizes)),
            "shared": dealing.shared,
            "widths": " ".join(map(str, widths)),
            "fields": " ".join(f"{name}:{kind.__name__}" for name, kind in types.items()),
        }
        if dealing.faces:
            return facts | {"faces": dealing.faces}
        return facts | {
            "ranks": dealing.ranks,
            "suits": dealing.suits,
            "copies": dealing.copies,
            "suits_matter": dealing.suits_matter,
        }

    def _try_real_cards(self, table: OutcomeTable, outcome_by_answer: list[int]) -> None:
        """A judge might tell suits apart in some way that the hidden ones could not refuse."""
        dealing = self._dealing
        judge = self._judge_with(real_pieces(dealing))
        shoe = list(dealing.id_by_code) * dealing.copies
        rng = random.Random(0)
        for _ in range(SAMPLE):
            size = rng.choice(dealing.sizes)
            drawn = rng.sample(shoe, size + dealing.shared)
            codes = sorted(drawn[:size], reverse=True) + sorted(drawn[size:], reverse=True)
            heights = tuple([code // 4 for code in codes])
            suits = tuple([code % 4 for code in codes])

            deal = (size, heights, suits)
            answer = self._book.number(deal, judge.call(deal))
            stored = table.outcome_of(*self._classes[size].ids_of(heights, suits))
            if answer >= len(outcome_by_answer) or outcome_by_answer[answer] != stored:
                problem = f"gave another answer for {judge.show(deal)} when it saw the real suits"
                advice = 'if it reads their names, use suits_matter="by name"'
                raise judge.fault(f"{problem}: {advice}", deal)


def _places_of_columns(dealing: Dealing, size: int) -> list[int]:
    if dealing.suits_matter != "when equal":
        return list(range(dealing.column_count(size)))
    places: dict[Heights, int] = {}
    every_column = product(range(4), repeat=size + dealing.shared)
    return [places.setdefault(relabelled(suits), len(places)) for suits in every_column]


def _outcome_sections(outcomes: list[StoredOutcome], field_count: int) -> Sections:
    """Each starts with a place for no legal play."""
    texts: dict[str, int] = {}
    values = array("I", [0]) * field_count
    for outcome in outcomes:
        for value in outcome.values:
            number = texts.setdefault(value, len(texts)) if isinstance(value, str) else value
            values.append(number & WORD)
    return {
        "strengths": array("H", [0, *[outcome.strength for outcome in outcomes]]),
        "values": values,
        "texts": array("B", "\0".join(texts).encode()),
    }


def _count_section(
    judged: list[_Judged], outcome_by_answer: list[int], outcome_count: int
) -> "array[int]":
    """A section's items have at most 32 bits, so each count is two of them, the low half first."""
    words = array("I")
    for block in judged:
        counts = [0] * (outcome_count + 1)
        for answer, count in block.counts.items():
            counts[outcome_by_answer[answer]] += count
        for count in counts:
            words.extend([count & WORD, count >> 32])
    return words


def _read_back(
    table: OutcomeTable,
    judged: list[_Judged],
    outcomes: list[StoredOutcome],
    outcome_by_answer: list[int],
) -> None:
    """Read every outcome and every class again, with the code that `lookup` uses."""
    for number, outcome in enumerate(outcomes, 1):
        stored = StoredOutcome(table.strengths[number], tuple(table.fields_of(number).values()))
        table.file.require(stored == outcome, "an outcome reads back wrong")

    for block in judged:
        for row, _, suitings in block.classes.rows():
            columns = [suiting.column for suiting in suitings]
            answers = [block.cells[row * block.width + block.places[column]] for column in columns]
            expected = [outcome_by_answer[answer] for answer in answers]
            found = table.outcomes_at(block.classes.size, row, columns)
            table.file.require(found == expected, "a cell reads back wrong")
