"""A sentence encoder that costs what all-MiniLM-L6-v2 does, and needs no download."""

import string
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import torch
import transformers

from b2m_torch.text.encoder import MAX_TOKENS
from b2m_torch.text.tokens import tokenize

_MINILM = {
    "vocab_size": 30_522,
    "hidden_size": 384,
    "num_hidden_layers": 6,
    "num_attention_heads": 12,
    "intermediate_size": 1536,
}
_SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")


def write_encoder(folder: Path, texts: Iterable[str]) -> Path:
    """Save a seeded model that knows the words of ``texts``, and return its folder."""
    words = Counter(word for text in texts for word in tokenize(text))
    pieces = [*_SPECIAL, *string.punctuation, *(word for word, _ in words.most_common())]
    vocabulary = {piece: index for index, piece in enumerate(pieces[: _MINILM["vocab_size"]])}
    transformers.logging.disable_progress_bar()
    transformers.BertTokenizer(vocabulary, model_max_length=MAX_TOKENS).save_pretrained(folder)
    with torch.random.fork_rng(devices=[]), torch.device("cpu"):
        torch.default_generator.manual_seed(0)
        transformers.BertModel(transformers.BertConfig.from_dict(_MINILM)).save_pretrained(folder)
    return folder
