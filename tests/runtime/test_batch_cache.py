from nsqa.runtime.batch_cache import BatchCache


def test_only_what_is_not_kept_is_made_and_the_least_recent_goes_first():
    recent, asked = BatchCache(2), []

    def double(keys):
        asked.append(keys)
        return [2 * key for key in keys]

    assert recent.get([1, 2, 1, 3], double) == {1: 2, 2: 4, 3: 6}
    assert recent.get([2, 4], double) == {2: 4, 4: 8}
    assert recent.get([4, 2], double) == {2: 4, 4: 8}
    assert recent.get([3], double) == {3: 6}
    assert asked == [[1, 2, 3], [4], [3]]
