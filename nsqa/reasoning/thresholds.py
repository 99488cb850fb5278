"""The numbers on which a verdict turns.

Each is a round figure, with the reason for it. Fitted weights are in the .toml files of
reading/ and answers/.
"""

from nsqa.records import Label

# The quick path
RULED_OUT = 0.1  # out of its sentence, a supported conjunct is often doubted, but seldom this much
FACT_WORDS = 0.8  # that a cited fact must share: the neural module lets "arteries" pass for "large arteries"
FACT_ENTAILS = 0.9  # a fact that is cited beside a row must leave little doubt

# Rules
WITHDRAWAL_DOUBT = 0.05  # a rule that withdraws a verdict may be wrong
VALUE_DOUBT = 0.03  # two values that differ can both be true in ways that the rules do not know
MISSPELT = 0.85  # difflib's ratio: one slip in a word of seven letters
LONGEST_CHOICE = 300  # characters; a longer sentence with "or" is often misparsed

# Chains
CHAIN_COVERAGE = {
    1: 0.45,
    2: 0.55,
    3: 0.6,
}  # of a statement's weight; more steps hold more by chance
CHAIN_SURE = 0.7  # the scorer's probability
REWORDED_SURE = 0.88  # between coined names, the scorer is apt to take one relation for another
RARE = 50  # facts; a word that more of them hold joins steps by chance
SENTENCES_LIKELY = 0.5  # a choice's probability, from which its tuples' sentences are read
SENTENCES_SURE = 0.9  # the adviser's probability; on ARC-Easy dev, many loose proofs lie below it

# Bridges
BRIDGE_COVERAGE = 0.75  # of a row's weight; more than for a chain, as a bridge overrules a reading
PREMISE_SHARE = 0.2  # of a row's weight, that the premise must bring and the facts lack
OWN_BRIDGE_SURE = 0.9  # below this, a model that never learnt from chains is swayed by any fact on the topic

# Reading passages. Chosen on the scoreboard's working samples, and the model-written notes for dev.
LEAST_RELEVANCE = -10.0  # the reranker's logit, below which a passage of a base is on another subject
CLEAR_COVERAGE = 0.75  # of a statement's words in a quote, from which that is plainly about it
UPDATE_COVERAGE = 0.5  # of its words in a later quote, from which that is on the same matter
HEAP_QUOTES, HEAP_SHARE = 6, 0.6  # so many quotes, of which this share has other coined words, are a heap
SHORT_WORDS = 8  # a longer statement that shares no word with its quotes is no paraphrase of them
WAVERING = -1.0  # the verifier's log-odds of entailment, above which it has not made up its mind
RETORT_SURE = 0.99  # that a curt sentence denies the one before it; most only add to it
VALUE_SURE = 0.9  # that a statement with the source's amount put in is entailed
MOST_DOUBT = {Label.ENTAILMENT: 0.3, Label.CONTRADICTION: 0.12}  # of a yes or a no, against "it does not say"
TOGETHER = 0.15  # sentences that each follow, and lean on each other, fail together below this
VETOED = 0.3  # the share of its probability that a reading keeps when alignment refuses it


class QUOTES:
    """How quotes are selected for the verifier."""

    most = 4  # that are taken for the statement's words
    words, words_per_word, most_words = 45, 4, 150  # with those around them: more for a longer statement
    rarity = 0.5  # a word's weight is the number of quotes that have it, to the minus this
    least_gain = 0.5  # in weight, for one more quote
    passages = 3  # the best of the reranker, which count as tied to the statement
    tie = 0.2  # what each tie adds to a quote's bearing: being a neighbour, or in the best passage
    least_bearing = 0.39
