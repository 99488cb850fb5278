"""The rules that find clauses and propositions in a tree."""
