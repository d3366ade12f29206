"""Sentence embeddings of a book and its adaptation, against stock sentence-transformers."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from b2m_torch.bench.speed.inputs.sentences import sentences_of
from b2m_torch.bench.speed.trial import Peer, Setup, Trial

_SMALL_STRIDE = 16
_PEER_BATCH = {"cpu": 32, "cuda": 256}
_SAME_DIRECTION = 0.97


def encode(setup: Setup) -> Trial:
    """b2m's cue encodes the dialog of both sides. The peer gets that, and then the narration too.

    On a GPU both work in half precision.
    """
    from b2m_torch.bench.speed.inputs.encoder import write_encoder
    from b2m_torch.text.encoder import SentenceEncoder

    stride = _SMALL_STRIDE if setup.size == "small" else 1
    quoted, narrated, filmed = (each[::stride] for each in sentences_of(setup.size, setup.books))
    dialog = quoted + filmed
    name = setup.encoder or str(write_encoder(setup.folder, dialog + narrated))
    encoder = SentenceEncoder(name, setup.device)
    encoder.encode_afresh([])  # Loads the model.

    stock = partial(_stock, name, setup.device)
    peers = [
        Peer("sentence-transformers", partial(stock, dialog), _same_vectors),
        Peer(
            "sentence-transformers (whole book)", partial(stock, dialog + narrated), _same_vectors
        ),
    ]
    return Trial(f"{len(dialog):,} sentences", partial(encoder.encode_afresh, dialog), peers)


def _stock(name: str, device: torch.device, texts: list[str]) -> Callable[[], Tensor]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device=str(device), local_files_only=True)  # b2m fetched it.
    if device.type == "cuda":
        model.half()
    batch = _PEER_BATCH[device.type]
    return lambda: model.encode(
        texts, batch_size=batch, convert_to_tensor=True, normalize_embeddings=True
    )


def _same_vectors(ours: Tensor, theirs: Tensor) -> bool:
    """Without their mean, since a model that is only seeded puts all texts close together."""
    one, other = (each.float() - each.float().mean(0) for each in (ours, theirs[: len(ours)]))
    return bool(torch.all(cosine_similarity(one, other) > _SAME_DIRECTION))
