from hypothesis import given
from hypothesis import strategies as st

from b2m_torch.spans import locate
from b2m_torch.story import Span

spans = st.builds(
    lambda episode, start, length: Span(episode, start, start + length),
    st.integers(1, 2),
    st.integers(0, 12),
    st.integers(1, 8),
)


@given(spans, st.lists(spans, max_size=6))
def test_a_span_is_located_whenever_any_holds_its_middle(span, among):
    among.sort(key=lambda each: (each.episode, each.start))
    holders = [
        index
        for index, each in enumerate(among)
        if each.episode == span.episode and each.start <= span.middle < each.end
    ]
    assert locate([span], among)[0] in (holders or [None])
