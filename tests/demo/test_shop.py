import pytest

from tests.demo.user import LAUNCH, PACKAGE, RELAUNCH, bounds

QUESTION = "Allow Sayso Shop to send you notifications?"


def test_boots_on_the_sign_in_screen_with_no_dialog(boot):
    texts = boot(permission_dialog="always").texts()
    assert texts == ["Sayso Shop", "Not signed in", "Email", "Password", "Remember me", "Sign in"]


def test_the_button_waits_for_both_fields_and_lies_under_the_keyboard(user):
    user.fill("email", "ada@example.com")
    assert user.find("submit").get("enabled") == "false"
    user.fill("password", "demo-password")
    assert user.find("submit").get("enabled") == "true"
    assert user.text("password") == "•" * 13

    user.tap("submit")
    assert user.text("password") == "•" * 14
    user.do("input keyevent DEL BACK")
    user.tap("submit")
    assert (user.text("status"), user.text("account_email")) == ("Signed in", "ada@example.com")


@pytest.mark.parametrize(("email", "password"), [("ada", "demo-password"), ("a@b", "nope")])
def test_wrong_credentials(user, email, password):
    user.sign_in(email, password)
    assert (user.text("error"), user.text("status")) == ("Wrong email or password", "Not signed in")


def test_the_account_loads_slowly(boot):
    user = boot(load_seconds=600)
    user.sign_in()
    assert user.texts() == ["Loading your account"]
    assert not user.keyboard_shown()

    user = boot(load_seconds=0.05)
    user.sign_in()
    user.do("sleep 0.06")
    assert "Welcome back" in user.texts()


def test_remember_me_lasts_until_data_is_cleared(user):
    user.sign_in()
    user.do(RELAUNCH)
    assert user.text("status") == "Not signed in"
    user.tap("remember")
    assert user.find("remember").get("checked") == "true"
    user.sign_in()
    user.do(RELAUNCH)
    assert user.text("status") == "Signed in"
    user.do(f"pm clear {PACKAGE}; {LAUNCH}")
    assert user.text("status") == "Not signed in"


def test_signing_out_forgets_the_account(user):
    user.tap("remember")
    user.sign_in()
    user.tap("sign_out")
    user.do(RELAUNCH)
    assert user.text("status") == "Not signed in"


def test_the_dialog_returns_until_the_permission_is_granted(boot):
    user = boot(permission_dialog="always")
    user.do(RELAUNCH)
    assert user.texts() == [QUESTION, "Allow", "Don’t allow"]
    assert "permissioncontroller" in user.do("dumpsys window | grep mCurrentFocus")
    user.tap("permission_deny_button")
    assert "Sign in" in user.texts()
    user.do(RELAUNCH)
    user.tap("permission_allow_button")
    user.do(RELAUNCH)
    assert "Sign in" in user.texts()


def test_the_seed_decides_when_the_dialog_shows(boot):
    def launches(seed):
        user = boot(permission_dialog="sometimes", seed=seed)
        line = f"{RELAUNCH} >/dev/null; dumpsys window | grep -c mCurrentFocus.*Grant; "
        return user.run(line * 12)[0].split()

    assert launches(1) == launches(1) != launches(2)
    assert set(launches(1)) == {"0", "1"}


@pytest.fixture
def catalog(user):
    user.sign_in()
    user.tap("catalog")
    return user


def items(user):
    return [int(text[5:]) for text in user.texts() if text.startswith("Item ")]


def test_the_list_is_lazy_and_clips_its_last_row(catalog):
    assert items(catalog) == list(range(1, 13))
    _, top, _, bottom = bounds(catalog.find("Item 12"))
    assert (bottom - top, bottom) == (9, bounds(catalog.find("products"))[3])


def test_a_quick_swipe_flings_and_the_list_stops_at_its_ends(catalog):
    catalog.do("input swipe 500 1800 500 800 5000")
    assert items(catalog)[0] == 6
    catalog.do("input swipe 500 800 500 1800 20")
    assert items(catalog)[0] == 1
    catalog.do("input swipe 500 1800 500 800 200")
    assert items(catalog)[0] > 12
    catalog.do("input swipe 500 1800 500 800 20")
    assert items(catalog)[-1] == 60


def test_a_product(catalog):
    catalog.tap("Item 3")
    assert (catalog.text("product_name"), catalog.text("cart_count")) == ("Item 3", "Cart: 0")
    catalog.tap("add_to_cart")
    assert catalog.text("cart_count") == "Cart: 1"

    photo = catalog.point("photo")
    catalog.do(f"input tap {photo}; sleep 0.31; input tap {photo}")
    assert "Liked" not in catalog.texts()
    catalog.do(f"input tap {photo} & input tap {photo}")
    assert "Liked" in catalog.texts()
    catalog.do(f"input swipe {photo} {photo} 800")
    assert "Photo saved" in catalog.texts()


def test_back_goes_up_to_the_launcher_and_the_icon_returns(catalog):
    catalog.do("input keyevent BACK")
    assert "Welcome back" in catalog.texts()
    catalog.do("input keyevent BACK")
    assert "nexuslauncher" in catalog.nodes()[0].get("package")
    catalog.tap("Sayso Shop")
    assert "Welcome back" in catalog.texts()


def test_the_inbox_empties(user):
    user.sign_in()
    user.tap("inbox")
    for left in (3, 2, 1):
        assert user.texts().count("Dismiss") == left
        user.tap("dismiss")
    assert user.texts() == ["Inbox", "All caught up"]


@pytest.mark.parametrize(
    ("link", "shown"),
    [("saysodemo://item/42?a=1&b=2", "Item 42"), ("saysodemo://item/61", "No such product")],
)
def test_links(user, link, shown):
    user.do(f"am force-stop {PACKAGE}; am start -W -a android.intent.action.VIEW -d '{link}'")
    assert shown in user.texts()
    assert user.phone.opened_links == [link]
