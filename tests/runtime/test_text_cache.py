from nsqa.runtime.text_cache import for_short_texts


def test_a_short_text_is_worked_on_once_and_a_long_one_is_not_kept():
    seen = []
    length = for_short_texts(lambda text: seen.append(text) or len(text))
    long = "x" * 5000
    assert [length(one) for one in ("owl", "owl", long, long)] == [3, 3, 5000, 5000]
    assert seen == ["owl", long, long]
