"""A run's pictures."""

from b2m_torch.analysis.metrics import counted
from b2m_torch.chart import alignment_figure
from b2m_torch.result import Result


def alignment_svg(result: Result) -> str:
    """The paper's Fig. 1 and, with labels, its Fig. 4."""
    story = result.story
    return alignment_figure(
        story.book,
        [episode.span for episode in story.episodes],
        {result.record.settings.method: result.segments},
        counted(result.labels, result.segments, story.shots),
        timed=all(episode.timed for episode in story.episodes),
    )
