"""Documents for the tests of the formats: an ordinary one, an awkward one, and one with a given text everywhere."""

import random

from tutor.render.blocks import (
    Axis,
    Bullets,
    Document,
    Equation,
    Grid,
    Heading,
    Label,
    Maths,
    PageBreak,
    Paragraph,
    Path,
    Plot,
    Space,
    Text,
)
from tutor.render.maths import parse

SPECIAL_TEXTS = [
    "cost_$ 50% #1",
    r"a\b {c} ~d ^e &f",
    "*a* _b_ `c` [d](e)",
    "<b>x</b> &amp; a|b",
    "$x$ and $$y$$",
    "- a -- b --- c",
    "+ a // b /* c",
    "1. a @b <c>",
    "(a) b... !`c ?`d",
    "# a = b {#c}",
    "= a <<b>> ,,c",
    "> a; #b(c)",
    "[2pt] {{ 7 }} {% x %}",
    "* a ^^5c ~~b~~",
    "/ a: b\\",
]
LONG_NUMBER = "1234567890" * 4


def inline(source):
    """Text, with maths between dollars."""
    parts = source.split("$")
    return tuple(Maths(parse(part)) if place % 2 else Text(part) for place, part in enumerate(parts) if part)


def equation(source, boxed=False):
    return Equation(parse(source), boxed)


def grid(header, rows, numeric=None, total=None, fill_in=False):
    def cells(row):
        return tuple(inline(str(cell)) for cell in row)

    numeric = numeric or (False, *[True] * (len(header) - 1))
    return Grid(cells(header), tuple(map(cells, rows)), tuple(numeric), total and cells(total), fill_in)


def axis(label, numbers):
    return Axis(label, tuple((place / (len(numbers) - 1), str(number)) for place, number in enumerate(numbers)))


def document(*blocks):
    return Document("Sample", blocks)


def ordinary():
    data = [(20, 2), (72, 7), (44, 5), (96, 10), (60, 7), (32, 3), (90, 9), (52, 5)]
    rows = [(place, x, y, x * x, y * y, x * y) for place, (x, y) in enumerate(data, 1)]
    scatter = Plot(
        "scatter",
        "Energy use against income, with the fitted line",
        axis("Income (thousands of rand)", range(0, 101, 20)),
        axis("Energy use (thousands of Btu)", range(0, 13, 2)),
        tuple((x / 100, y / 12) for x, y in data),
        (
            Path(((0.1, 0.088), (1, 0.856)), "solid"),
            Path(((0.35, 0), (0.35, 0.3), (0, 0.3)), "dashed"),
            Path(((0.8, 0.3), (0.8, 0.68)), "span"),
        ),
        ((0.35, 0.3),),
        (Label("Ŷ = 0.0352 + 0.1024X", (0.75, 0.75), "left"), Label("Y − Ȳ", (0.8, 0.5), "right")),
    )
    return document(
        Heading(1, inline("Household income and energy use")),
        Paragraph(inline("Eight households reported their income, $X$, and their energy use, $Y$. Find the line.")),
        Heading(2, inline("1. Plot the data")),
        scatter,
        Heading(2, inline("2. Add up the columns")),
        grid(["Household", "$X$", "$Y$", "$X^2$", "$Y^2$", "$XY$"], rows, total=["Total", 466, 48, 32164, 342, 3310]),
        Heading(3, inline("Find $S_{XY}$")),
        Paragraph(inline(r"$S_{XY}$ measures how $X$ and $Y$ vary together; $\hat{Y}_{1}$ and $\bar{X}_{2}$ do not.")),
        equation(r"S_{XY} = \sum XY - \frac{\sum X \sum Y}{n} = 3310 - \frac{466 × 48}{8} = 514"),
        equation(r"S_{XX} = \sum X^2 - \frac{(\sum X)^2}{n} = 32164 - \frac{466^2}{8} = 5019.5"),
        equation(r"r = \frac{S_{XY}}{\sqrt{S_{XX} S_{YY}}} = \frac{-514}{\sqrt{5019.5 × 54}} ≈ -0,98727 ≈ -0,9873"),
        equation(
            r"\mathrm{SSE} = \abs{-t} \, [1 + (\frac{1}{n})^2] \mathrm{ln} X' < 5.11 × 10^{-6} \quad \text{so } 95\%"
        ),
        equation(r"\hat{Y} = 0.0352 + 0.1024X", boxed=True),
        Paragraph((Text("It uses "), Text("3.6 thousand Btu", strong=True), Text("; try "), Text("--x", code=True))),
        Paragraph(inline("Correlation is not cause: something else may drive both $X$ and $Y$."), "remark"),
        Bullets((inline("The slope is −0.5."), inline(r"The test has $t_{0.025, 6} = 2.447$ and $p < 0.05$."))),
        Paragraph(inline("The rounded cells do not add up to their total."), "small"),
    )


