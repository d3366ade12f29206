from math import log

import pytest

from b2m_torch.cues.grid import Grid
from b2m_torch.cues.paper import dialog_similarity, identity_similarity
from b2m_torch.story import Character, Paragraph
from b2m_torch.text.passages import cut_passages
from tests.stories import evidence_of, spoken, story_of

CHAPTERS = [[spoken("Winter is coming."), spoken("Winter is here.")], [spoken("Is it winter?")]]
SCENES = [(["Winter is coming fast."], ()), (["Nonsense."], ())]


def grid_of(story, threshold=0):
    return Grid(evidence_of(story, threshold), story.scenes, cut_passages(story.book))


def weight(in_book, in_film):
    return -(log(in_book / 9) + log(in_film / 5)) / 2


def test_a_match_scores_the_inverted_frequencies_of_its_words():
    best, *_ = evidence_of(story_of(CHAPTERS, SCENES), threshold=1).dialog.as_matches()
    assert (best.source.chapter, best.source.paragraph) == (1, 1)
    assert best.score == pytest.approx(2 * weight(3, 1) + weight(1, 1), abs=0.01)


def test_threshold_zero_counts_every_pair():
    assert evidence_of(story_of(CHAPTERS, SCENES), threshold=0).dialog.count == 3 * 2


def test_a_scene_adds_up_its_matches_with_each_chapter():
    first, second = 4 * weight(3, 1) + weight(1, 1), weight(3, 1)
    similarity = dialog_similarity(grid_of(story_of(CHAPTERS, SCENES)))
    assert similarity.tolist() == [pytest.approx([1, second / first], abs=1e-4), [0, 0]]


def test_identity_weighs_the_kinds_of_mention_and_shares_out_a_shared_name():
    cast = [Character("Jon Snow"), Character("Jon Arryn"), Character("Eddard Stark", ("Ned",))]
    texts = ["Then Jon Snow saw Ned.", "Then Jon saw Stark.", "Then Jon Arryn saw Eddard."]
    mentions = [(1, 0, 0.5), (0.375, 0.375, 0.1), (0, 1, 0.75)]
    story = story_of([[Paragraph(t)] for t in texts], [([], ("Jon Snow",)), ([], ())], cast)

    def equation_2(counts):
        pairs = zip((1, 0, 0), counts, strict=True)
        return 2**0.5 - sum((seen - named / sum(counts)) ** 2 for seen, named in pairs)

    plain = [equation_2(counts) for counts in mentions]
    scaled = [(each - min(plain)) / (max(plain) - min(plain)) for each in plain]
    assert identity_similarity(grid_of(story)).tolist() == [pytest.approx(scaled), [0, 0, 0]]
