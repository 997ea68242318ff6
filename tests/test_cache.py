from game.cache import cached_by_identity


def test_an_answer_is_kept_for_the_very_same_objects_until_the_cache_is_full():
    calls = []

    @cached_by_identity(2, lambda items, ignored: (items,))
    def length(items, ignored):
        calls.append(items)
        return len(items)

    first, equal, third = [1, 2], [1, 2], [3]
    assert [length(first, "a"), length(first, "b"), length(equal, "a")] == [2, 2, 2] and len(calls) == 2
    assert [length(third, "a"), length(first, "a")] == [1, 2] and len(calls) == 4
