"""A plug-in embedder for drawn faces, which differ only in colour."""

import torch

NAME = f"{__name__}:ColourEmbedder"


class ColourEmbedder(torch.nn.Module):
    """Random waves of the skin's colour: unlike colours get unrelated vectors, as people do."""

    def __init__(self):
        super().__init__()
        random = torch.Generator().manual_seed(0)
        self.register_buffer("waves", 12 * torch.randn(3, 256, generator=random))

    def forward(self, crops):
        skin = crops[..., 70:160, 80:144].flatten(2).quantile(0.7, dim=2)
        return (skin[..., None] * self.waves).sum(dim=1).cos()
