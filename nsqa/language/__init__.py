"""English: words, their forms, clauses and questions."""
