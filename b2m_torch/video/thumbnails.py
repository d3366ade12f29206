"""Compares frames by their thumbnails.

This runs on every frame, next to the decoder and before torch has loaded, so it is NumPy.
"""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]
Area = tuple[slice, slice]

WIDTH, HEIGHT = 64, 36

_BLACK = 24  # Luma that the bars of a letterbox don't exceed.
_SMALLEST_AREA = 16
_BLOCK = 8
_RISE, _SWAY = 4, 6  # How far a block may move up or down, and to either side.
_NOISE = 2.0  # In levels of luma.
_BLANK_CONTRAST = 4.0
_FLAT = 0.01  # The variance of a featureless block, as a share of the picture's.
_MATCHED_SHARE = 2 / 3
_OTHER_COLOUR = 50.0  # A change of chroma that counts as much as a wholly new picture.
_LUMA_BINS, _CHROMA_BINS, _CHROMA_STEP = 6, 7, 10
_COLOUR_BINS = _LUMA_BINS * _CHROMA_BINS**2


class Thumbnail:
    """A frame squeezed to ``(3, HEIGHT, WIDTH)`` planes of Y, U and V.

    ``area`` is what lies inside any black bars. There, ``contrast`` is the standard deviation of
    luma, and ``detail`` the mean squared difference between neighbouring pixels.
    """

    def __init__(self, planes: Pixels) -> None:
        self.planes = planes
        self.area = _inside_bars(planes[0])
        luma = planes[0][self.area].astype(np.float32)
        self.contrast: float = _mean_square(luma - luma.sum() / luma.size) ** 0.5
        self.detail = _mean_square(luma[1:, 1:] - luma[:-1, :-1])
        self.blank = self.contrast < _BLANK_CONTRAST

    def colours(self) -> Floats:
        """The share of the picture in each bin of luma and chroma."""
        luma, *chroma = self.planes[:, *self.area].astype(np.int32)
        bins = luma * _LUMA_BINS // 256
        for plane in chroma:
            # Grey is the middle of a bin, so that noise doesn't scatter a black-and-white film.
            steps = np.rint((plane - 128) / _CHROMA_STEP).astype(np.int32) + _CHROMA_BINS // 2
            bins = bins * _CHROMA_BINS + steps.clip(0, _CHROMA_BINS - 1)
        counts = np.bincount(bins.ravel(), minlength=_COLOUR_BINS)
        return np.asarray(counts / bins.size, dtype=np.float32)


def rough_distance(one: Thumbnail, other: Thumbnail) -> float:
    """The mean change of a pixel: quick, but it can't tell movement from a new picture."""
    change = np.subtract(one.planes, other.planes, dtype=np.int16)
    return int(np.abs(change).sum(dtype=np.int32)) / (WIDTH * HEIGHT)


def distance(one: Thumbnail, other: Thumbnail) -> float:
    """How little of one picture can be found in the other, whatever has moved or been lit.

    Under 0.2 within a calm shot, and over 0.35 between unrelated pictures.
    """
    area = _inside_bars(np.maximum(one.planes[0], other.planes[0]))
    first, second = (each.planes[:, *area].astype(np.float32) for each in (one, other))
    tint = np.abs((first[1:] - second[1:]).mean(axis=(1, 2))).sum() / _OTHER_COLOUR
    if max(one.contrast, other.contrast) < _NOISE:  # Plain colours have nothing else to go by.
        tint += abs(first[0].mean() - second[0].mean()) / _OTHER_COLOUR
    return max(
        _block_mismatch(_standardise(first[0]), _standardise(second[0])), min(float(tint), 1)
    )


def blend(middle: Thumbnail, one: Thumbnail, other: Thumbnail) -> tuple[float, float, float]:
    """Explain a picture as a mix of two: the weight of each, and the share left unexplained."""
    pictures = np.stack([each.planes[0][middle.area].ravel() for each in (one, other, middle)])
    centred = pictures - pictures.mean(axis=1, keepdims=True)
    products = centred @ centred.T + np.eye(3) * centred.shape[1]
    weights = np.linalg.solve(products[:2, :2], products[2, :2])
    return weights[0], weights[1], 1 - weights @ products[2, :2] / products[2, 2]


def _mean_square(values: Floats) -> float:
    return float(np.vdot(values, values)) / values.size


def _inside_bars(luma: Pixels) -> Area:
    return _lit_range(luma.max(axis=1)), _lit_range(luma.max(axis=0))


def _lit_range(brightest: Pixels) -> slice:
    lit = np.flatnonzero(brightest > _BLACK)
    if len(lit) in (0, len(brightest)) or lit[-1] - lit[0] <= _SMALLEST_AREA:
        return slice(None)
    return slice(lit[0] + 1, lit[-1])  # The outermost lines are part bar.


def _standardise(luma: Floats) -> Floats:
    standard: Floats = (luma - luma.mean()) / (luma.std() + _NOISE)
    return standard


def _block_mismatch(first: Floats, second: Floats) -> float:
    """One less the structural similarity of each block at its best shift, over the best blocks."""
    height, width = first.shape
    rows, columns = _averager(height), _averager(width).T
    # Shifted sideways first, so that each line is averaged once for all the shifts up and down.
    padded = np.pad(second, ((_RISE, _RISE), (_SWAY, _SWAY)), mode="edge")
    swayed = sliding_window_view(padded, width, axis=1).swapaxes(0, 1).copy()

    def risen(lines: Floats) -> Floats:
        return sliding_window_view(lines, height, axis=1).swapaxes(2, 3)

    first_mean, second_mean = rows @ first @ columns, rows @ risen(swayed @ columns)
    squares = rows @ first**2 @ columns + rows @ risen(swayed**2 @ columns)
    variances = squares - first_mean**2 - second_mean**2
    covariance = rows @ ((risen(swayed) * first) @ columns) - first_mean * second_mean
    mismatch = 1 - ((2 * covariance + _FLAT) / (variances + _FLAT)).max(axis=(0, 1))
    # Blocks that are featureless in both pictures would match across any cut.
    telling = np.sort(mismatch[variances[_SWAY, _RISE] > _FLAT])
    best = telling[: round(len(telling) * _MATCHED_SHARE)]
    return float(best.mean()) if len(best) else 0.0


@lru_cache
def _averager(length: int) -> Floats:
    """The ``(blocks, length)`` matrix that averages a line block by block."""
    blocks = length // _BLOCK
    members = np.arange(length) * blocks // length == np.arange(blocks)[:, None]
    averager: Floats = (members / members.sum(axis=1, keepdims=True)).astype(np.float32)
    return averager
