import random
from itertools import product

import numpy as np
import pytest

from tutor.marking.spread import Spread


@pytest.mark.parametrize("most", [1, 2, 7])
def test_joining_loses_no_value_and_keeps_the_widest_gaps(most):
    values = [1, 1.1, 1.2, 5, 5.1, 9, 20, 20.5, 31]
    joined = Spread.of(values).joined(most)
    assert len(joined) == most
    assert all(joined.within(it, it) for it in values)
    assert bool(joined.within(14, 15)) == (most == 1)


def test_arithmetic_loses_no_combination():
    rng = random.Random(1)
    left, right = ([rng.uniform(-9, 9) for _ in range(300)] for _ in range(2))
    result = (Spread.of(left) * Spread.of(right) ** 2 + -Spread.of([0.5])).joined()
    values = np.array([u * v**2 - 0.5 for u, v in product(left[:40], right[:40])])
    assert all(result.within(it - 1e-9, it + 1e-9) for it in values)


def test_a_value_is_carried_at_three_figures_or_more():
    carried = Spread.of(0.98727).carried(two_decimals=False)
    assert [bool(carried.within(it - 1e-9, it + 1e-9)) for it in (0.99, 0.987, 0.9873, 0.9872)] == [0, 1, 1, 0]
