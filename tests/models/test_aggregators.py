"""What holds for every aggregator, on any scores."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nsqa.models.aggregator import RETRIEVED_FACTS, Signals, likeliest
from nsqa.models.ensemble import Ensemble, NeuralAlone, joint_decision, probabilistic_and, probabilistic_or
from nsqa.models.neural import NeuralScores
from nsqa.models.nsnet import NSnet, weight_shapes
from nsqa.records import MAX_SUB_FACTS, Label

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)

GRAVITY = [Label.ENTAILMENT, Label.NEUTRAL, Label.CONTRADICTION].index
RANDOM = np.random.default_rng(0)
WEIGHTS = {name: 0.2 * RANDOM.standard_normal(shape, np.float32) for name, shape in weight_shapes(14).items()}
AGGREGATORS = {
    "or": Ensemble(probabilistic_or),
    "and": Ensemble(probabilistic_and),
    "neural": NeuralAlone(),
    "nsnet": NSnet(WEIGHTS | {"temperature": np.array([0.8], np.float32)}),
}
each_aggregator = pytest.mark.parametrize("aggregator", AGGREGATORS.values(), ids=AGGREGATORS)

# Certainties and ties are where the faults lie.
scores = st.sampled_from([0.0, 0.5, 1.0]) | st.floats(0, 1, width=32)
distributions = st.tuples(scores, scores).map(lambda cuts: np.diff([0, *sorted(cuts), 1]).astype(np.float32))
vectors = st.tuples(st.floats(-8, 8, width=32), st.floats(-8, 8, width=32))
sub_facts = st.lists(st.tuples(distributions, vectors, scores, scores), min_size=1, max_size=MAX_SUB_FACTS)


def to_signals(pair, rows):
    neural, pooled, matcher, lookup = (np.array(column, np.float32) for column in zip(*rows, strict=True))
    similarities = np.outer(lookup, np.linspace(1, 0, RETRIEVED_FACTS, dtype=np.float32))
    return Signals(NeuralScores(pair, neural, pooled), matcher, similarities)


pairs = st.builds(to_signals, distributions, sub_facts)


@each_aggregator
@seeded
@given(batch=st.lists(pairs, max_size=3))
def test_each_decision_is_a_distribution_whatever_the_batch(aggregator, batch):
    for signals, decision in zip(batch, aggregator.decide(batch), strict=True):
        assert decision.probabilities.min() >= 0
        assert decision.probabilities.sum() == pytest.approx(1, abs=1e-5)
        assert len(decision.sub_fact_labels) == len(signals.matcher)
        assert all(decision.sub_fact_labels[row] == Label.ENTAILMENT for row in decision.by_knowledge)
        assert decision.probabilities == pytest.approx(
            aggregator.decide([signals])[0].probabilities, abs=1e-4
        )


@each_aggregator
@seeded
@given(pair=distributions, rows=sub_facts, data=st.data())
def test_the_order_of_the_sub_facts_changes_no_probability(aggregator, pair, rows, data):
    shuffled = [rows[index] for index in data.draw(st.permutations(range(len(rows))))]
    one, other = aggregator.decide([to_signals(pair, rows), to_signals(pair, shuffled)])
    assert one.probabilities == pytest.approx(other.probabilities, abs=1e-4)


@seeded
@given(three=st.tuples(scores, scores, scores))
def test_and_is_at_most_the_weakest_score_and_or_at_least_the_strongest(three):
    three = np.array(three, np.float32)
    assert 0 <= probabilistic_and(*three) <= three.min()
    assert three.max() - 1e-6 <= probabilistic_or(*three) <= 1
    assert probabilistic_or(*three) == pytest.approx(1 - probabilistic_and(*(1 - three)), abs=1e-6)


@pytest.mark.parametrize("name", ["or", "and"])
@seeded
@given(signals=pairs, matcher=scores, lookup=scores)
def test_better_symbolic_scores_never_lower_an_ensembles_entailment(name, signals, matcher, lookup):
    better = replace(
        signals, matcher=signals.matcher.clip(min=matcher), similarities=signals.similarities.clip(min=lookup)
    )
    before, after = AGGREGATORS[name].decide([signals, better])
    assert after.probabilities[0] >= before.probabilities[0] - 1e-6


@seeded
@given(signals=pairs)
def test_nsnet_ignores_facts_about_sub_facts_that_the_premise_does_not_touch(signals):
    untouched = replace(signals, matcher=0 * signals.matcher)
    unknown = replace(untouched, similarities=0 * signals.similarities)
    one, other = AGGREGATORS["nsnet"].decide([untouched, unknown])
    assert one.probabilities == pytest.approx(other.probabilities, abs=1e-5)


@pytest.mark.parametrize("name", ["neural", "nsnet"])
@seeded
@given(signals=pairs)
def test_no_row_is_relabelled_to_fit_the_verdict(name, signals):
    [decision] = AGGREGATORS[name].decide([signals])
    assert list(decision.sub_fact_labels) == list(map(likeliest, signals.neural.sub_facts))


@seeded
@given(verdict=distributions, signals=pairs)
def test_the_rows_of_the_papers_systems_add_up_to_their_verdict(verdict, signals):
    own = list(map(likeliest, signals.neural.sub_facts))
    shown = joint_decision(verdict, signals).sub_fact_labels
    assert max(shown, key=GRAVITY) == likeliest(verdict)
    if likeliest(verdict) == Label.CONTRADICTION:
        assert sum(a != b for a, b in zip(own, shown, strict=True)) == (Label.CONTRADICTION not in own)
