"""SVG to PNG and PDF, by vl-convert, which brings its own renderer and font."""

import math
from xml.etree.ElementTree import fromstring

_SHARP_SCALE = 2.0
_MOST_PIXELS = 60_000_000


def to_png(svg: str) -> bytes:
    """``svg`` at twice its size, or as large as fits in 60 megapixels."""
    import vl_convert

    root = fromstring(svg)
    area = float(root.attrib["width"]) * float(root.attrib["height"])
    return vl_convert.svg_to_png(svg, scale=min(_SHARP_SCALE, math.sqrt(_MOST_PIXELS / area)))


def to_pdf(svg: str) -> bytes:
    """``svg`` as one vector page, with its fonts embedded."""
    import vl_convert

    return vl_convert.svg_to_pdf(svg)
