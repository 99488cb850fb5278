import shutil

import pytest

from nsqa.errors import NsqaError
from nsqa.kb import KnowledgeBase
from nsqa.server.latest_base import LatestBase


def test_what_another_process_does_to_a_built_base_is_picked_up(tmp_path):
    def served():
        base.refresh()
        return sorted(hit.fact.text for hit in base.search("thing", matcher="word-overlap"))

    folder, owls, ice = tmp_path / "kb", tmp_path / "owls.tsv", tmp_path / "ice.tsv"
    owls.write_text("owls\thunt\tmice\n")
    ice.write_text("ice\tcools\ttea\n")
    writer, base = KnowledgeBase.build(owls, folder), LatestBase.open(folder)
    unchanged = base.finder()
    assert (served(), base.finder()) == (["owls hunt mice"], unchanged)
    writer.add(ice)
    assert served() == ["ice cools tea", "owls hunt mice"]
    writer.remove(owls)
    assert (served(), len(base.info().sources)) == (["ice cools tea"], 1)
    shutil.rmtree(folder)
    with pytest.raises(NsqaError, match="no such knowledge base"):
        served()
    KnowledgeBase.build(owls, folder)
    assert served() == ["owls hunt mice"]
