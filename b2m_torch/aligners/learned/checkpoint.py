"""A model's weights and settings, in one safetensors file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from b2m_torch.aligners.learned.model import AlignmentModel
from b2m_torch.config import Settings, shipped
from b2m_torch.cues.encoder import ENCODER_CUE
from b2m_torch.errors import InputError, SettingsError

FORMAT = 1
_KEY = "b2m"


@dataclass(frozen=True)
class ModelCard:
    """``encoder`` is the sentence encoder that the weights were fitted with, if any."""

    cues: tuple[str, ...]
    encoder: str | None
    training: Mapping[str, Any] = field(default_factory=dict)
    format: int = FORMAT


def save_checkpoint(model: AlignmentModel, card: ModelCard, path: Path) -> None:
    weights = {name: each.detach().cpu() for name, each in model.state_dict().items()}
    path.write_bytes(save(weights, {_KEY: msgspec.json.encode(card).decode()}))


def load_checkpoint(path: Path) -> tuple[AlignmentModel, ModelCard]:
    try:
        with safe_open(path, "pt") as file:
            card = msgspec.json.decode((file.metadata() or {}).get(_KEY, "{}"), type=ModelCard)
            weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError, msgspec.DecodeError) as error:
        raise InputError(path, f"not a checkpoint from b2m train ({error})") from error
    if card.format != FORMAT:
        raise InputError(path, "a newer b2m wrote this: upgrade b2m")
    model = AlignmentModel(card.cues)
    try:
        model.load_state_dict(weights)
    except RuntimeError as error:
        raise InputError(path, "its weights don't fit its cues any more: train it again") from error
    return model, card


def model_for(settings: Settings) -> tuple[AlignmentModel, Settings]:
    """The model that the settings name, and the settings with the encoder that it needs."""
    wanted = settings.cues
    fast = settings.fast or (wanted is not None and ENCODER_CUE not in wanted)
    ours = shipped("checkpoints") / ("fast.safetensors" if fast else "default.safetensors")
    path = Path(settings.checkpoint or ours)
    model, card = load_checkpoint(path)
    for name in sorted(set(wanted or ()) - set(card.cues)):
        raise SettingsError(
            f"{path.name} has no weights for a cue {name!r}: choose from {', '.join(card.cues)}, "
            "or train with it and give --checkpoint"
        )
    for name in set(card.cues) - set(wanted or card.cues):
        del model.cues[name]
    if settings.fast and ENCODER_CUE in model.cues:
        raise SettingsError(f"{path.name} needs a text model: drop --fast, or train with --fast")
    if card.encoder and settings.encoder == Settings().encoder:
        settings = msgspec.structs.replace(settings, encoder=card.encoder)
    return model, settings
