"""The number type of odds: exact for `Table.odds`, and floating-point for views."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction  # slow to import, and browsers do not need it

type Probability = Fraction | float
# `Fraction` or `operator.truediv`.
type Divide = Callable[[int, int], Probability]
