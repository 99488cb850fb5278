import pytest


@pytest.fixture(autouse=True)
def own_cache(bare_cache, passage_encoder):
    return bare_cache


@pytest.fixture
def cached_bytes(own_cache):
    return lambda: b"".join(path.read_bytes() for path in (own_cache / "kb").rglob("*") if path.is_file())
