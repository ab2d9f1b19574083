"""How other metres are written in the three that Tunesmith learns."""

from fractions import Fraction

from tunesmith.theory import METERS, Meter

_COMMON, _TRIPLE, _COMPOUND = METERS
REWRITTEN = {
    _COMMON: (_COMMON, Fraction(1)),
    Meter(2, 2): (_COMMON, Fraction(1)),
    Meter(2, 4): (_COMMON, Fraction(2)),
    Meter(4, 8): (_COMMON, Fraction(2)),
    Meter(4, 2): (_COMMON, Fraction(1, 2)),
    Meter(8, 4): (_COMMON, Fraction(1, 2)),
    _TRIPLE: (_TRIPLE, Fraction(1)),
    Meter(3, 2): (_TRIPLE, Fraction(1, 2)),
    Meter(3, 8): (_TRIPLE, Fraction(2)),
    Meter(9, 8): (_TRIPLE, Fraction(2, 3)),
    Meter(9, 4): (_TRIPLE, Fraction(1, 3)),
    _COMPOUND: (_COMPOUND, Fraction(1)),
    Meter(12, 8): (_COMPOUND, Fraction(1)),
    Meter(6, 4): (_COMPOUND, Fraction(1, 2)),
}
"""For each written metre, the one it becomes and the factor on its note values."""
