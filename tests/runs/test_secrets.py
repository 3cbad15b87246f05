import json

from PIL import Image

from sayso.runs.environment import without_secrets
from tests.compiler.scripted import poke
from tests.models import fake_agent
from tests.runs.lab import FAILS, SETTINGS

SECRET = "zebra&<9>@example.com"


def test_no_value_from_env_is_in_any_report_of_any_test(lab):
    lab.write("sayso.toml", SETTINGS + 'env_file = "ci.env"\n')
    lab.write("ci.env", f'EMAIL="{SECRET}"\n')
    lab.test(
        "a",
        "Type {{env.EMAIL}} into `email`.",
        f'Wait up to 0.1 seconds for `email` to read "{SECRET}".',
        FAILS,
        above=f"# Sign in as {SECRET}\n\n",
    )
    # It uses no variable, and finds the first test's value on the screen.
    lab.test("b", 'Wait up to 0.1 seconds for `email` to read "nobody".')
    ran = lab.sayso("run", ".", "--json", "--show-plan", "--retries", 1)
    written = [path.read_bytes() for path in (lab.folder / ".sayso").rglob("*") if path.is_file()]
    for text in (ran.out.encode(), ran.err.encode(), *written):
        assert b"zebra" not in text
    second = ran.json["tests"][1]
    assert "{{env.EMAIL}}" in second["failure"]["actual"]
    [field] = lab.sayso("screen", "@email", "--json").json["elements"]
    picture = Image.open(lab.folder / second["steps"][0]["screenshot"]).crop(field["bounds"])
    assert picture.convert("L").getextrema() == (0, 0)


def test_an_agent_cli_is_given_no_variable_that_a_test_uses(lab):
    lab.program("claude", fake_agent.__file__, "claude")
    record = lab.folder / "call.json"
    variables = {
        "FAKE_AGENT": json.dumps({"record": str(record), "error": "no"}),
        "PIN": "12",
        "OF_ANOTHER_TEST": "34",
        "PASSWORD": SECRET,
        "DATABASE_URL": f"postgres://ada:{SECRET}@db",
        "CLAUDE_CODE_OAUTH_TOKEN": "its own",
        "HTTPS_PROXY_PORT": "12",
    }
    for name, value in variables.items():
        lab.patch.setenv(name, value)
    lab.test("_in", "Type {{arg.pin}}.", "Type {{env.CLAUDE_CODE_OAUTH_TOKEN}}.")
    lab.test("a", poke("{{env.PASSWORD}}"), above="@include _in.md pin={{env.PIN}}\n\n")
    lab.test("b", "Type {{env.OF_ANOTHER_TEST}} into `email`.")
    kept = {"FAKE_AGENT", "CLAUDE_CODE_OAUTH_TOKEN", "HTTPS_PROXY_PORT"}
    for words, also in [(("plan", "a.md"), {"OF_ANOTHER_TEST"}), (("run", "."), set())]:
        record.unlink(missing_ok=True)
        lab.sayso(*words, "--model", "claude-cli")
        assert variables.keys() & json.loads(record.read_text())["variables"] == kept | also


def test_a_program_keeps_what_it_needs_to_start():
    env = {"HOME": "/home/lovelace", "PATH": "/home/lovelace/bin", "NAME": "lovelace"}
    assert without_secrets(env, {"NAME": "lovelace"}, own=()).keys() == {"HOME", "PATH"}
