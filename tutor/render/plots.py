"""Scales a figure to its axes, once, for every format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal, localcontext

from tutor.engine.number import WIDE
from tutor.engine.steps import Figure, Point, Stroke
from tutor.render.blocks import Axis, Label, Path, Plot, Position
from tutor.render.numerals import Numerals

MOST_GAPS = 7  # between ticks
LONGEST_TICK = 7  # characters; longer ones are given a common offset or power of ten
MARGIN = Decimal("0.02")


@dataclass(frozen=True)
class Scale:
    start: Decimal
    length: Decimal
    axis: Axis

    def position(self, value: Decimal) -> float:
        return float(WIDE.subtract(value, self.start)) / float(self.length)


def scale(values: Iterable[Decimal], label: str, numerals: Numerals) -> Scale:
    """Round ticks that leave a little room beyond the outermost values."""
    with localcontext(WIDE):
        ordered = sorted(values)
        low, high = ordered[0], ordered[-1]
        room = (high - low) * MARGIN or abs(low) / 10 or Decimal(1)
        low, high = low - room, high + room
        power = ((high - low) / MOST_GAPS).adjusted()
        for step in (Decimal(n).scaleb(power).normalize() for n in (1, 2, 5, 10, 20)):
            first = int((low / step).to_integral_value(ROUND_FLOOR))
            last = int((high / step).to_integral_value(ROUND_CEILING))
            # Data that start at zero get no negative tick for the sake of the margin.
            start = low if first == -1 and ordered[0] >= 0 else first * step
            first += start != first * step
            if last - first <= MOST_GAPS:
                break
        ticks = [i * step for i in range(first, last + 1)]
        length = ticks[-1] - start
        positions = [float((tick - start) / length) for tick in ticks]
        if max(len(f"{tick:f}") for tick in ticks) > LONGEST_TICK and min(abs(first), abs(last)) > 1000:
            label += f" {'−' if first > 0 else '+'} {numerals.digits(f'{abs(ticks[0]):f}')}"
            ticks = [tick - ticks[0] for tick in ticks]
        if max(len(f"{tick:f}") for tick in ticks) > LONGEST_TICK:
            label += f" / {numerals.digits(f'1e{step.adjusted()}')}"
            ticks = [(tick.scaleb(-step.adjusted())).quantize(1) for tick in ticks]
        texts = [numerals.digits(f"{tick:f}") for tick in ticks]
        return Scale(start, length, Axis(label, tuple(zip(positions, texts, strict=True))))


def plot(figure: Figure, caption: str, labels: Mapping[str, str], numerals: Numerals) -> Plot:
    """`labels` names the axes `x` and `y`, and any strokes that have names."""
    drawn = [*figure.points, *figure.marks, *(point for stroke in figure.strokes for point in stroke.points)]
    x = scale((point[0].decimal for point in drawn), labels["x"], numerals)
    y = scale((point[1].decimal for point in drawn), labels["y"], numerals)

    def placed(points: Iterable[Point]) -> tuple[Position, ...]:
        return tuple((x.position(across.decimal), y.position(up.decimal)) for across, up in points)

    paths = tuple(Path(placed(stroke.points), stroke.style) for stroke in figure.strokes)
    named = [(stroke, path) for stroke, path in zip(figure.strokes, paths, strict=True) if stroke.name]
    spans = [path.points[0][0] for _, path in named if path.style == "span"]
    texts = tuple(_label(stroke, path, labels[stroke.name], spans) for stroke, path in named)
    return Plot(figure.id, caption, x.axis, y.axis, placed(figure.points), paths, placed(figure.marks), texts)


def _label(stroke: Stroke, path: Path, text: str, spans: list[float]) -> Label:
    """A span is labelled beside its middle, outwards if there is room; a level line, away from the spans."""
    (x0, y0), (x1, y1) = path.points[0], path.points[-1]
    if stroke.style == "span":
        return Label(text, (x0, (y0 + y1) / 2), "right" if x0 < 0.15 or 0.5 < x0 < 0.85 else "left")
    return Label(text, (x0 + 0.08, y0) if spans and spans[0] > 0.5 else (x1 - 0.08, y1), "above")
