import srsly

from nsqa.parsing.spacy_rows import vector_rows


def test_the_rows_are_those_of_the_pipeline(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    rows = {2**64 - 2: 0, 7: 2, 2**63: 1}
    (tmp_path / "mine-1.0/vocab").mkdir(parents=True)
    srsly.write_msgpack(tmp_path / "mine-1.0/vocab/key2row", rows)
    found = vector_rows(tmp_path / "mine-1.0")
    assert dict(found) == rows
    assert [found.get(key, -1) for key in (0, 8, 2**63 + 1, 2**64 - 1)] == [-1] * 4
