import pytest

from game.files.settings import Settings, SettingsFile, StandingAnswer


def test_settings_come_back_as_they_were_saved(tmp_path):
    store = SettingsFile(tmp_path / "new" / "settings.json")
    store.settings.habits[1]["overwatch"] = StandingAnswer.NEVER
    store.save()
    again = SettingsFile(store.path).settings
    assert (again.standing_answer(0, "overwatch"), again.standing_answer(1, "overwatch")) == (
        StandingAnswer.WHEN_IT_MATTERS,
        StandingAnswer.NEVER,
    )


@pytest.mark.parametrize("content", [b'{"speed": ', b'{"version": 2}', b"\xff\xfe", b'{"speed": 3}'])
def test_a_file_that_cannot_be_read_is_reported_and_kept(tmp_path, content):
    path = tmp_path / "settings.json"
    path.write_bytes(content)
    store = SettingsFile(path)
    assert store.settings == Settings()
    assert str(path) in store.error_text
    store.save()
    assert (tmp_path / "settings.unread.json").read_bytes() == content
    assert not SettingsFile(path).error_text


def test_a_save_that_fails_says_so(tmp_path):
    (tmp_path / "file").touch()
    store = SettingsFile(tmp_path / "file" / "settings.json")
    store.save()
    assert "could not be saved" in store.error_text


def test_two_windows_keep_each_others_changes(tmp_path):
    start = SettingsFile(path := tmp_path / "settings.json")
    start.settings.keys = {"run": "G", "undo": "U"}
    start.save()
    first, second = SettingsFile(path), SettingsFile(path)
    first.settings.volume, first.settings.keys = 0.2, {"run": "G", "undo": "U", "redo": "R"}
    first.settings.lessons_done.append("moving")
    first.settings.habits[0]["jink"] = StandingAnswer.NEVER
    first.save()
    second.settings.reduced_motion, second.settings.keys = True, {"run": "H"}
    second.settings.lessons_done.append("shooting")
    second.settings.habits[0]["overwatch"] = StandingAnswer.ALWAYS
    second.save()
    first.settings.interface_scale = 90
    first.save()
    assert SettingsFile(path).settings == Settings(
        volume=0.2,
        reduced_motion=True,
        interface_scale=90,
        keys={"run": "H", "redo": "R"},
        lessons_done=["moving", "shooting"],
        habits=({"jink": StandingAnswer.NEVER, "overwatch": StandingAnswer.ALWAYS}, {}),
    )


def test_what_a_newer_version_wrote_meanwhile_is_kept(tmp_path):
    store = SettingsFile(tmp_path / "settings.json")
    store.path.write_text('{"version": 2}')
    store.save()
    assert (tmp_path / "settings.unread.json").read_text() == '{"version": 2}'
