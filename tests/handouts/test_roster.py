"""Class lists, as people save them."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from tutor import TutorError
from tutor.handouts.roster import read_roster
from tutor.problems.reading import Upload

TWO = ["Student One", "Student Two"]


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("a.txt", "Student One\r\n\r\n  Student   Two", TWO),
        ("a.txt", "Student One", TWO[:1]),
        ("a.txt", "One, Alpha\nTwo, Beta\n", ["One, Alpha", "Two, Beta"]),
        ("a.txt", "Name\nOne, Student\nStudent Two\n", ["One, Student", "Student Two"]),
        ("a.txt", "Student One\nStudent One\nNA\n", ["Student One", "Student One", "NA"]),
        ("a.txt", "0041\n0042\n", ["0041", "0042"]),
        ("a.txt", "ID\tName\n1\tStudent One\n2\tStudent Two\n", TWO),
        ("a.csv", "name\nStudent One\nStudent Two\n", TWO),
        ("a.csv", "name\nOne, Student\nTwo, Student\n", ["One, Student", "Two, Student"]),
        ("a.csv", "Student,Full name,Email\n41,Student One,a@example.org\n42,Student Two,b@example.org", TWO),
        ("a.csv", "Surname;First name;Group\nOne;Student;A\nTwo;Student;B\n", TWO),
        ("a.csv", "Name,Surname\nStudent,One\nStudent,Two\n", TWO),
        ("a.csv", "Statistics 101\n\nID,Student Name\n1,Student One\n2,Student Two\n,\n", TWO),
        ("a.csv", 'Student,ID\n  Points Possible,\n"One, Student",7\n', ["One, Student"]),
        ("a.csv", "s0041,Student One,red\ns0042,Student Two,blue\n", TWO),
        ("a.txt", "Student 1, Jr\nName\n../2,3\n", ["Student 1, Jr", "Name", "../2,3"]),
        ("a.csv", '"One, Student"\nStudent Two\n', ["One, Student", "Student Two"]),
        ("a.csv", "Alpha,One,a@example.org\nBeta,Two,b@example.org\n", ["Alpha One", "Beta Two"]),
    ],
)
def test_text(name, text, names):
    assert read_roster(Upload(name, text)) == names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_encodings(encoding, tmp_path):
    (tmp_path / "a.csv").write_text("학번,이름\n1,첫째 학생\n2,둘째 학생\n", encoding)
    assert read_roster(tmp_path / "a.csv") == ["첫째 학생", "둘째 학생"]


def test_a_workbook():
    book, saved = Workbook(), BytesIO()
    for row in (["Class list"], [], ["No.", "First name", "Last name"], [1, "Student", "One"], [2, "Student", "Two"]):
        book.active.append(row)
    book.save(saved)
    assert read_roster(Upload("a.xlsx", saved.getvalue())) == TWO


@pytest.mark.parametrize(
    "roster", [[], ["", " "], 7, Upload("a.txt", b""), ["x" * 500], Upload("a.csv", "x" * 200_000)]
)
def test_a_bad_roster_is_refused(roster):
    with pytest.raises(TutorError, match="In the roster") as refusal:
        read_roster(roster)
    assert refusal.value.option == "roster"
