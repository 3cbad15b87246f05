import pytest

from sayso.compiler import Project
from sayso.files import absolute
from sayso.settings import Flags

ROOT = absolute("/shop")
STEPS = '1. Launch the app.\n2. Verify "Home" is visible.\n'
TOML = """
app = { android = "com.shop", ios = "com.shop.ios" }
screenshots = "all"
[profiles.staging]
app = "com.shop.staging"
"""


def compiled(text=STEPS, toml=TOML, inner=None, **flags):
    files = {"sayso.toml": toml, "sub/sayso.toml": inner, "sub/a.md": text}

    def read(path):
        if not path.is_relative_to(ROOT) or files.get(path.relative_to(ROOT).as_posix()) is None:
            raise FileNotFoundError(path)
        return files[path.relative_to(ROOT).as_posix()]

    return Project(read, Flags(**flags)).compile(ROOT / "sub/a.md")


@pytest.mark.parametrize(
    ("given", "app"),
    [
        ({}, "com.shop"),
        ({"platform": "ios"}, "com.shop.ios"),
        ({"text": "---\nplatform: iOS\n---\n" + STEPS}, "com.shop.ios"),
        ({"text": "---\napp: com.own\n---\n" + STEPS}, "com.own"),
        ({"text": "---\napp: com.own\n---\n" + STEPS, "app": "com.flag"}, "com.flag"),
        ({"profile": "staging"}, "com.shop.staging"),
        ({"inner": 'app = "com.near"'}, "com.near"),
        ({"toml": TOML.replace("\n", "\r\n")}, "com.shop"),
    ],
)
def test_which_app_is_launched(given, app):
    assert compiled(**given).plan().steps[0].positionals == (app,)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"toml": 'devcie = "demo"'}, 'did you mean "device"'),
        ({"toml": "device = demo"}, "not valid TOML"),
        ({"toml": 'device\u00a0= "demo"'}, "holds a no-break space"),
        ({"toml": "device = “demo”"}, "holds a left double quotation mark"),
        ({"toml": 'repair = "aply"'}, 'did you mean "apply"'),
        ({"toml": 'app = "shop"'}, "not an app id"),
        ({"toml": 'base_url = "http://x"'}, "unknown setting"),
        ({"profile": "stagin"}, 'did you mean "staging"'),
        ({"text": "---\napp: [\n---\n" + STEPS}, "not valid YAML"),
        ({"text": STEPS.replace("the app", "com.shop.staging")}, "another profile's app"),
    ],
)
def test_a_bad_setting_keeps_the_test_from_running(given, message):
    test = compiled(**given)
    assert test.exit_code == 2
    assert message in test.errors[0].message
