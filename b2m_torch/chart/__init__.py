"""Pictures: the narrative chart, and the alignment of a film with its book. None needs torch."""

from b2m_torch.chart.alignment import alignment_figure
from b2m_torch.chart.convert import to_pdf, to_png

__all__ = ["alignment_figure", "to_pdf", "to_png"]
