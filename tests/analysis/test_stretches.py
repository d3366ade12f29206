from b2m_torch.analysis.stretches import characters_in, main_scene
from b2m_torch.story import Scene, Span


def test_a_long_scene_goes_on_after_those_within_it():
    scenes = [Scene(1, 0, 300, ("Ida",)), Scene(1, 10, 50, ("Odo",)), Scene(1, 60, 80, ("Odo",))]
    assert characters_in(Span(1, 100, 200), scenes) == ("Ida",)
    assert main_scene(Span(1, 100, 200), scenes) == scenes[0]
    assert main_scene(Span(2, 100, 200), scenes).characters == ()
