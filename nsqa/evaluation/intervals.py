"""How far an accuracy may be off."""

import math

_Z_95 = 1.959964


def wilson_interval(correct: float, count: int) -> tuple[float, float]:
    z2 = _Z_95**2
    centre = (correct + z2 / 2) / (count + z2)
    reach = _Z_95 * math.sqrt(correct * (count - correct) / count + z2 / 4) / (count + z2)
    return (0.0 if correct == 0 else centre - reach, 1.0 if correct == count else centre + reach)
