import json
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.e2e.vscode import wait_until

CHECK = 'the status line (`status`) reads "Signed in".'


def test_from_a_bad_sentence_to_a_pass_and_a_failure(vscode, shop):
    with vscode.window(shop) as window:
        window.trust()
        window.open("sign-in.test.md")
        window.run_command("View: Toggle Primary Side Bar Visibility")
        expect(window.lens("6 of 6 instructions compiled")).to_be_visible()
        wait_until(lambda: f"{shop.parent}/.venv/bin/sayso, from the nearest .venv" in vscode.log())

        window.go_to_end_of("Welcome back")
        window.type(f"\n5. Confrim {CHECK}")
        expect(window.lens("6 of 7 instructions compiled")).to_be_visible()
        wait_until(lambda: window.is_underlined("Confrim"))
        window.point_at_squiggle(f"Confirm {CHECK}")

        plan = window.groups.nth(1)
        window.click_lens("Show plan", until=plan)
        expect(window.line("6 of 7 instructions", plan)).to_be_visible()
        expect(window.line("launch dev.sayso.demo --clear", plan)).to_be_visible()

        window.go_to_end_of("Confrim")
        window.apply_fix("Change to: Confirm")
        expect(window.squiggles).to_have_count(0)
        expect(window.line("7 of 7 instructions", plan)).to_be_visible()
        assert "Confirm" not in (shop / "sign-in.test.md").read_text()

        window.run_by_lens("Passed in")
        expect(window.notification("sign-in.test.md passed")).to_be_visible()

        window.go_to_end_of("Confirm")
        window.type('\n6. Tap "Log out".')
        expect(window.lens("8 of 8 instructions compiled")).to_be_visible()
        expect(window.lens("Passed in")).to_have_count(0)
        window.run_by_lens("Failed after")
        wait_until(lambda: window.is_underlined("Log out"))
        window.run_command("Notifications: Clear All Notifications")
        window.point_at_squiggle('"Sign out"')
        window.picture("vscode.png")


def test_the_palette_runs_the_step_at_the_cursor_and_the_lens_stops_it(vscode, shop):
    (shop / "wait.test.md").write_text('1. Tap "Nothing".\n2. Wait up to 10 minutes for "Never".\n')
    with vscode.window(shop) as window:
        window.trust()
        window.open("wait.test.md")
        expect(window.lens("Run on device")).to_be_visible()

        window.go_to_end_of("Never")
        window.run_command("Sayso: Run This Step")
        expect(window.page.locator(".statusbar")).to_contain_text("Wait up to 10 minutes")
        stopped = window.notification("wait.test.md line 2 stopped")
        window.click_lens("Stop", until=stopped)

        starts = vscode.log().count("Starting")
        window.run_command("Sayso: Restart Server")
        wait_until(lambda: vscode.log().count("Starting") > starts)
        window.go_to_end_of("Never")
        window.type("\n3. Frobnicate.")
        expect(window.lens("2 of 3 instructions compiled")).to_be_visible()


def test_includes_and_placeholders_are_coloured_and_markdown_stays_markdown(vscode, shop):
    blocks = ["@include _launch.md", "Plain **bold** {{env.PW}}", "```\n@include fenced.md\n```"]
    (shop / "colours.md").write_text("\n\n".join(blocks))
    with vscode.window(shop) as window:
        window.open("colours.md")
        wait_until(lambda: window.colour_of("@include") != window.colour_of("Plain"))
        colours = [window.colour_of(each) for each in ("Plain", "bold", "env.PW", "_launch.md")]
        assert len(set(colours)) == len(colours)
        assert window.colour_of("@include fenced.md") == window.colour_of("Plain")
        expect(window.page.locator(".statusbar")).to_contain_text("Markdown")


def test_nothing_of_a_workspace_starts_until_it_is_trusted(vscode, tmp_path):
    folder = tmp_path / "stranger"
    real = Path(sys.executable).with_name("sayso")
    for name in (".venv/bin/sayso", "tools/sayso"):
        program = folder / name
        program.parent.mkdir(parents=True)
        program.write_text(f'#!/bin/sh\ntouch "$0.started"\nexec "{real}" "$@"\n')
        program.chmod(0o755)
    (folder / ".vscode").mkdir()
    (folder / ".vscode/settings.json").write_text(json.dumps({"sayso.serverPath": "tools/sayso"}))
    (folder / "a.test.md").write_text('1. Tap "OK".\n')
    with vscode.window(folder) as window:
        window.open("a.test.md")
        expect(window.notification("Trust this workspace")).to_be_visible()
        assert not any(folder.rglob("*.started"))

        window.trust()
        expect(window.lens("1 of 1 instruction compiled")).to_be_visible()
        assert (folder / "tools/sayso.started").exists()
