import pytest

from b2m_torch.bench.speed.inputs.dataset import write_dataset


@pytest.fixture
def root(tmp_path):
    """A folder with two small datasets."""
    for seed, name in enumerate(("film 2", "film 10")):
        write_dataset(tmp_path / "data" / name, "small", seed)
    return tmp_path / "data"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "runs"
