"""Fits the learned method's weights to labelled and to generated adaptations."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from b2m_torch.aligners.learned.checkpoint import ModelCard, load_checkpoint, save_checkpoint
from b2m_torch.aligners.learned.model import AlignmentModel
from b2m_torch.config import Config, Settings, load_settings
from b2m_torch.cues.encoder import ENCODER_CUE
from b2m_torch.devices import choose_device
from b2m_torch.errors import SettingsError
from b2m_torch.output import check_output, output_folder
from b2m_torch.progress import Progress, reported, silent
from b2m_torch.readers.file_lists import PathName
from b2m_torch.training import titles
from b2m_torch.training.fitting import fit
from b2m_torch.training.validation import Validation, calibration_error, validate

USUAL_CUES = ("dialog", "passages", "identity", "places", ENCODER_CUE)


@dataclass(frozen=True)
class Training:
    """``validations`` scores each labelled title by a model that was fitted without it."""

    model: AlignmentModel
    card: ModelCard
    validations: tuple[Validation, ...]

    @property
    def calibration_error(self) -> float | None:
        """Over all the validations, each title counting alike."""
        answers = [answer for each in self.validations for answer in each.answers]
        return calibration_error(answers) if answers else None


def train(
    datasets: Sequence[str] = (),
    *,
    out: PathName,
    data_root: PathName = "data",
    novels: Sequence[PathName] = (),
    generated: int = 25,
    steps: int = 25,
    seed: int = 0,
    leave_one_out: bool = True,
    cues: Sequence[str] | None = None,
    fast: bool | None = None,
    device: str | None = None,
    config: Config | None = None,
    progress: Progress = silent,
) -> Training:
    """Fit a model and write it to ``out``, a safetensors file for the ``checkpoint`` setting.

    Args:
        datasets: labelled folders under ``data_root``. By default, every one there.
        novels: further books to generate adaptations from, besides the datasets' own.
        generated: how many adaptations to generate.
        steps: the most steps of L-BFGS in each of its two rounds.
        seed: decides the generated adaptations. Nothing else is random.
        leave_one_out: also score each dataset by a model fitted to all the rest.
        cues, fast, device, config: as for ``align``. A ``checkpoint`` in the settings is the
            model to start from and stay near; the scores are then held out only from this fit.
    """
    settings = load_settings(None, config, cues=cues, fast=fast, device=device)
    out, root = Path(out), Path(data_root)
    check_output(out.parent, [out.name])
    names = datasets or sorted(labels.parent.name for labels in root.glob("*/labels.csv"))
    inputs = [titles.read_labelled(name, root, settings, progress) for name in names]
    stories = [titles.read_novel(Path(novel), settings) for novel in novels]
    if not (inputs or (stories and generated)):
        raise SettingsError(f"nothing to train on in {root}: give --dataset NAME or --novel FILE")

    settings = replace(settings, device=str(choose_device(settings.device)))
    start = _starting_model(settings).to(settings.device)
    labelled = [titles.labelled_example(each, start, settings, progress) for each in inputs]
    stories = [*(example.grid.story for example in labelled), *stories]
    seeds = range(seed * generated, (seed + 1) * generated)
    made = titles.generated_examples(stories, seeds, start, settings, progress)

    validations = []
    can_hold_out = leave_one_out and (made or len(labelled) > 1)
    for held_out in reported([*(labelled if can_hold_out else ()), None], "Fitting", progress):
        model = fit(start, [each for each in labelled if each is not held_out], made, steps)
        if held_out is not None:
            validations.append(validate(model, held_out))

    how = {"datasets": [each.name for each in labelled], "novels": [Path(n).name for n in novels]}
    card = ModelCard(
        cues=tuple(model.cues),
        encoder=settings.encoder if ENCODER_CUE in model.cues else None,
        training=how | {"generated": len(made), "steps": steps, "seed": seed},
    )
    with output_folder(out.parent, [out.name]) as draft:
        save_checkpoint(model, card, draft / out.name)
    return Training(model, card, tuple(validations))


def _starting_model(settings: Settings) -> AlignmentModel:
    earlier = load_checkpoint(Path(settings.checkpoint))[0] if settings.checkpoint else None
    cues = settings.cues or (tuple(earlier.cues) if earlier else USUAL_CUES)
    model = AlignmentModel([cue for cue in cues if not (settings.fast and cue == ENCODER_CUE)])
    if earlier:
        model.load_state_dict(earlier.state_dict(), strict=False)
    return model
