import csv
import io

import pytest

from engine.render.common.csv import to_csv


def read_back(cell):
    return next(csv.reader(io.StringIO(to_csv([[cell]]), newline="")))[0]


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "\r1", "-OH"])
def test_no_cell_starts_a_formula(cell):
    assert read_back(cell) == f"'{cell}"


def test_no_formula_hides_behind_another_separator():
    assert read_back("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize("cell", ["(+)-camphor", "(-)-menthol", -78, "-0.5", "[O-][N+](=O)C", 'a, "b"\nc'])
def test_names_and_numbers_are_untouched(cell):
    assert read_back(cell) == str(cell)


def test_a_negative_temperature_reads_as_one():
    assert read_back("-78 °C") == "−78 °C"
