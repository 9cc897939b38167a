import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt
from problems_read import ENERGY, INCOME, cells, data, notes, read

from tutor.errors import TutorError
from tutor.limits import Limits, limited_to

TABLE = [["income", "energy"], *([int(x), int(y)] for x, y in zip(INCOME, ENERGY, strict=True))]


def xlsx(far_cell=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if far_cell:
        sheet[far_cell] = 1
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for down, row in enumerate(rows):
        for along, cell in enumerate(row):
            sheet.write(down, along, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows):
    pd.DataFrame(map(pd.Series, rows)).to_excel(saved := io.BytesIO(), engine="odf", header=False, index=False)
    return saved.getvalue()


@pytest.mark.parametrize("save", [lambda rows: xlsx(Data=rows), xls, ods])
def test_a_table_among_titles_and_totals(save):
    problem = read(save([[], ["", "Week 3"], [], *(["", "", *row] for row in TABLE), ["", "Total", 466, 48]]))
    assert data(problem) == [INCOME, ENERGY]
    assert notes(problem)["totals_row"]["rows"] == [13]


def test_floats_are_what_the_sheet_shows():
    day = datetime.date(2024, 1, 2)
    rows = [["day", "x", "y"], [day, 0.1, 1.234], [day, 0.1 + 0.2, 2.345], [day, 1e-7, 960]]
    assert data(read(xlsx(Data=rows))) == [["0.1", "0.3", "0.0000001"], ["1.234", "2.345", "960"]]


def test_numbers_stored_as_text_beside_real_ones():
    assert cells(read(xlsx(Data=[["x", "y"], [1.234, 1], ["2,5", 2], ["3", 4]])).xs[0]) == ["1.234", "2.5", "3"]


def test_a_csv_file_that_landed_in_one_column():
    assert data(read(xlsx(Data=[[f"{x};{y}"] for x, y in TABLE]))) == [INCOME, ENERGY]


def test_the_worksheet_is_found_or_named():
    book = xlsx(About=[["Read me"]], Energy=TABLE, Other=[["p", "q"], [1, 2], [3, 5]])
    assert notes(read(book))["worksheet"] == {"name": "Energy", "others": ["About", "Other"]}
    assert read(book, x="p", y="q").y.name == "q"
    assert read(book, worksheet="other").y.name == read(book, worksheet="3").y.name == "q"
    with pytest.raises(TutorError, match="Did you mean 'Energy'") as caught:
        read(book, worksheet="Enrgy")
    assert caught.value.option == "worksheet"


@pytest.mark.parametrize("far_cell", ["XFD1048576", "Z900000"])
def test_one_far_cell_cannot_exhaust_memory(far_cell):
    with pytest.raises(TutorError, match=r"[Tt]oo many"):
        read(xlsx(far_cell, Data=TABLE))


def test_a_workbook_that_is_large_when_unpacked():
    with limited_to(Limits(unpacked_bytes=5_000)), pytest.raises(TutorError, match="when unpacked"):
        read(xlsx(Data=TABLE))


def test_what_is_not_a_sound_workbook():
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as other:
        other.writestr("letter.txt", "Dear all")
    for content in (archive.getvalue(), xlsx(Data=TABLE)[:900], xls(TABLE)[:900]):
        with pytest.raises(TutorError, match="cannot be read as a workbook"):
            read(content)
