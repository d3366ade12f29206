import pytest

from b2m_torch.text.normalise import normalise


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("They're Ned's.", "they are ned"),
        ("It’s COLD—isn’t it?", "it is cold is not it"),
        ("I can't, won't and shouldn't've", "i can not will not and should not have"),
        ("Let's go at six o'clock", "let us go at six oclock"),
        ("… !", ""),
    ],
)
def test_normalise(text, words):
    assert normalise(text) == words.split()
