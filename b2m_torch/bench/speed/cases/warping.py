"""Subtitles to transcript, an episode at a time, against dtw-python."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
import torch

from b2m_torch.bench.speed.inputs.title import generate_title
from b2m_torch.bench.speed.trial import Peer, Setup, Trial
from b2m_torch.ops import dtw as ops

Texts = tuple[Sequence[str], Sequence[str]]
"""An episode's subtitle lines, and its transcript's turns."""

_SAME_TURN = 0.9  # The thesis's path is forced through every turn, so it errs now and then.


def dtw(setup: Setup) -> Trial:
    """The path alone, through the same table of token distances."""
    from b2m_torch.transcripts.baselines import subtitle_distances

    episodes = _episodes(setup)
    tables = [subtitle_distances(*texts, setup.device) for texts in episodes]

    def prepare() -> Callable[[], list[Any]]:
        warp, arrays = _dtw_python(), [table.double().cpu().numpy() for table in tables]
        return lambda: [warp(array)[0] for array in arrays]

    def agrees(ours: list[list[range]], theirs: list[float]) -> bool:
        costs = [
            sum(
                sum(row[span.start : span.stop]) for row, span in zip(t.tolist(), path, strict=True)
            )
            for t, path in zip(tables, ours, strict=True)
        ]
        return costs == theirs

    peer = Peer("dtw-python", prepare, agrees)
    return Trial(_shape(episodes), lambda: [ops.dtw(table) for table in tables], peer)


def transcript(setup: Setup) -> Trial:
    return transcript_trial(_episodes(setup), setup.device)


def transcript_trial(episodes: Sequence[Texts], device: torch.device) -> Trial:
    """From texts to each line's turn: b2m's default, and the thesis's distances in dtw-python."""
    from b2m_torch.transcripts import match_lines
    from b2m_torch.transcripts.baselines import subtitle_distances

    def warped(warp: Callable[[Any], Any]) -> list[set[tuple[int, int]]]:
        tables = (subtitle_distances(*texts, device).double().cpu().numpy() for texts in episodes)
        return [set(warp(table)[1]) for table in tables]

    def agrees(ours: list[list[int | None]], theirs: list[set[tuple[int, int]]]) -> bool:
        both = zip(ours, theirs, strict=True)
        same = [(turn, line) in path for turns, path in both for line, turn in enumerate(turns)]
        return fmean(same) >= _SAME_TURN

    peer = Peer("dtw-python", lambda: partial(warped, _dtw_python()), agrees)
    return Trial(_shape(episodes), lambda: [match_lines(*texts) for texts in episodes], peer)


def _episodes(setup: Setup) -> list[Texts]:
    """Subtitles shorten speech: here every fifth word of a long line is left out."""
    return [
        ([_shortened(line.text) for line in each.lines], [turn.text for turn in each.turns])
        for each in generate_title(setup.size).story.episodes
    ]


def _shortened(text: str) -> str:
    words = text.split()
    del words[4:-1:5]
    return " ".join(words)


def _shape(episodes: Sequence[Texts]) -> str:
    lines, turns = np.mean([[len(side) for side in texts] for texts in episodes], axis=0)
    return f"{len(episodes)} × {lines:.0f} lines × {turns:.0f} turns"


def _dtw_python() -> Callable[[Any], tuple[float, Any]]:
    """From a table to the cost of the cheapest path, and its cells."""
    with redirect_stdout(io.StringIO()):  # Its greeting would spoil --json.
        import dtw

    def warp(table: Any) -> tuple[float, Any]:
        path = dtw.dtw(table, step_pattern="symmetric1")
        return path.distance, zip(path.index1.tolist(), path.index2.tolist(), strict=True)

    return warp
