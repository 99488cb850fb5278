"""The word lists of lexicon.toml."""

from nsqa.language.word_lists import WordLists, read_beside

WORDS = WordLists(read_beside(__file__, "lexicon"))
