"""Everything that a run folder holds."""

from pathlib import Path

from b2m_torch.output import output_folder
from b2m_torch.result import Result
from b2m_torch.writers import stored
from b2m_torch.writers.figures import alignment_svg
from b2m_torch.writers.tables import TABLES, write_tables

RUN_FILES = (*TABLES, stored.ALIGNMENT, stored.STORY, stored.STILLS, stored.FACES, "alignment.svg")


def write_run(result: Result, folder: Path) -> None:
    inputs = [Path(each.path) for each in result.record.inputs]
    with output_folder(folder, RUN_FILES, inputs) as draft:
        write_tables(result, draft)
        stored.store(result, draft)
        (draft / "alignment.svg").write_text(alignment_svg(result), encoding="utf-8")
