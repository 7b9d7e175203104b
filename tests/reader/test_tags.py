from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.reader import tags
from engine.spans import Span

spans = st.tuples(st.integers(0, 9), st.integers(1, 4)).map(lambda pair: Span(pair[0], sum(pair)))


def disjoint(chosen):
    return not any(one.overlaps(other) for one, other in combinations(chosen, 2))


@settings(derandomize=True, max_examples=100)
@given(st.lists(spans, max_size=3).filter(disjoint), st.sampled_from(tags.PARTS))
def test_tags_decode_to_the_ranges_that_they_encode(ranges, part):
    certain = np.log(np.eye(tags.tag_count(3))[tags.encode(13, [(span, part) for span in ranges])] + 1e-6)
    assert tags.best_disjoint(tags.candidates(tags.without_classes(certain))) == sorted(ranges)
    assert all(tags.likeliest_class(certain, span) == part for span in ranges)


@settings(derandomize=True, max_examples=100)
@given(st.dictionaries(spans, st.integers(-3, 9), max_size=6))
def test_the_choice_is_the_best_of_all_disjoint_ones(scores):
    chosen = tags.best_disjoint([tags.Scored(*item) for item in scores.items()])
    subsets = (subset for size in range(7) for subset in combinations(scores, size) if disjoint(subset))
    assert disjoint(chosen)
    assert sum(map(scores.get, chosen)) == pytest.approx(max(sum(map(scores.get, subset)) for subset in subsets))
