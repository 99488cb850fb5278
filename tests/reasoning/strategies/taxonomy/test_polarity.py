import re

import pytest

from nsqa.parsing import make_parser
from nsqa.reasoning.strategies.taxonomy.polarity import Polarity, polarities

SIGNS = {"+": Polarity.UP, "-": Polarity.DOWN, "=": Polarity.NEITHER}
MARKED = """
She keeps a parrot+ in a cage+.
She does not keep a bird-.
She doesn't keep any birds-.
She has never seen a bird- in a cage-.
She no longer keeps a bird-.
She keeps no bird- in a cage-.
There is no tree- in the garden+.
There isn't a tree- here.
There are not any trees- here.
There are no trees- or shrubs- here.
A parrot+ did not eat a seed-.
No bird- ate a seed-.
Not a single bird- ate a seed-.
Nobody saw a bird-.
No one saw a bird-.
None of the birds- ate a seed-.
Some of the birds+ ate a seed+.
All of the birds- ate a seed+.
All the birds- ate a seed+.
He left without a coat-.
A man+ without a coat- bought a hat+.
He crossed a field+ without seeing a cow-.
She keeps neither a bird- nor a dog-.
Neither birds- nor dogs- ate a seed-.
Few birds- eat nuts-.
A few birds+ ate nuts+.
The garden+ lacks a tree-.
He refused to buy a dog-.
All birds- lay eggs+.
Every bird- that has a nest- lays an egg+.
Each child- got a toy+.
Any bird- can eat a seed+.
She fed every bird-.
Not all birds+ eat seeds-.
Not every bird+ has a nest-.
She did not feed every bird+.
Birds- lay eggs+.
Birds- and snakes- lay eggs+.
Birds- do not eat rocks-.
A bird- has feathers+.
Metal- conducts heat.
Birds+ are sitting on a fence+.
Birds+ ate the seeds+.
A bird+ sits on the fence.
A dog+ chases birds+.
A man+ has a hat+.
Children- need water+.
Dogs+ in collars climb rocks+.
Some birds+ eat fish.
Many birds+ eat fish.
If she buys a bird-, she will need a cage+.
She will need a cage+ if she buys a bird-.
If a bird- sings, she smiles.
If she has no bird+, she is sad.
She never leaves without a coat+.
There is no house- without a door+.
It is not true that she keeps no bird+.
It is false that she keeps a bird-.
She did not feed the bird+.
She did not feed her bird+.
She did not buy a dog-, but she bought a bird+.
She bought a bird+ but not a dog-.
She bought a bird+ and no dog-.
She did not leave because a dog+ barked.
Polly is a parrot+.
Polly is not a bird-.
Polly is no bird-.
She keeps two birds+.
She keeps at least two birds+.
She keeps at most two birds-.
She keeps fewer than three birds-.
She keeps no more than three birds-.
She keeps exactly two birds=.
Most birds= eat seeds+.
Most of the birds= ate seeds+.
Almost all birds= fly.
Only birds= have feathers=.
She only keeps birds=.
She keeps not only a bird+ but also a dog+.
The largest bird= ate a seed+.
She bought a toy bird=.
She bought a bird= cage+.
He is taller than a tree=.
Does she keep a bird=?
""".strip().splitlines()


@pytest.fixture(scope="module")
def trees():
    plain = [re.sub(r"[-+=]", "", line) for line in MARKED]
    return {line: found[0] for line, found in zip(MARKED, make_parser("spacy").parse(plain), strict=True)}


@pytest.mark.parametrize("line", MARKED)
def test_each_marked_noun_has_its_direction(trees, line):
    found = dict(zip((word.text for word in trees[line].words), polarities(trees[line]), strict=True))
    expected = {word: SIGNS[sign] for word, sign in re.findall(r"(\w+)([-+=])", line)}
    assert {word: found[word] for word in expected} == expected
