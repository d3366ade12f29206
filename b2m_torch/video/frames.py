"""A decoded frame, and how it is made to look as it does in a player."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np
from av.filter import Graph
from av.video.reformatter import VideoReformatter
from PIL import Image

from b2m_torch.video import thumbnails
from b2m_torch.video.thumbnails import Pixels, Thumbnail

SAMPLES_PER_SECOND = 3

_FEWEST_LINES = 3 * thumbnails.HEIGHT


@dataclass(frozen=True, slots=True)
class Frame:
    """A frame, on screen from ``time`` until at least ``end``, in seconds on the player's clock.

    ``SAMPLES_PER_SECOND`` frames are samples, and only those have a ``picture``: a function from
    the most pixels wanted to an upright RGB image with square pixels, ``(height, width, 3)``.
    """

    time: float
    end: float
    thumbnail: Thumbnail
    picture: Callable[[int], Pixels] | None = None


@dataclass(frozen=True, slots=True)
class Geometry:
    """A stored pixel's width over its height, and the turns to the left that set it upright."""

    pixel_aspect: float
    quarter_turns: int
    interlaced: bool


def geometry_of(stream: av.VideoStream, frame: av.VideoFrame) -> Geometry:
    aspect = float(stream.sample_aspect_ratio or 1)
    return Geometry(aspect, round(frame.rotation / 90) % 4, frame.interlaced_frame)


def sample_number(time: float) -> int:
    """Counts the sampling intervals. The first frame of each is its sample."""
    return int((time + 0.002) * SAMPLES_PER_SECOND)  # Containers round times to a millisecond.


class Shrinker:
    """Makes thumbnails, reading only some of each frame's lines, and those of one field."""

    def __init__(self) -> None:
        self._graphs: dict[tuple[int, int, str], Graph] = {}

    def __call__(self, frame: av.VideoFrame) -> Thumbnail:
        kind = (frame.width, frame.height, frame.format.name)
        if kind not in self._graphs:
            self._graphs[kind] = _shrinking_graph(frame)
        self._graphs[kind].vpush(frame)
        return Thumbnail(np.asarray(self._graphs[kind].vpull().to_ndarray(), dtype=np.uint8))


def _shrinking_graph(frame: av.VideoFrame) -> Graph:
    graph = Graph()
    graph.threads = 1
    halvings = max((frame.height // _FEWEST_LINES).bit_length() - 1, 0)
    graph.link_nodes(
        graph.add_buffer(None, frame.width, frame.height, frame.format, time_base=Fraction(1)),
        *(graph.add("field") for _ in range(halvings)),
        graph.add("scale", f"{thumbnails.WIDTH}:{thumbnails.HEIGHT}:flags=area:out_range=limited"),
        graph.add("format", "yuv444p"),
        graph.add("buffersink"),
    ).configure()
    return graph


def render(frame: av.VideoFrame, geometry: Geometry, most_pixels: int) -> Pixels:
    shown_width = frame.width * geometry.pixel_aspect
    scale = min(1.0, (most_pixels / (shown_width * frame.height)) ** 0.5)
    width, height = (max(2, round(side * scale)) for side in (shown_width, frame.height))
    lines = frame.height if geometry.interlaced else height
    rgb = VideoReformatter().reformat(frame, width, lines, "rgb24", interpolation="AREA", threads=1)
    pixels = np.asarray(rgb.to_ndarray(), dtype=np.uint8)
    if geometry.interlaced:  # The two fields were taken at different times: keep one.
        pixels = np.asarray(Image.fromarray(pixels[::2]).resize((width, height)))
    return np.ascontiguousarray(np.rot90(pixels, geometry.quarter_turns))
