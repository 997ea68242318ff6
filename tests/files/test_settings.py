import pytest

from game.files.settings import Habit, Settings, SettingsFile


def test_settings_come_back_as_they_were_saved(tmp_path):
    store = SettingsFile(tmp_path / "new" / "settings.json")
    store.settings.habits[1]["overwatch"] = Habit.NEVER
    store.save()
    again = SettingsFile(store.path).settings
    assert (again.habit(0, "overwatch"), again.habit(1, "overwatch")) == (Habit.ASK, Habit.NEVER)


@pytest.mark.parametrize("content", [b'{"speed": ', b'{"version": 2}', b"\xff\xfe", b'{"speed": 3}'])
def test_a_file_that_cannot_be_read_is_reported_and_kept(tmp_path, content):
    path = tmp_path / "settings.json"
    path.write_bytes(content)
    store = SettingsFile(path)
    assert store.settings == Settings()
    assert str(path) in store.trouble
    store.save()
    assert (tmp_path / "settings.unread.json").read_bytes() == content
    assert not SettingsFile(path).trouble


def test_a_save_that_fails_says_so(tmp_path):
    (tmp_path / "file").touch()
    store = SettingsFile(tmp_path / "file" / "settings.json")
    store.save()
    assert "could not be saved" in store.trouble
