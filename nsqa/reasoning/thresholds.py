"""The numbers on which a verdict of the quick path, a rule or a chain turns.

None is fitted: each is a round figure, with the reason for it.
"""

# The quick path
RULED_OUT = 0.1  # out of its sentence, a supported conjunct is often doubted, but seldom this much
FEW_WORDS = 0.5  # with a smaller share of a sentence's words in the premise, NSnet may be far wrong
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

# Bridges
BRIDGE_COVERAGE = 0.75  # of a row's weight; more than for a chain, as a bridge overrules a reading
PREMISE_SHARE = 0.2  # of a row's weight, that the premise must bring and the facts lack
OWN_BRIDGE_SURE = 0.9  # below this, a model that never learnt from chains is swayed by any fact on the topic