def awkward():
    draw = random.Random(1)
    products = " + ".join(f"{draw.randint(10, 999)}.25 × (-{draw.randint(10, 99)})" for _ in range(30))
    sentence = "A long sentence about the data that has to be wrapped inside its column, with $b_1 = 0.5$ in it. "
    rows = [(place, *(f"−{draw.random() * 1000:.4f}" for _ in range(32))) for place in range(1, 61)]
    rows[30] = ("⋮",) * 33
    points = tuple((draw.random(), draw.random()) for _ in range(400))
    far = [f"10000000{step}0.5" for step in range(8)]
    return document(
        Heading(1, inline("W" * 90)),
        Paragraph(inline(f"{'household_income_' * 12} is ${products}$, or ${LONG_NUMBER * 3}$. {sentence}")),
        equation(rf"\sum XY = {products} = -123456.75"),
        equation(rf"S_e = \sqrt{{\frac{{{products}}}{{30 - 2}}}} ≈ 1.234567 ≈ 1.2346"),
        equation(rf"b = \frac{{{LONG_NUMBER} × {LONG_NUMBER} - {LONG_NUMBER}^2}}{{{LONG_NUMBER}}} ≈ 5.11 × 10^{{-6}}"),
        equation(rf"a = \frac{{{LONG_NUMBER}}}{{7}} = \frac{{{LONG_NUMBER * 4}}}{{3}}"),
        equation(r"\hat{Y} = 1.5" + "".join(f" - 12.3456X_{{{term}}}" for term in range(1, 31)), boxed=True),
        grid(["Row", *(f"$X_{{{term}}}^2$" for term in range(32))], rows, total=["Total", *["12345.6789"] * 32]),
        grid(["Quantity", "Meaning", "Value"], [["W" * 60, sentence * 3, "1.5"]] * 3, (False, False, True)),
        grid(["Row", "A very long name of a column of numbers " * 3], [[1, LONG_NUMBER * 3]]),
        Plot("scatter", sentence.replace("$", "") * 2, axis("income_" * 14, far), axis("Energy use " * 8, far), points),
        PageBreak(),
        Heading(1, inline("Worksheet")),
        grid(["Row", "$X$", "$X^2$", "$XY$"], [[1, 20, "", ""], [2, 72, "", ""]], None, ["Total", "", "", ""], True),
        Space(4),
        Plot("scatter", "Axes to plot on", axis("X", range(0, 51, 10)), axis("Y", range(5)), (), squared=True),
    )


def everywhere(text):
    """A document with the text at the start of each kind of block, and how often a reader sees it outside figures."""
    words = (Text(text),)
    return Document(
        text,
        (
            Heading(1, words),
            Heading(2, words),
            Paragraph(words),
            Paragraph(words, "remark"),
            Paragraph((Text(text, strong=True), Text(" and "), Maths(parse("X_1")), Text(" "), Text(text, code=True))),
            Bullets((words,)),
            Grid((words, inline("$X$")), ((words, inline("1")),), (False, True), (words, inline("2"))),
            Plot("scatter", text, axis(text, [0, 1]), axis("Y", [0, 1]), ((0.5, 0.5),)),
        ),
    ), 11
