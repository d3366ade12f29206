"""dlib's face ResNet as a plug-in embedder: real weights that install with pip."""

from importlib.util import find_spec
from pathlib import Path

import dlib
import torch

# The package itself can't be imported without pkg_resources.
MODELS = Path(find_spec("face_recognition_models").origin).parent / "models"


class DlibEmbedder(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.landmarks = dlib.shape_predictor(str(MODELS / "shape_predictor_5_face_landmarks.dat"))
        self.resnet = dlib.face_recognition_model_v1(
            str(MODELS / "dlib_face_recognition_resnet_model_v1.dat")
        )

    def forward(self, crops):
        face = dlib.rectangle(42, 52, 182, 192)
        images = (crops * 255).round().byte().permute(0, 2, 3, 1).contiguous().cpu().numpy()
        chips = [dlib.get_face_chip(image, self.landmarks(image, face)) for image in images]
        vectors = self.resnet.compute_face_descriptor(chips)
        return torch.tensor([list(vector) for vector in vectors], device=crops.device)
