import msgspec
import pytest

from b2m_torch.config import Settings, load_settings, shipped
from b2m_torch.errors import SettingsError


def test_the_default_file_lists_every_setting_at_its_default():
    listed = msgspec.yaml.decode((shipped("configs") / "default.yaml").read_bytes())
    assert listed == msgspec.json.decode(msgspec.json.encode(Settings()))


def test_options_win_over_the_file_and_that_over_the_datasets(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("method: max\npaper:\n  threshold: 10\n")
    settings = load_settings("hp", file, method="dtw3", fast=None, cues="dialog, identity")
    assert (settings.method, settings.cues) == ("dtw3", ("dialog", "identity"))
    assert (settings.paper.threshold, settings.paper.null_entry) == (10, "sum")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("metod: paper", "metod"),
        ("paper:\n  threshold: -1", "paper.threshold"),
        ("method: best", "best"),
        ("method: [", "line 2"),
        ("- a list", "array"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_fault(tmp_path, text, named):
    file = tmp_path / "mine.yaml"
    file.write_text(text + "\n")
    with pytest.raises(SettingsError, match=rf"^[^\n]*mine\.yaml[^\n]*{named}[^\n]*$"):
        load_settings(config=file)
