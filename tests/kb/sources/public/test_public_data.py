"""The importers on the real files. Row counts are those that the files' publishers give."""

import pytest

from nsqa.errors import InputError
from pipelines.science_kb import science_sources


@pytest.mark.parametrize(
    ("name", "rows", "least_facts", "most_parsed"),
    [
        ("aristo-tuple-kb-sample.tsv", 8, 8, 0),
        ("openbook.txt", 1_326, 1_326, 1_326),
        ("openstax/glossary", 9_330, 9_330, 0),
        ("conceptnet100k.tsv.gz", 100_000, 90_000, 0),
        ("genericskb-sample.tsv.gz", 60_000, 59_900, 50_000),
        ("tupleinf", 419_835, 200_000, 0),
    ],
)
def test_a_public_source_is_recognised_and_every_row_is_accounted_for(
    load, data, name, rows, least_facts, most_parsed
):
    imported = load(data / "knowledge" / name)
    assert (
        imported.rows
        == rows
        == len({fact.source for fact in imported.facts}) + sum(imported.skipped.values())
    )
    assert len(imported.facts) >= least_facts
    assert len(imported.parsed) <= most_parsed
    assert all(fact.text and fact.subject and fact.sentence for fact in imported.facts)


def test_every_live_worldtree_row_gives_a_fact(load, data):
    imported = load(data / "knowledge/worldtree")
    assert len({fact.source for fact in imported.facts}) == 9_033
    assert len({fact.source.file for fact in imported.facts}) == 80  # one table is wholly deprecated
    assert len(imported.parsed) < 100


def test_the_science_base_lists_every_kind_of_source(data, tmp_path):
    sources = science_sources(data / "knowledge")
    assert len({source.name for source in sources}) == len(sources) == 1 + 1 + 7 + 1 + 8 + 1 + 2 + 1
    with pytest.raises(InputError, match="nothing matches"):
        science_sources(tmp_path)
