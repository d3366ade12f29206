"""Sentence embeddings of a book and its dialog, against stock sentence-transformers."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from b2m_torch.bench.speed.inputs.title import generate_title
from b2m_torch.bench.speed.trial import Peer, Setup, Trial
from b2m_torch.spans import group

_PASSAGE_WORDS = 150  # Hardly any passage is then cut short.
_SMALL_TEXTS = 12
_PEER_BATCH = {"cpu": 32, "cuda": 256}
_SAME_DIRECTION = 0.97


def encode(setup: Setup) -> Trial:
    """Both sides get every passage and scene. On a GPU both work in half precision."""
    from b2m_torch.bench.speed.inputs.encoder import write_encoder
    from b2m_torch.text.encoder import SentenceEncoder
    from b2m_torch.text.passages import cut_passages

    story = generate_title(setup.size).story
    texts = [passage.text for passage in cut_passages(story.book, _PASSAGE_WORDS)]
    texts += [" ".join(line.text for line in said) for said in group(story.lines, story.scenes)]
    if setup.size == "small":  # Of like length, as the texts in one batch of a whole book are.
        texts = sorted(texts, key=len)[len(texts) // 2 :][:_SMALL_TEXTS]
    name = setup.encoder or str(write_encoder(setup.folder, texts))
    encoder = SentenceEncoder(name, setup.device)
    encoder.encode_afresh([])  # Loads the model.

    def prepare() -> Callable[[], Tensor]:
        from sentence_transformers import SentenceTransformer

        # b2m has fetched the model already.
        model = SentenceTransformer(name, device=str(setup.device), local_files_only=True)
        if setup.device.type == "cuda":
            model.half()
        batch = _PEER_BATCH[setup.device.type]
        return lambda: model.encode(
            texts, batch_size=batch, convert_to_tensor=True, normalize_embeddings=True
        )

    words = sum(len(text.split()) for text in texts)
    peer = Peer("sentence-transformers", prepare, _same_vectors)
    work = f"{words:,} words in {len(texts):,} texts"
    return Trial(work, partial(encoder.encode_afresh, texts), [peer])


def _same_vectors(ours: Tensor, theirs: Tensor) -> bool:
    """Without their mean, since a model that is only seeded puts all texts close together."""
    one, other = (vectors.float() - vectors.float().mean(0) for vectors in (ours, theirs))
    return bool(torch.all(cosine_similarity(one, other) > _SAME_DIRECTION))
