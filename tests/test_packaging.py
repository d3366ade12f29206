"""What users install holds everything, and runs away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = ("b2m_torch", "configs", "checkpoints", "setup.cfg", "pyproject.toml", "README.md")


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in found}


def as_wheel(project):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=project)  # By way of the sdist.
    return next((project / "dist").glob("*.whl"))


def as_git_url(project):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
    for step in (["init"], ["add", "."], ["commit", "--message", "test"]):
        run("git", *identity, *step, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("packed", [as_wheel, as_git_url])
def test_an_install_runs_the_demo_from_another_folder(packed, tmp_path):
    project, site, elsewhere = (tmp_path / name for name in ("project", "site", "elsewhere"))
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(ROOT / name, project)
    options = "--no-deps", "--no-build-isolation", "--no-compile", "--target", site
    run(sys.executable, "-m", "pip", "install", *options, packed(project))
    assert files_in(site / "b2m_torch") >= files_in(project / "b2m_torch")

    elsewhere.mkdir()
    here = {"cwd": elsewhere, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = "from b2m_torch.config import shipped; print(shipped('checkpoints'))"
    assert run(sys.executable, "-c", where, **here).startswith(str(site / "b2m_torch"))
    run(sys.executable, site / "bin" / "b2m", "align", "--dataset", "demo", **here)
    assert (elsewhere / "runs" / "demo" / "report.html").is_file()
