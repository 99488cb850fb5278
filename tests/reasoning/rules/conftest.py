from types import SimpleNamespace

import pytest

from nsqa.language.clauses.sub_facts import whole
from nsqa.parsing import make_parser
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.rules.stage import RuleStage
from nsqa.reasoning.statements import Statement


@pytest.fixture(scope="session")
def by_rules():
    """What the rules alone make of a statement, with a verifier that finds nothing."""
    parser = make_parser("spacy")
    modules = SimpleNamespace(sub_facts=lambda texts: {one: [whole(one, (0, len(one)))] for one in texts})
    models = SimpleNamespace(relevance=list)

    def find(premise, statement):
        library = Library(models, None, lambda pairs: [Derivation(one) for _, one in pairs], parser)
        found = RuleStage(modules, library).findings([Statement(statement, premise, is_premise=True)])
        return found[0].derivation if found else Derivation(statement)

    return find
