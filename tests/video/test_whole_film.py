"""Generated films with real faces, through real models."""

import csv

import pytest
from PIL import Image

import b2m_torch
from b2m_torch.spans import locate
from b2m_torch.story import Span
from benchmarks.video_naming import track_accuracy
from tests.video.films import SOUND_RATE, soundtrack, speech, view, with_faces, write_film

DLIB = "tests.video.dlib_embedder:DlibEmbedder"
ACTORS = {"Martin": "Colin_Powell", "Oliver": "Tony_Blair", "Simon": "Hugo_Chavez"}
CHAPTERS = [
    [
        ("Martin", "The ship will leave the harbour before the end of the week."),
        ("Oliver", "Then we must buy bread and water for the long journey."),
        ("Martin", "I have already paid the captain with my father's money."),
    ],
    [
        ("Simon", "There is a terrible storm coming from the north tonight."),
        ("Martin", "Tell the men to bring down the sails and close every door."),
        ("Simon", "The waves are higher than the roof of a church."),
    ],
    [
        ("Oliver", "Nobody has lived on this island for a hundred years."),
        ("Simon", "But I can see smoke above the trees behind that hill."),
        ("Oliver", "Let us climb to the top and look before it gets dark."),
    ],
    [
        ("Martin", "It is good to be home in my own garden again."),
        ("Simon", "Your mother has been waiting at the window since the spring."),
        ("Oliver", "One day I will write a book about everything that happened."),
    ],
]
FILMED = [1, 3, 2, 4]
TINTS = [(1.4, 0.7, 0.6), (0.6, 0.8, 1.4), (0.6, 1.3, 0.6), (1.3, 1.3, 0.4)]
RATE = 6


def write_book(path):
    with path.open("w") as file:
        for number, chapter in enumerate(CHAPTERS, start=1):
            file.write(f"CHAPTER {number}\n\nFor a while the three friends said nothing.\n\n")
            for speaker, text in chapter:
                file.write(f"“{text[:-1]},” said {speaker}.\n\n")
    return path


def shoot(path, faces):
    """A shot per line, and a scene per chapter. Returns each shot with its chapter and speaker."""
    photos = {name: iter(sorted((faces / actor).iterdir())) for name, actor in ACTORS.items()}
    frames, said, shots = [], [], {}
    for chapter, tint in zip(FILMED, TINTS, strict=True):
        for speaker, text in CHAPTERS[chapter - 1]:
            start, samples = len(frames) / RATE, speech(text)
            face = Image.open(next(photos[speaker])).crop((60, 45, 190, 205))
            picture = with_faces(view(len(said), tint), (face, 20 + 75 * (len(said) % 3), 10))
            frames += [picture] * round((len(samples) / SOUND_RATE + 1.5) * RATE)
            said.append((start + 0.7, samples))
            shots[Span(1, start, len(frames) / RATE)] = chapter, speaker
    write_film(path, frames, soundtrack(len(frames) / RATE, said), RATE)
    return shots


@pytest.mark.models
def test_from_a_book_and_a_film_alone_to_chapters_and_names(data, tmp_path):
    shots = shoot(tmp_path / "film.mkv", data / "faces" / "lfw")
    video = {"face_embedder": DLIB, "speech_model": "openai/whisper-tiny"}
    run = b2m_torch.align(
        book=write_book(tmp_path / "book.txt"),
        video=tmp_path / "film.mkv",
        fast=True,
        config={"video": video | {"smallest_face": 40}},
        out=tmp_path / "run",
    )
    chapters = [run.segments[index].chapter for index in locate(shots, run.segments)]
    assert chapters == [chapter for chapter, _ in shots.values()]
    [episode] = run.story.episodes
    assert (len(episode.shots), len(episode.scenes)) == (12, 4)
    with (tmp_path / "run" / "tracks.csv").open() as file:
        assert [row["character"] for row in csv.DictReader(file)] == [
            who for _, who in shots.values()
        ]
    sheets = sorted(path.name for path in (tmp_path / "run" / "faces").iterdir())
    assert sheets == [f"{name}-1.jpg" for name in ACTORS]


def test_names_with_a_quarter_of_the_labels_wrong_and_strangers_about(data):
    people = sorted((data / "faces" / "lfw").iterdir())
    assert track_accuracy(people, DLIB, draws=5) >= 0.9


@pytest.mark.models
def test_a_general_image_model_names_faces_too(data):
    people = [data / "faces" / "orl" / f"s{number}" for number in range(26, 31)]
    assert track_accuracy(people, "google/siglip-base-patch16-224", draws=5) >= 0.8
