import pytest

from b2m_torch.errors import OutputError
from b2m_torch.output import output_folder


def write(folder, files, names=("a.csv", "b.csv"), inputs=()):
    with output_folder(folder, names, inputs) as draft:
        for name, text in files.items():
            (draft / name).write_text(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name[0] != "."}


def test_a_second_write_replaces_the_first_and_leaves_other_files(tmp_path):
    write(tmp_path, {"a.csv": "1", "b.csv": "1"})
    (tmp_path / "notes.txt").write_text("mine")
    write(tmp_path, {"a.csv": "2"})
    assert contents(tmp_path) == {"a.csv": "2", "notes.txt": "mine"}


def test_somebody_elses_file_is_refused(tmp_path):
    (tmp_path / "b.csv").write_text("mine")
    with pytest.raises(OutputError, match=r"b\.csv was not written by b2m"):
        write(tmp_path, {"a.csv": "1", "b.csv": "1"})
    assert contents(tmp_path) == {"b.csv": "mine"}


def test_every_edit_is_kept(tmp_path):
    write(tmp_path, {"a.csv": "1"})
    for edit in ("first edit", "second edit"):
        (tmp_path / "a.csv").write_text(edit)
        write(tmp_path, {"a.csv": "2"})
    kept = {"a.edited.csv": "first edit", "a.edited-2.csv": "second edit"}
    assert contents(tmp_path) == {"a.csv": "2", **kept}


def test_an_input_stays_as_it_is(tmp_path):
    write(tmp_path, {"a.csv": "1", "b.csv": "1"})
    write(tmp_path, {"a.csv": "2", "b.csv": "1"}, inputs=[tmp_path / "a.csv", tmp_path / "b.csv"])
    assert contents(tmp_path) == {"a.csv": "1", "a.new.csv": "2", "b.csv": "1"}


def test_a_failure_leaves_nothing_half_written(tmp_path):
    write(tmp_path / "old", {"a.csv": "1"})
    for folder in (tmp_path / "old", tmp_path / "new" / "deep"):
        with pytest.raises(TypeError):
            write(folder, {"a.csv": "2", "b.csv": None})
    assert [path.name for path in tmp_path.iterdir()] == ["old"]
    assert contents(tmp_path / "old") == {"a.csv": "1"}


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match="not a folder"):
        write(tmp_path / "file" / "run", {})
