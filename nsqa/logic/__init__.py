"""Rules, queries, the solver and the proof checker. No model is imported here."""
