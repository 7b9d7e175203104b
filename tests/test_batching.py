from hypothesis import given, settings
from hypothesis import strategies as st

from engine.batching import by_size


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.integers(1, 300), max_size=60))
def test_batches_hold_each_item_once_and_keep_their_bounds(sizes):
    batches = list(by_size(sizes, count=8, padded=600, padding=50))
    assert sorted(index for batch in batches for index in batch) == list(range(len(sizes)))
    for own in ([sizes[index] for index in batch] for batch in batches):
        assert len(own) <= 8 and len(own) * max(own) <= min(600, sum(own) + 50)
