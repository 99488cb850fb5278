import numpy as np
import pytest

from nsqa.runtime.arrays import mapped_table, release_tables


@pytest.mark.parametrize("mode", ["r", "c"])
def test_a_mapped_table_reads_the_same_once_its_pages_are_released(tmp_path, mode):
    whole = np.arange(30_000, dtype=np.float32).reshape(100, 300)
    np.save(tmp_path / "table.npy", whole)
    table = mapped_table(tmp_path / "table.npy", mode)
    mapped_table(tmp_path / "table.npy", mode)  # one that is gone is no obstacle
    before = table[[3, 97]]
    release_tables()
    np.testing.assert_array_equal([before, table[[3, 97]]], [whole[[3, 97]]] * 2)
