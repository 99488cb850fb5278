"""Numbers, ranges and units, compared by value. No model is loaded."""

from nsqa.quantities.comparison import Comparison, compare_quantities

__all__ = ["Comparison", "compare_quantities"]
