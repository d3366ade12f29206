"""A still for each scene, small enough that all of them fit in the page."""

import base64
import io
import math
from collections.abc import Sequence

from b2m_torch.spans import group
from b2m_torch.story import Span, Still

_BYTES_FOR_ALL = 3_000_000
_NARROWEST = 96
_QUALITY = 65


def embedded_stills(stills: Sequence[Still], scenes: Sequence[Span]) -> list[str | None]:
    """For each scene, a data address of the still nearest its middle, if it has any."""
    moments = [Span(still.episode, still.time, still.time) for still in stills]
    paths = {moment: still.path for moment, still in zip(moments, stills, strict=True)}
    pictures = {
        index: paths[min(inside, key=lambda each: abs(each.start - scene.middle))].read_bytes()
        for index, (scene, inside) in enumerate(zip(scenes, group(moments, scenes), strict=True))
        if inside
    }
    if (size := sum(map(len, pictures.values()))) > _BYTES_FOR_ALL:
        scale = math.sqrt(_BYTES_FOR_ALL / size)
        pictures = {index: _shrunk(jpeg, scale) for index, jpeg in pictures.items()}
    return [_address(pictures[i]) if i in pictures else None for i in range(len(scenes))]


def _shrunk(jpeg: bytes, scale: float) -> bytes:
    from PIL import Image

    image, smaller = Image.open(io.BytesIO(jpeg)), io.BytesIO()
    image.thumbnail((max(round(image.width * scale), _NARROWEST), image.height))
    image.save(smaller, "JPEG", quality=_QUALITY, optimize=True)
    return smaller.getvalue()


def _address(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()
