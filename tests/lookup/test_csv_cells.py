"""Users' text stays text in a spreadsheet, whether that splits at commas or at semicolons."""

import csv

import pytest

import tablegen

FORMULAS = ["=1+1", "x;=1+1", "x; +1", 'x;"-1', "x;y;@SUM(A1)", ";=1", "x,=1;=2"]


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_starts_like_a_formula(name, delimiter, handrank, generate):
    (table,) = tablegen.build(tablegen.DiceRules("odd", lambda roll: (name, roll), dice=1))
    for run in (handrank("rank", "3", "--game", table, "--csv"), generate("show", table, "--csv")):
        assert run.status == 0
        assert name.replace('"', "") in run.out.replace("'", "").replace('"', "")
        for row in csv.reader(run.out.splitlines(), delimiter=delimiter):
            assert [cell for cell in row if cell.lstrip(' "').startswith(tuple("=+-@"))] == []
