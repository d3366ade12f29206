"""Pairs an adaptation's subtitles, videos, transcripts and recaps into episodes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from b2m_torch.errors import InputError
from b2m_torch.readers.file_lists import natural_order

_EPISODE_CODE = re.compile(
    r"""(?ix) (?:(?<![a-z])s|season[ ._-]?)(\d{1,4})[ ,._-]{0,3}
    (?:ep?|episode[ ._-]?)(\d{1,3})(?!\d) | (?<![a-z\d])(\d{1,2})x(?!26[45])(\d{2,3})(?!\d)"""
)
# The ".en" or ".pt-BR.forced" after a title, which "part.two" and "part.ii" are not.
_LANGUAGE_TAGS = re.compile(
    r"(?:\.(?!(?:one|two|six|ten|[ivx]+)$)[a-z]{2,3}(?:-[A-Za-z]{2})?|\.forced)+$"
)

_Code = tuple[int, int]
"""A season and an episode within it."""


@dataclass(frozen=True, slots=True)
class EpisodeFiles:
    """The views of one episode or film."""

    number: int
    subtitles: Path | None = None
    video: Path | None = None
    transcript: Path | None = None
    recap: Path | None = None

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(filter(None, (self.subtitles, self.video, self.transcript, self.recap)))


def pair_episodes(views: Mapping[str, Sequence[Path]]) -> tuple[EpisodeFiles, ...]:
    """Pair the files by SxxEyy where they are named so, else in natural order.

    ``views`` is keyed by the fields of ``EpisodeFiles``. Within one season an episode keeps its
    own number; several seasons are numbered through.
    """
    ordered = {view: natural_order(files) for view, files in views.items() if files}
    coded = {view: found for view, files in ordered.items() if (found := _by_code(files))}
    codes = sorted({code for files in coded.values() for code in files})
    if not codes:
        count = max(map(len, ordered.values()), default=0)
        codes = [(1, number) for number in range(1, count + 1)]
    for view in [view for view in ordered if view not in coded]:
        coded[view] = _by_position(view, ordered[view], codes)
    own_numbers = len({season for season, _ in codes}) == 1 and codes[0][1] > 0
    return tuple(
        EpisodeFiles(
            code[1] if own_numbers else position,
            **{view: files.get(code) for view, files in coded.items()},
        )
        for position, code in enumerate(codes, start=1)
    )


def _by_code(files: Sequence[Path]) -> dict[_Code, Path]:
    found: dict[_Code, Path] = {}
    uncoded = []
    for file in files:
        match = _EPISODE_CODE.search(file.name) or _EPISODE_CODE.search(file.parent.name)
        if match is None:
            uncoded.append(file)
            continue
        season, episode = (int(number) for number in match.groups() if number)
        if (season, episode) in found:
            raise _same_episode(file, found[season, episode])
        found[season, episode] = file
    if found and uncoded:
        problem = "the files with it are named like S01E02 and it is not: rename it or leave it out"
        raise InputError(uncoded[0], problem)
    return found


def _by_position(view: str, files: Sequence[Path], codes: Sequence[_Code]) -> dict[_Code, Path]:
    titles: dict[Path, Path] = {}
    for file in files:
        title = file.parent / _LANGUAGE_TAGS.sub("", file.stem)
        if titles.setdefault(title, file) != file:
            raise _same_episode(file, titles[title])
    if len(files) != len(codes):
        raise InputError(
            files[0].parent,
            f"can't pair {len(files)} {view} file(s) with {len(codes)} episodes: "
            "put S01E01, S01E02… in the files' names, or give one for every episode",
        )
    return dict(zip(codes, files, strict=True))


def _same_episode(file: Path, other: Path) -> InputError:
    return InputError(file, f"{other.name} is for the same episode: keep or name only one of them")
