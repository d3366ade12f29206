"""The usual way to find faces: PySceneDetect, then stock MTCNN and FaceNet on every frame.

    python benchmarks/video_peer.py VIDEO WEIGHTS OUT.json

Writes the frames at which shots start, each frame's boxes, and the seconds spent once the
libraries had loaded. benchmarks/video_speed.py runs this.
"""

import json
import sys
import time
from pathlib import Path

import cv2
import scenedetect
import torch
from facenet_pytorch import MTCNN, InceptionResnetV1


@torch.no_grad()
def main(video: str, weights: str, out: str) -> None:
    detector, embedder = MTCNN(keep_all=True), InceptionResnetV1().eval()
    embedder.load_state_dict(torch.load(weights, weights_only=True))
    started = time.perf_counter()
    shots = scenedetect.detect(video, scenedetect.ContentDetector())
    capture, frames = cv2.VideoCapture(video), []
    while (picture := capture.read()[1]) is not None:
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
        boxes, _ = detector.detect(picture)
        if boxes is not None:
            embedder(detector.extract(picture, boxes, None))
        frames.append([] if boxes is None else boxes.astype(float).tolist())
    cuts = [start.frame_num for start, _ in shots]
    seconds = time.perf_counter() - started
    Path(out).write_text(json.dumps({"cuts": cuts, "boxes": frames, "seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
