"""A suite with a failure and a repair. Its report is the manual's picture.

python -m tests.runs.sample_report
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.compiler.scripted import step
from tests.runs.lab import open_lab
from tests.support import ROOT

BROWSER_FLAGS = ["--disable-background-networking"]
LAUNCH = "@include _launch.md\n\n"


def run_sample(lab):
    lab.attach(2)
    lab.write("sayso.toml", 'app = "dev.sayso.demo"\n')
    lab.patch.setenv("SHOP_PASSWORD", "demo-password")
    reason = "The button that submits the form now reads “Sign in”."
    lab.model({"decision": "repair", "reason": reason, "step": step("tap", "@submit")})
    lab.test("tests/_launch", "Launch the app with cleared data.")
    lab.test(
        "tests/cart",
        'Type "ada@example.com" into the "Email" field.',
        'Type {{env.SHOP_PASSWORD}} into the "Password" field.',
        'Tap "Log on".',
        'Wait for "Welcome back".',
        'Tap "Catalog", then tap "Item 3".',
        'Tap "Add to cart".',
        'Wait up to 1 second for `cart_count` to read "Cart: 2".',
        "Go back.",
        above=f"# Add to the cart\n\n{LAUNCH}",
    )
    lab.test(
        "tests/link",
        "Open the link saysodemo://item/7",
        'Verify "Item 7" is visible.',
        above=f"# Follow a link to a product\n\n{LAUNCH}",
    )
    lab.test(
        "tests/signed-out",
        'Verify "Not signed in" is visible.',
        above=f"# Start signed out\n\n{LAUNCH}",
    )
    return lab.sayso("run", "tests", "--devices", "all", "--json")


def main():
    with tempfile.TemporaryDirectory() as folder, open_lab(Path(folder).resolve()) as lab:
        lab.patch.setenv("SAYSO_STATE_DIR", str(lab.folder / ".state"))
        report = lab.folder / run_sample(lab).json["report"]
        with sync_playwright() as playwright:
            path = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
            page = browser.new_page(viewport={"width": 1040, "height": 1000})
            page.goto(report.as_uri(), wait_until="networkidle")
            page.screenshot(path=ROOT / "docs/images/report.png", full_page=True)


if __name__ == "__main__":
    main()
