import pytest

from nsqa.formats.datasets.tasks import read_records
from nsqa.formats.read_options import ReadOptions


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return run


@pytest.fixture
def read(write):
    return lambda name, content, **options: list(read_records(write(name, content), ReadOptions(**options)))
