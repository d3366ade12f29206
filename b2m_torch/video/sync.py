"""Notices subtitles that were timed for another release, from when the film has speech."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from b2m_torch.spans import AnySpan
from b2m_torch.story import Episode, Line
from b2m_torch.video.audio import VOICE_STEP
from b2m_torch.video.thumbnails import Floats

_FRAME_RATES = (24000 / 1001, 24.0, 25.0)
_STRETCHES = (1.0, *(old / new for old, new in permutations(_FRAME_RATES, 2)))

# In seconds.
_LARGEST_SHIFT = 300.0
_TOLERANCE = 0.5  # Cues lead and outlast their speech by about this much anyway.
_PEAK_WIDTH = 2.0
_TREND = 10.0

_FEWEST_LINES = 8
_CLEAR_LEAD = 1.4  # How much better a timing must fit than every other.


@dataclass(frozen=True, slots=True)
class _Timing:
    """A cue at ``time`` belongs at ``time * stretch + shift``."""

    stretch: float
    shift: float

    def __call__(self, time: float) -> float:
        return time * self.stretch + self.shift

    def apart(self, other: "_Timing", lines: Sequence[Line]) -> float:
        return max(abs(self(time) - other(time)) for time in (lines[0].start, lines[-1].end))


_AS_GIVEN = _Timing(1.0, 0.0)


def synchronise(subtitles: Episode, voice: Floats) -> tuple[Episode, str | None]:
    """The subtitles, retimed if one timing clearly fits ``voice`` best, and a notice, if any."""
    lines = subtitles.lines
    if len(lines) < _FEWEST_LINES or not (voice > 0.5).any():
        return subtitles, None
    timing = _clear_timing(lines, voice)
    if timing is None:
        return subtitles, (
            "no one timing of the subtitles clearly fits the speech, so they are used as they "
            "are: check that they belong to this cut of the film"
        )
    if timing.apart(_AS_GIVEN, lines) <= _TOLERANCE:
        return subtitles, None
    retimed = replace(
        subtitles, lines=_retimed(lines, timing), directions=_retimed(subtitles.directions, timing)
    )
    stretched = "" if timing.stretch == 1 else f"multiplied by {timing.stretch:.4f} and "
    return retimed, (
        f"the subtitles were timed for another release, so their times were {stretched}moved by "
        f"{timing.shift:+.2f} s to fit the speech (video.sync_subtitles: false keeps them)"
    )


def _clear_timing(lines: Sequence[Line], voice: Floats) -> _Timing | None:
    reach = round(_LARGEST_SHIFT / VOICE_STEP)
    heard = _detrended(voice)
    fits = np.stack([_fits(heard, lines, stretch, reach) for stretch in _STRETCHES])
    shifts = np.arange(-reach, reach + 1) * VOICE_STEP
    peaks = [
        _Timing(s, float(shifts[row.argmax()])) for s, row in zip(_STRETCHES, fits, strict=True)
    ]
    best = peaks[fits.max(axis=1).argmax()]
    # Timings that put the middle of the film in the same place share its peak: they are no rivals.
    middle = lines[len(lines) // 2].middle
    places = np.array(_STRETCHES)[:, None] * middle + shifts
    drifts = np.abs(np.array(_STRETCHES) - best.stretch) * (lines[-1].end - lines[0].start) / 2
    rivals = fits[np.abs(places - best(middle)) > _PEAK_WIDTH + drifts[:, None]]
    if fits.max() <= _CLEAR_LEAD * max(rivals.max(), 0):
        return None
    halves = (lines[: len(lines) // 2], lines[len(lines) // 2 :])
    alone = (shifts[_fits(heard, half, best.stretch, reach).argmax()] for half in halves)
    if any(abs(shift - best.shift) > _PEAK_WIDTH / 2 for shift in alone):
        return None  # Chance, or a cut of the film with other scenes in it.
    # A short clip can't tell 24 from 23.976 frames a second.
    return next(peak for peak in peaks if peak.apart(best, lines) <= _TOLERANCE / 2)


def _fits(heard: NDArray[np.float64], lines: Sequence[Line], stretch: float, reach: int) -> Floats:
    """The correlation of speech and stretched cues, at each shift from ``-reach`` to ``reach``."""
    shown = np.zeros(len(heard) + reach, dtype=np.float32)
    for line in lines:
        shown[round(line.start * stretch / VOICE_STEP) : round(line.end * stretch / VOICE_STEP)] = 1
    size = 1 << (len(shown) + reach).bit_length()
    products = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(shown, size).conj())
    return np.roll(products, reach)[: 2 * reach + 1].astype(np.float32)


def _detrended(voice: Floats) -> NDArray[np.float64]:
    """Less its local mean, or any timing that lays talkative scenes on each other would fit."""
    window = np.ones(min(len(voice), round(_TREND / VOICE_STEP)))
    return voice - np.convolve(voice, window / len(window), mode="same")


def _retimed(spans: Sequence[AnySpan], timing: _Timing) -> tuple[AnySpan, ...]:
    moved = (replace(s, start=max(timing(s.start), 0.0), end=timing(s.end)) for s in spans)
    return tuple(span for span in moved if span.end > 0)
