"""Fuzz the readers: python benchmarks/fuzz_readers.py [SECONDS] [FIRST SEED]

Half the trials write a known table in a random mix of styles, which must read back as it was or be refused. The others
damage a file or an option, which must give a problem or a TutorError, and quickly. Exits with 1 on any fault.
"""

import csv
import io
import random
import sys
import time
from collections import Counter
from fractions import Fraction

from tutor.errors import TutorError
from tutor.problems.exercises import built_in, exercise_names
from tutor.problems.reading import Upload, read_problem
from tutor.problems.writing import exercise_text

SLOW = 2  # seconds
SCRAPS = [
    *"\"',;\t|\n\r ()[]{}#=-−.%$/\\&:e019\0\xa0²٣é",
    "NA",
    "Total",
    "1e999",
    "9" * 50,
    "1/0",
    '"""',
    "true",
    "sep=",
    "x",
]
OPTIONS = "x y given predict topic alpha tail categorical baseline degree transform method worksheet decimal_mark"
VALUES = ["1", "2,3", "x", "income", "region=A", "age=1", "n=8", "0.05", "y=log", "1,2,3", "R35,000", "comma", "cost"]
OBJECTS = [0, -1.5, float("nan"), 10**5000, True, [], [[]], [None], {"x": None}, {1: [2]}, [[1, 2], [3]], b"1", {1}, 2j]


def styled(draw: random.Random) -> tuple[bytes, dict[str, str], list[list[Fraction]]]:
    """A file, the options that name its columns, and the values of X and Y."""
    count, mark = draw.choice([4, 6, 12, 300]), draw.choice("..,")
    delimiter = draw.choice([",", ";", "\t", "|", " "])
    values, columns = [], []
    for _ in range(2):
        places, size = draw.choice([0, 0, 1, 2, 3]), draw.choice([10, 1_000, 5_000_000])
        units = [draw.randint(draw.choice([0, -size]), size * 10**places) for _ in range(count)]
        grouping, form = draw.choice(["", "", ","]), draw.choice(["{}", "{}", "{}", "${}", "{}%"])
        marks = str.maketrans(".,", ",." if mark == "," else ".,")
        values.append([Fraction(each, 10**places) for each in units])
        columns.append([form.format(f"{each / 10**places:{grouping}.{places}f}".translate(marks)) for each in units])
    names = list(draw.choice([("x", "y"), ("income", "energy use"), ("Größe (cm)", "cost_$ 50% #1")]))
    options = {"x": names[0], "y": names[1]}
    if label := draw.choice(["", "", "Student {}", "{}", "2024-01-{:02}", "Cape Town, {}"]):
        names, columns = ["id", *names], [[label.format(row + 1) for row in range(count)], *columns]
    rows = [names, *map(list, zip(*columns, strict=True))]
    if draw.random() < 0.15:
        rows = list(map(list, zip(*rows, strict=True)))
    elif label and draw.random() < 0.3:
        rows.append(["Total", *rows[1][1:]])
    text = io.StringIO()
    text.write(draw.choice(["", "", "Week 3\n", "Survey of 2024, part 2\n\n", "# saved 2024-01-02\n"]))
    csv.writer(text, delimiter=delimiter, lineterminator=draw.choice(["\n", "\r\n"])).writerows(rows)
    text.write(draw.choice(["", "", "\n\n", "\nSource: a survey, 2024\n"]))
    return text.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])), options, values


def damaged(draw: random.Random, text: str) -> str:
    for _ in range(draw.randint(1, 5)):
        at = draw.randint(0, len(text))
        scrap = draw.choice(SCRAPS) * draw.choice([0, 1, 1, 1, 1, 2, 3, 20_000 if draw.random() < 0.1 else 1])
        text = text[:at] + scrap + text[at + draw.choice([0, 0, 1, 5, 40]) :]
    return text


def trial(seed: int) -> str:
    draw = random.Random(seed)
    content, options, values = styled(draw)
    if seed % 2:
        try:
            problem = read_problem(Upload("", content), **options)
        except TutorError as error:
            return "asked for the decimal mark" if error.option == "decimal_mark" else "refused"
        if [list(problem.xs[0].values), list(problem.y.values)] != values:
            return (
                "misread with a note" if any(note.code == "thousands" for note in problem.notes) else "FAULT: misread"
            )
        return "read back"
    name = draw.choice(exercise_names())
    tables = [
        content.decode("cp1252", "ignore").replace("\0", "")[:400],
        "(1, 2), (3, 4), (5, 7)",
        "x: 1, 2, 3\ny: 2, 4, 5",
    ]
    source = draw.choice(
        [
            Upload("", damaged(draw, draw.choice(tables)).encode()),
            Upload("a.toml", damaged(draw, built_in(name))),
            Upload("", draw.randbytes(draw.randint(0, 60))),
            *(name, None, draw.choice(OBJECTS)),
        ]
    )
    said = draw.sample(OPTIONS.split(), draw.randint(0, 1 if isinstance(source, Upload) else 3))
    said += ["x", "y"] * (source is None and draw.random() < 0.5)
    forms = [lambda: draw.choice(VALUES), lambda: damaged(draw, draw.choice(VALUES)), lambda: draw.choice(OBJECTS)]
    try:
        exercise_text(read_problem(source, **{option: draw.choice(forms)() for option in said}))
    except TutorError as error:
        return (
            "damaged: refused" if len(str(error)) < 2_500 and str(error).isprintable() else "FAULT: unreadable message"
        )
    return "damaged: read"


def main(seconds: float = 120, seed: int = 0) -> int:
    outcomes: Counter[str] = Counter()
    end = time.monotonic() + seconds
    while (start := time.monotonic()) < end:
        try:
            outcome = trial(seed)
        except Exception as error:
            outcome = f"FAULT: {type(error).__name__}: {str(error)[:60]}"
        outcome = "FAULT: slow" if time.monotonic() - start > SLOW else outcome
        outcomes[outcome] += 1
        if outcomes[outcome] <= 5 and outcome.startswith(("FAULT", "refused", "misread")):
            print(f"seed {seed}: {outcome}")
        seed += 1
    for outcome, count in outcomes.most_common():
        print(f"{count:8,} {outcome}")
    return any(outcome.startswith("FAULT") for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
