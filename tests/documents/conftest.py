import pytest

from nsqa.documents import read_document


@pytest.fixture
def passages(tmp_path):
    """Those of a file with this name and content."""

    def passages(name, content):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path, name).passages

    return passages


@pytest.fixture
def bodies(passages):
    return lambda name, content: [passage.body for passage in passages(name, content)]
