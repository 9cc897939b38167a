"""A small run of benchmarks/marking_simulation.py. Its samples are small, so its bounds are looser than the targets."""

import runpy
from pathlib import Path

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def test_simulated_students(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    simulation = runpy.run_path(str(BENCHMARKS / "marking_simulation.py"))
    counts, _ = simulation["simulate"](12, seed=2)
    honest, named, guessed = (simulation["share"](counts, it) for it in ("honest", "mistake", "guess"))
    assert min(honest[1], named[1], guessed[1]) > 80
    assert honest[0] == 1
    assert named[0] >= 0.92
    assert guessed[0] <= 0.05
