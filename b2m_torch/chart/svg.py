"""SVG elements, and text whose size is known without a font file.

Pictures use no ids, classes or style sheets, so any number of them can stand inline in a page.
"""

import re
import unicodedata
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, tostring

from b2m_torch.chart.colours import INK, PAPER
from b2m_torch.text.wording import one_line

# These fonts share their advance widths, given here in thousandths of the font size.
FONTS = "Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif"
_ADVANCES = {
    character: advance / 1000
    for advance, characters in {
        222: "'ijl‘’",
        278: " !,./:;I[\\]ft|",
        333: "()-`r{}“”·",
        389: '"*',
        500: "Jcksvxyz^",
        556: "#$0123456789?L_abdeghnopqu–",
        584: "+<=>~×",
        611: "FTZ",
        667: "&ABEKPSVXY",
        722: "CDHNRUw",
        778: "GOQ",
        833: "Mm",
        889: "%",
        944: "W",
        1000: "@—…",
    }.items()
    for character in characters
}
_OTHER_NARROW, _OTHER_CAPITAL, _OTHER_WIDE = 0.7, 0.9, 1.25
_BOLD = 1.08
_MIDDLE_TO_BASELINE = 0.35
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Anchor = Literal["start", "middle", "end"]


def text_width(words: str, size: float, bold: bool = False) -> float:
    """The width of ``words``: exact for Latin letters, and generous for other scripts."""
    return sum(map(_advance, unicodedata.normalize("NFD", words))) * size * (_BOLD if bold else 1)


def _advance(character: str) -> float:
    if character in _ADVANCES:
        return _ADVANCES[character]
    if unicodedata.combining(character):
        return 0.0
    if unicodedata.east_asian_width(character) in "WF":
        return _OTHER_WIDE
    return _OTHER_CAPITAL if character.isupper() else _OTHER_NARROW


def shorten(words: str, size: float, room: float, bold: bool = False) -> str:
    """``words`` on one line, cut with an ellipsis where they are wider than ``room``."""
    words = one_line(words)
    if text_width(words, size, bold) <= room:
        return words
    room -= text_width("…", size, bold)
    kept = 0
    while (room := room - text_width(words[kept], size, bold)) >= 0:
        kept += 1
    return words[:kept].rstrip() + "…"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def add(parent: Element, tag: str, tip: str = "", **attributes: str | float | None) -> Element:
    """Append an element. ``stroke_width`` becomes ``stroke-width``, and ``tip`` a tooltip."""
    element = SubElement(parent, tag)
    for name, value in attributes.items():
        if value is not None:
            element.set(name.replace("_", "-"), value if isinstance(value, str) else number(value))
    if tip:
        SubElement(element, "title").text = tip
    return element


def add_text(
    parent: Element,
    words: str,
    x: float,
    y: float,
    size: float,
    *,
    anchor: Anchor = "start",
    bold: bool = False,
    fill: str = INK,
    **attributes: str | float | None,
) -> float:
    """Write ``words`` with their middle at height ``y``, and return their width."""
    width = text_width(words, size, bold)
    element = add(
        parent,
        "text",
        "",
        x=x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor],
        y=y + size * _MIDDLE_TO_BASELINE,
        font_size=size,
        font_weight="bold" if bold else None,
        fill=fill,
        **attributes,
    )
    element.text = words
    if all(character in _ADVANCES for character in words):
        # A viewer that has none of the fonts then squeezes its own into the same room.
        element.attrib |= {"textLength": number(width), "lengthAdjust": "spacingAndGlyphs"}
    return width


def document(content: Element, width: float, height: float, description: str) -> str:
    """The SVG of ``content`` on white paper."""
    across, down = str(round(width)), str(round(height))
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=across, height=down)
    root.attrib |= {"viewBox": f"0 0 {across} {down}", "font-family": FONTS}
    root.attrib |= {"role": "img", "aria-label": description}
    add(root, "rect", width=across, height=down, fill=PAPER)
    root.append(content)
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", tostring(root, encoding="unicode")) + "\n"


def add_bar(
    parent: Element,
    extent: tuple[float, float],
    y: float,
    height: float,
    fill: str,
    tip: str = "",
    **attributes: str | float | None,
) -> Element:
    """Append a rectangle from the left to the right of ``extent``."""
    left, right = extent
    size = {"width": right - left, "height": height}
    return add(parent, "rect", tip, x=left, y=y, fill=fill, **size, **attributes)
