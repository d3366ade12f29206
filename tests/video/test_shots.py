import json

import numpy as np
import pytest
from PIL import Image

from b2m_torch.story import Episode
from benchmarks.scenes import held_out_scores
from tests.video.films import RATE, cuts, scan, shot, view, write_film

BLACK, WHITE = 0 * view(0), 0 * view(0) + 255
RED, BLUE, GREEN = (1.4, 0.7, 0.6), (0.6, 0.8, 1.4), (0.6, 1.3, 0.6)


@pytest.fixture
def watched(tmp_path):
    return lambda frames: scan(write_film(tmp_path / "film.mp4", frames))


def dissolve(old, new, frames):
    mixed = [
        a + (b - a) * k / frames for k, (a, b) in enumerate(zip(old[-frames:], new, strict=False))
    ]
    return old[:-frames] + mixed + new[frames:]


def test_cuts_are_found_to_the_frame_and_shots_cover_the_film(watched):
    footage = watched(shot(1, 2) + shot(2, 0.25) + shot(3, 1.5, speed=9) + shot(4, 1, speed=0))
    times = [(each.start, each.end) for each in footage.scan.shots]
    assert times == pytest.approx(np.array([(0, 2), (2, 2.25), (2.25, 3.75), (3.75, 4.75)]))


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda frame, _: frame / 6, id="dark"),
        pytest.param(lambda frame, _: np.pad(frame[24:-24], ((24, 24), (0, 0), (0, 0))), id="bars"),
        pytest.param(lambda frame, k: frame * (0.8 + 0.2 * (k * 7 % 5) / 4), id="flicker"),
    ],
)
def test_cuts_are_found_in_a_poor_picture(watched, spoil):
    frames = shot(1, 2) + shot(2, 2) + shot(3, 2)
    found = cuts(watched([spoil(frame, k) for k, frame in enumerate(frames)]))
    assert found == pytest.approx([2, 4], abs=1.1 / RATE)


def test_a_frame_that_shows_both_shots_makes_one_cut(watched):
    old, new = shot(1, 2), shot(2, 2)
    assert cuts(watched([*old, (old[-1] + new[0]) / 2, *new])) == pytest.approx([2], abs=0.05)


def test_plain_colours_are_shots(watched):
    colours = [(200, 0, 0), (0, 0, 200), (0, 0, 0), (255, 255, 255)]
    frames = [BLACK + colour for colour in colours for _ in range(RATE)]
    assert cuts(watched(frames)) == pytest.approx([1, 2, 3])


@pytest.mark.parametrize("length", [1, 2, 6])
@pytest.mark.parametrize(
    "flash", [lambda f: WHITE, lambda f: BLACK, lambda f: (2 * f).clip(0, 255)]
)
def test_a_flash_is_no_cut(watched, flash, length):
    frames = shot(1, 3)
    frames[36 : 36 + length] = map(flash, frames[36 : 36 + length])
    assert cuts(watched(frames)) == []


def test_a_light_switched_on_is_no_cut(watched):
    frames = shot(1, 3)
    assert cuts(watched([frame / 3 for frame in frames[:36]] + frames[36:])) == []


@pytest.mark.parametrize("blank", [BLACK, WHITE], ids=["black", "white"])
@pytest.mark.parametrize(("fade", "pause"), [(6, 0), (24, 0), (12, 24)])
def test_a_fade_makes_one_boundary(watched, blank, fade, pause):
    out = dissolve(shot(1, 3), [blank] * fade, fade)
    back = dissolve([blank] * fade, shot(2, 3), fade)
    middle = 3 + pause / RATE / 2
    assert cuts(watched(out + [blank] * pause + back)) == pytest.approx([middle], abs=0.2)


def test_fading_in_at_the_start_and_out_at_the_end_makes_none(watched):
    assert cuts(watched(dissolve(dissolve([BLACK] * 60, shot(1, 5), 24), [BLACK] * 40, 24))) == []


@pytest.mark.parametrize("frames", [12, 24, 48])
def test_a_dissolve_makes_one_boundary(watched, frames):
    half = frames / RATE / 2
    found = cuts(watched(dissolve(shot(1, 4, speed=0), shot(2, 4, speed=0), frames)))
    assert found == pytest.approx([4 - half], abs=half)


def test_each_shot_has_a_still_of_itself(watched):
    footage = watched(shot(1, 3, RED) + shot(2, 0.25, GREEN) + shot(3, 1, BLUE))
    for still, each in zip(footage.stills, footage.scan.shots, strict=True):
        assert each.start <= still.time < each.end
    colours = [np.asarray(Image.open(still.path)).mean(axis=(0, 1)) for still in footage.stills]
    assert [colour.argmax() for colour in colours] == [0, 1, 2]


def test_scenes_follow_colour(watched):
    tints = [RED] * 4 + [BLUE] * 5 + [GREEN] * 4
    footage = watched([f for seed, tint in enumerate(tints) for f in shot(seed, 1, tint)])
    scenes = footage.added_to(Episode(1)).scenes
    assert [(scene.start, scene.end) for scene in scenes] == [(0, 4), (4, 9), (9, 13)]


def test_a_thread_is_not_split(watched):
    seeds, tints = [0, 1, 2, 3, 4, 5, 6, 7, 3, 8], [RED] * 4 + [BLUE] * 4 + [RED, GREEN]
    footage = watched(
        [f for s, t in zip(seeds, tints, strict=True) for f in shot(s, 1, t, speed=0)]
    )
    assert [each.thread for each in footage.scan.shots] == [None] * 8 + [3, None]
    assert not set(footage.scan.scene_starts) & {4, 5, 6, 7, 8}


def test_tears_of_steel(data):
    [(name, true)] = json.loads((data / "video" / "cuts.json").read_text()).items()
    found = {round(time * RATE) for time in cuts(scan(data / "video" / name))}
    assert found >= set(true)
    assert len(found) <= len(true) + 1


def test_his_girl_friday_is_one_shot(data):
    assert cuts(scan(data / "video" / "his_girl_friday.mp4")) == []


def test_scenes_beat_the_baselines_on_episodes_not_tuned_on(data):
    scores = held_out_scores(data)
    assert all(np.greater(scores["b2m"], np.maximum(scores["threshold"], scores["even spacing"])))
