"""Reads back what an SVG shows."""

import re
from itertools import combinations
from xml.etree.ElementTree import fromstring

from b2m_torch.chart.svg import text_width


def elements(svg, tag="*", having=None):
    found = fromstring(svg).iterfind(f".//{{*}}{tag}")
    return [each for each in found if having is None or having in each.attrib]


def words(svg):
    return [each.text for each in elements(svg, "text")]


def label_boxes(svg):
    """Each label's text, left, top, right and bottom, from ascender to descender."""
    for label in elements(svg, "text"):
        x, y, size = (float(label.get(name)) for name in ("x", "y", "font-size"))
        width = text_width(label.text or "", size, bold="font-weight" in label.attrib)
        yield label.text, x, y - 0.78 * size, x + width, y + 0.22 * size


def assert_labels_are_legible(svg):
    """No label overlaps another or leaves the page."""
    page = fromstring(svg)
    boxes = list(label_boxes(svg))
    for text, left, top, right, bottom in boxes:
        assert 0 <= left <= right <= float(page.get("width")), text
        assert 0 <= top <= bottom <= float(page.get("height")), text
    for one, other in combinations(boxes, 2):
        beside = one[3] <= other[1] or other[3] <= one[1]
        assert beside or one[4] <= other[2] or other[4] <= one[2], (one, other)


def points(path):
    """Points along a path of M, H and C commands, a few pixels apart."""
    x = y = 0.0
    for command, arguments in re.findall(r"([MHC])([^MHC]*)", path):
        numbers = [float(each) for each in arguments.split()]
        if command == "H":
            yield from ((at, y) for at in range(int(x) + 1, int(numbers[0]), 3))
            x = numbers[0]
            continue
        for t in (step / 60 for step in range(61)) if command == "C" else ():
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
            axes = ([x, *numbers[::2]], [y, *numbers[1::2]])
            yield tuple(sum(w * v for w, v in zip(weights, axis, strict=True)) for axis in axes)
        x, y = numbers[-2:]
