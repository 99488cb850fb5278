"""Neural entailment, and the two aggregators: ENSEMBLE and NSnet."""
