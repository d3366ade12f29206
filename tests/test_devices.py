"""Every stage runs on the device that it is given, and gives the same answer there."""

import subprocess
import sys
from pathlib import Path

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

import b2m_torch
from b2m_torch.bench.speed.inputs.dataset import write_dataset
from b2m_torch.bench.speed.inputs.encoder import write_encoder
from b2m_torch.readers.downloads import SHIPPED


class RejectMeta(TorchDispatchMode):
    """With meta as the default device, a tensor that was made without a device is a meta one."""

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        tensors = (each for each in tree_leaves((args, kwargs)) if isinstance(each, torch.Tensor))
        assert not any(tensor.is_meta for tensor in tensors), f"a stray tensor in {function}"
        return function(*args, **(kwargs or {}))


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    words = [(SHIPPED / "demo" / "book.txt").read_text(encoding="utf-8")]
    return str(write_encoder(tmp_path_factory.mktemp("encoder"), words))


def chapters(run):
    return [(segment.episode, segment.start, segment.chapter) for segment in run.segments]


@pytest.mark.parametrize("method", ["learned", "paper", "max-null", "dtw3"])
def test_no_stage_makes_a_tensor_on_the_default_device(method, encoder, tmp_path, monkeypatch):
    options = {"method": method, "fast": False, "device": "cpu", "config": {"encoder": encoder}}
    expected = b2m_torch.align("demo", **options)
    monkeypatch.setenv("B2M_CACHE", str(tmp_path))
    with torch.device("meta"), RejectMeta():
        assert b2m_torch.align("demo", **options).segments == expected.segments


@pytest.mark.gpu
@pytest.mark.parametrize("method", ["learned", "paper", "max", "max-null", "dtw3"])
def test_the_demo_is_the_same_on_the_gpu(method, encoder, tmp_path, monkeypatch):
    def run(device):
        monkeypatch.setenv("B2M_CACHE", str(tmp_path / device))
        options = {"method": method, "fast": False, "config": {"encoder": encoder}}
        return b2m_torch.align("demo", device=device, **options)

    on_gpu, on_cpu = run("cuda"), run("cpu")
    assert chapters(on_gpu) == chapters(on_cpu)
    assert on_gpu.alignment.matches == on_cpu.alignment.matches


@pytest.mark.gpu
@pytest.mark.parametrize("method", ["learned", "paper"])
def test_the_headline_command_on_a_title_of_gots_size(method, tmp_path):
    write_dataset(tmp_path / "got")
    script = Path(__file__).parents[1] / "align.py"
    options = ["--dataset", "got", "--data-root", tmp_path, "--method", method, "--fast"]
    command = [sys.executable, script, *options, "--device", "cuda", "--out", tmp_path / "run"]
    subprocess.run(command, check=True)
    on_gpu = b2m_torch.Run.load(tmp_path / "run")
    on_cpu = b2m_torch.align("got", data_root=tmp_path, method=method, fast=True, device="cpu")
    assert (on_gpu.record.device, on_gpu.record.counts) == ("cuda", on_cpu.record.counts)
    assert chapters(on_gpu) == chapters(on_cpu)


@pytest.mark.gpu
def test_training_is_the_same_on_the_gpu(tmp_path):
    def weights(device):
        options = {"fast": True, "generated": 5, "steps": 2, "leave_one_out": False}
        training = b2m_torch.train(["demo"], out=tmp_path / device, device=device, **options)
        return training.model.cpu().state_dict()

    torch.testing.assert_close(weights("cuda"), weights("cpu"), atol=0.01, rtol=0)
