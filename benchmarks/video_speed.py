"""Times ``b2m video`` against PySceneDetect and stock MTCNN and FaceNet, on 5 minutes of 720p.

    python benchmarks/video_speed.py DATA WORK

The film is the 70-second clip of Tears of Steel in DATA/video, enlarged and looped. Each run is a
whole process with an empty cache. The every-frame peer runs on one loop, and its time per frame
is scaled to five minutes. Both sides run FaceNet with seeded weights, which cost as much as the
real ones. WORK keeps the film and the peer's result for the next time.
Needs ffmpeg and scenedetect.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import av

from b2m_torch.video.footage import Box, Scan

CLIP = "tears_of_steel_battle.webm"
RATE, SECONDS, WIDTH, HEIGHT = 24, 300, 1280, 720
REPEATS = 3
CUT_TOLERANCE = 2  # In frames.
LONGEST_GAP = 6  # The frames for which the peer may lose a face within one track.
SAME_FACE = 0.3  # Intersection over union.

# Not run in this process: a child's peak memory starts from its parent's.
SEEDED_FACENET = """
import sys, torch, facenet_pytorch
torch.manual_seed(0)
torch.save(facenet_pytorch.InceptionResnetV1().state_dict(), sys.argv[1])
"""

PeerTrack = dict[int, Box]
"""A face's box by frame."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} CPU-s, {self.megabytes:.0f} MB)"


def run(*command: object, cache: Path | None = None) -> Usage:
    environment = os.environ | ({"B2M_CACHE": str(cache)} if cache else {})
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(list(map(str, command)), env=environment, stdout=log, stderr=log)
        _, status, used = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read())
    return Usage(
        time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
    )


def ours(video: Path, out: Path, *options: object) -> tuple[Usage, Scan]:
    with tempfile.TemporaryDirectory() as cache:
        command = (sys.executable, "-m", "b2m_torch", "video", video, "--out", out, *options)
        usage = run(*command, cache=Path(cache))
        return usage, Scan.load(next(Path(cache, "video").iterdir()))


def prepare(data: Path, work: Path) -> tuple[Path, Path, Path]:
    loop, film, weights = work / "loop.mp4", work / "film.mp4", work / "facenet.pt"
    if not weights.exists():
        work.mkdir(parents=True, exist_ok=True)
        ffmpeg = ("ffmpeg", "-v", "error", "-y")
        enlarge = f"scale=-2:{HEIGHT},crop={WIDTH}:{HEIGHT},setsar=1"
        run(*ffmpeg, "-i", data / "video" / CLIP, "-an", "-vf", enlarge, "-c:v", "libx264", loop)
        run(*ffmpeg, "-stream_loop", -1, "-i", loop, "-t", SECONDS, "-c", "copy", film)
        run(sys.executable, "-c", SEEDED_FACENET, weights)
    return loop, film, weights


def score_cuts(found: Sequence[int], true: Sequence[int]) -> str:
    def near(frames: Sequence[int], others: Sequence[int]) -> int:
        return sum(any(abs(frame - other) <= CUT_TOLERANCE for other in others) for frame in frames)

    return f"{near(true, found)} of {len(true)} cuts, {len(found) - near(found, true)} others"


def overlap(one: Box, other: Box) -> float:
    width, height = (min(one[k + 2], other[k + 2]) - max(one[k], other[k]) for k in (0, 1))
    shared = max(width, 0) * max(height, 0)
    return shared / (sum((x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in (one, other)) - shared)


def peer_tracks(boxes: Sequence[Sequence[Box]], cuts: Sequence[int]) -> list[PeerTrack]:
    """The peer's boxes, linked within its shots, in tracks of a second or more."""
    tracks: list[PeerTrack] = []
    for frame, faces in enumerate(boxes):
        earliest = max(frame - LONGEST_GAP - 1, *(cut for cut in (0, *cuts) if cut <= frame))
        for box in faces:
            live = (track for track in tracks if earliest <= max(track) < frame)
            track = next((t for t in live if overlap(t[max(t)], box) >= SAME_FACE), None)
            if track is None:
                tracks.append(track := {})
            track[frame] = box
    return [track for track in tracks if max(track) - min(track) + 1 >= RATE]


def is_found(track: PeerTrack, scan: Scan) -> bool:
    for seconds, (x1, y1, x2, y2) in (step for each in scan.tracks for step in each.path):
        frame, box = round(seconds * RATE), (x1 * WIDTH, y1 * HEIGHT, x2 * WIDTH, y2 * HEIGHT)
        nearest = min(track, key=lambda other: abs(other - frame))
        if abs(nearest - frame) <= LONGEST_GAP and overlap(track[nearest], box) >= SAME_FACE:
            return True
    return False


def time_shots(film: Path, work: Path, true: Sequence[int]) -> None:
    peer = (sys.executable, "-m", "scenedetect", "-q", "-i", film, "-o", work, "detect-content")
    runs = [
        (
            ours(film, work / "shots", "--no-faces"),
            run(*peer, "list-scenes", "-s", "-f", "peer.csv"),
        )
        for _ in range(REPEATS)
    ]
    (usage, scan), peer_usage = min(runs, key=lambda each: each[0][0].seconds + each[1].seconds)
    with (work / "peer.csv").open() as file:
        peer_cuts = [int(row["Start Frame"]) - 1 for row in csv.DictReader(file)][1:]
    cuts = [round(shot.start * RATE) for shot in scan.shots[1:]]
    ratio = median(theirs.seconds / own.seconds for (own, _), theirs in runs)
    print(f"b2m video --no-faces: {usage}; {score_cuts(cuts, true)}")
    print(f"PySceneDetect:        {peer_usage}; {score_cuts(peer_cuts, true)}")
    print(f"{ratio:.2f} times as fast (median of {REPEATS})\n", flush=True)


def time_faces(loop: Path, film: Path, weights: Path, work: Path) -> None:
    result = work / "peer.json"
    if not result.exists():
        run(sys.executable, Path(__file__).with_name("video_peer.py"), loop, weights, result)
    peer = json.loads(result.read_text())
    peer_seconds = peer["seconds"] * SECONDS * RATE / len(peer["boxes"])
    short, _ = ours(loop, work / "faces", "--face-embedder", weights)
    usage, scan = ours(film, work / "faces", "--face-embedder", weights)
    tracks = peer_tracks(peer["boxes"], peer["cuts"])
    found = sum(is_found(track, scan) for track in tracks)
    print(f"b2m video:            {usage}; on one loop {short}")
    print(f"every frame:          {peer_seconds:.0f} s, from {peer['seconds']:.0f} s on one loop")
    print(
        f"{peer_seconds / usage.seconds:.1f} times as fast; {found} of {len(tracks)} tracks found"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", choices=["shots", "faces"])
    given = parser.parse_args()
    loop, film, weights = prepare(given.data, given.work)
    if given.only != "faces":
        with av.open(loop) as container:
            frames = container.streams.video[0].frames
        once = json.loads((given.data / "video" / "cuts.json").read_text())[CLIP]
        looped = (start + cut for start in range(0, SECONDS * RATE, frames) for cut in (0, *once))
        time_shots(film, given.work, [cut for cut in looped if 0 < cut < SECONDS * RATE])
    if given.only != "shots":
        time_faces(loop, film, weights, given.work)


if __name__ == "__main__":
    main()
