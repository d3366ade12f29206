"""``report.html``: one offline page, made of ``templates`` with ``static`` inlined."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from b2m_torch.analysis.differences import Differences
from b2m_torch.result import Result
from b2m_torch.writers.figures import ChartFile
from b2m_torch.writers.report.data import page_data
from b2m_torch.writers.report.view import View

_HERE = Path(__file__).parent
_STYLES = ("page.css", "scene.css", "findings.css")
# One script, in this order: each file uses only those before it.
_SCRIPTS = (
    "page.js",
    "book.js",
    "corrections.js",
    "player.js",
    "scene.js",
    "review.js",
    "chart.js",
)


def report_html(result: Result, differences: Differences, charts: Sequence[ChartFile]) -> str:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": _percent, "counted": _counted}
    data = page_data(result)
    templates.globals |= {"view": View(result), "chapters": data.chapters}
    script = _joined(_SCRIPTS)
    return templates.get_template("report.html").render(
        result=result,
        book=result.story.book,
        differences=differences,
        charts=[each for each in charts if each.chart.cast],
        scenes=data.scenes,
        # No text can end the element that holds the data once it has no "<".
        data=msgspec.json.encode(data).decode().replace("<", r"\u003c"),
        style=_joined(_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _joined(names: Sequence[str]) -> str:
    return "\n".join((_HERE / "static" / name).read_text(encoding="utf-8") for name in names)


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.01 else f"{share:.0%}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
