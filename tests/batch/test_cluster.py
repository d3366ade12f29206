"""Real Dask processes on 127.0.0.1. The files in hooks/ watch them from inside."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread

import pytest

import b2m_torch
from b2m_torch.bench.speed.inputs.video import write_video

pytest.importorskip("distributed")

HOOKS = Path(__file__).parent / "hooks"
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PATIENCE = 180


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Cluster:
    def __init__(self, folder):
        self.folder, self.events = folder, folder / "events"
        self.events.mkdir(parents=True)
        self.processes = []
        self.environment = os.environ | {
            "EVENTS": str(self.events),
            "B2M_CACHE": str(folder / "cache"),
            "PYTHONPATH": os.pathsep.join(map(str, (HOOKS, Path(b2m_torch.__file__).parents[1]))),
            "DASK_TEMPORARY_DIRECTORY": str(folder),
        }

    def start(self, workers):
        file = self.folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", file)
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return [self.add_worker() for _ in range(workers)]

    def add_worker(self, *options):
        log = self.folder / f"{len(self.processes)}.log"
        preload = ("--preload", HOOKS / "mishaps.py")
        worker = self._dask("worker", self.address, "--no-nanny", *preload, *options)
        eventually(lambda: "Registered to" in log.read_text())
        return worker

    def batch(self, root, out, *options):
        command = [sys.executable, "-m", "b2m_torch", "batch", root, "--out", out, *options]
        command += ["--method", "paper", "--scheduler", self.address]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        )

    def who_did(self, event):
        return [int(file.name.split()[-1]) for file in self.events.glob(f"{event} *")]

    def _dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stderr=log)
        self.processes.append(process)
        return process


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path / "cluster")
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()
    assert set(cluster.who_did("guarded")) > {process.pid for process in cluster.processes}
    assert not list(cluster.events.glob("stray *"))


def test_episodes_run_in_parallel_and_a_killed_worker_loses_nothing(cluster, root, out, tmp_path):
    series = root / "series"
    (series / "video").mkdir(parents=True)
    shutil.copy(root / "film 2" / "book.txt", series)
    subtitles = shutil.copytree(root / "film 2" / "subtitles", series / "subtitles")
    shutil.copy(subtitles / "s01e01.srt", subtitles / "s01e02.srt")
    for episode in (1, 2):
        write_video(series / "video" / f"s01e0{episode}.mp4", seconds=4 * episode)
    (root / "empty").mkdir()
    config = tmp_path / "settings.yaml"
    config.write_text("video: {faces: false, sync_subtitles: false}")
    workers = cluster.start(workers=2)

    (cluster.events / "doom series").touch()
    result = cluster.batch(root, out, "--config", config)
    assert "1 of 4 titles failed" in result.stderr
    assert "files are missing" in result.stderr
    assert sorted(cluster.who_did("scan")) == sorted(worker.pid for worker in workers)
    assert len(cluster.who_did("align series")) == 2
    assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}
    assert len(b2m_torch.Run.load(out / "series").story.shots) == 3 + 6
    alone = b2m_torch.align("film 2", data_root=root, method="paper")
    assert b2m_torch.Run.load(out / "film 2").segments == alone.segments

    assert cluster.batch(root, out, "--config", config).stdout.count("skipped") == 3


def test_gpus_are_resources(cluster, root, out):
    cluster.start(workers=1)
    refused = cluster.batch(root, out, "--device", "cuda")
    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert "--resources GPU=1" in line

    with_gpu = cluster.add_worker("--resources", "GPU=1")
    assert cluster.batch(root, out).returncode == 0
    assert cluster.who_did("align") == [with_gpu.pid] * 2


def test_a_cluster_without_workers_is_not_waited_for_forever(cluster, root, out):
    cluster.start(workers=1)
    (cluster.events / "doom film 10").touch()
    result = cluster.batch(root, out, "--wait", "0.5")
    assert result.returncode == 1
    assert "film 10: the cluster has had no worker for 0.5 s" in result.stderr
    assert "film 2,aligned" in (out / "summary.csv").read_text()


def test_a_scheduler_that_goes_or_is_not_there_gives_no_traceback(cluster, root, out):
    [worker] = cluster.start(workers=1)

    def stop_scheduler():
        eventually(lambda: cluster.who_did("align"))
        worker.send_signal(signal.SIGSTOP)
        cluster.scheduler.kill()

    Thread(target=stop_scheduler).start()
    errors = cluster.batch(root, out).stderr
    assert "2 of 2 titles failed" in errors
    assert "Traceback" not in errors

    cluster.environment["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "0.2s"
    [line] = cluster.batch(root, out).stderr.splitlines()
    assert f"no Dask scheduler answers at {cluster.address}" in line
