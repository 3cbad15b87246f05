import shutil

from tests.lsp.client import Client

GOOD = '1. Tap "Sign in".\n'
BAD = "1. Frobnicate the widget.\n"


def test_a_fragment_is_followed_as_it_comes_changes_and_goes(editor, write, opened):
    test = opened("a.test.md", "@include parts/_login.md\n")
    editor.diagnostics(test, ["include-missing"])

    fragment = write("parts/_login.md", GOOD)
    editor.diagnostics(test, [])

    fragment.write_text(BAD)
    editor.diagnostics(test, ["include-broken"])

    fragment.parent.rename(fragment.parent.with_name("moved"))
    editor.diagnostics(test, ["include-missing"])


def test_settings_that_appear_are_taken_up(editor, write, opened):
    test = opened("flows/a.test.md", "1. Launch the app.\n")
    editor.diagnostics(test, ["open-instruction"])

    write("sayso.toml", 'app = "com.example.shop"\n')
    editor.diagnostics(test, [])


def test_a_test_that_is_pasted_renamed_or_deleted_is_noticed(editor, write, opened):
    fragment = opened("_login.md", BAD)
    editor.diagnostics(fragment, [])

    test = write("pasted/a.test.md", "@include ../_login.md\n")
    editor.diagnostics(fragment, ["open-instruction"])

    test = test.rename(test.with_name("_unused.md"))
    editor.diagnostics(fragment, [])

    test = test.rename(test.with_name("b.test.md"))
    editor.diagnostics(fragment, ["open-instruction"])

    shutil.rmtree(test.parent)
    editor.diagnostics(fragment, [])


def test_the_buffer_wins_over_the_disk(editor, opened):
    fragment = opened("_login.md", GOOD)
    test = opened("a.test.md", "@include _login.md\n")
    editor.diagnostics(test, [])

    fragment.write_text(BAD)
    assert editor.command("sayso.compile", test)["ok"]


def test_a_command_does_not_wait_for_the_watcher(editor, write, opened):
    fragment = write("_login.md", GOOD)
    test = opened("a.test.md", "@include _login.md\n")
    editor.diagnostics(test, [])

    fragment.write_text(BAD)
    assert not editor.command("sayso.compile", test)["ok"]


def test_files_outside_any_workspace_are_followed_too(tmp_path):
    (tmp_path / "flows").mkdir()
    test, fragment = tmp_path / "flows/a.test.md", tmp_path / "shared/_login.md"
    with Client() as editor:
        editor.open(test, "@include ../shared/_login.md\n")
        editor.diagnostics(test, ["include-missing"])

        fragment.parent.mkdir()
        fragment.write_text(GOOD)
        editor.diagnostics(test, [])

        fragment.write_text(BAD)
        editor.diagnostics(test, ["include-broken"])


def test_a_folder_that_joins_the_workspace_is_surveyed(editor, opened, tmp_path):
    fragment = opened("_login.md", BAD)
    (tmp_path / "a.test.md").write_text(f"@include {fragment}\n")
    folders = [{"uri": tmp_path.as_uri(), "name": "more"}]
    method = "workspace/didChangeWorkspaceFolders"

    editor.notify(method, {"event": {"added": folders, "removed": []}})
    editor.diagnostics(fragment, ["open-instruction"])

    editor.notify(method, {"event": {"added": [], "removed": folders}})
    editor.diagnostics(fragment, [])


def test_settings_that_cannot_be_read_are_forgotten_when_they_go(editor, write, opened):
    settings = write("sayso.toml", "")
    settings.write_bytes(b"\xff\xfe")
    opened("a.test.md", GOOD)
    editor.diagnostics(settings, ["bad-setting"])

    settings.unlink()
    editor.diagnostics(settings, [])
