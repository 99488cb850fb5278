from hypothesis import given, settings
from hypothesis import strategies as st

from nsqa.runtime.batching import length_batches, pad


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 3000)), st.integers(1, 40))
def test_batches_hold_every_row_once_in_order_of_length(lengths, size):
    batches = list(length_batches(lengths, size))
    flat = [index for batch in batches for index in batch]
    assert sorted(flat) == list(range(len(lengths)))
    assert [lengths[index] for index in flat] == sorted(lengths)
    assert all(1 <= len(batch) <= size for batch in batches)


def test_long_rows_go_in_smaller_batches():
    assert list(length_batches([500, 10, 500, 10], 4)) == [[1, 3], [0], [2]]


def test_padding_is_masked():
    ids, mask = pad([[5], [6, 7]], 1)
    assert (ids.tolist(), mask.tolist()) == ([[5, 1], [6, 7]], [[1, 0], [1, 1]])
