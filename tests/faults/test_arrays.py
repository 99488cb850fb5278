import resource
from pathlib import Path

import numpy as np
import pytest

from nsqa.runtime.arrays import save_array


def test_an_array_whose_last_bytes_find_no_room_is_not_taken_for_saved():
    array, usual = np.arange(600).reshape(20, 30).T, resource.getrlimit(resource.RLIMIT_FSIZE)
    save_array(Path("a.npy"), array)
    np.testing.assert_array_equal(np.load("a.npy"), array)
    resource.setrlimit(resource.RLIMIT_FSIZE, (Path("a.npy").stat().st_size - 1, usual[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            save_array(Path("a.npy"), array)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
