import pytest

from sayso.runs import attempt
from tests.compiler.scripted import answering, eyeball, poke
from tests.demo.apks import write_apk
from tests.runs.lab import FAILS, PASSES, PASSES_THE_SECOND_TIME, SETTINGS, visitors_of, visits


def tagged(tags):
    return f"---\ntags: {tags}\n---\n"


def test_a_broken_test_does_not_stop_the_others(lab):
    lab.test("a", FAILS)
    lab.write("b.md", "@include _gone.md\n")
    (lab.folder / "c.md").write_bytes(b"\xff\xfe")
    lab.test("d", poke("Pay"))
    lab.test("deep/e", PASSES)
    lab.test("_fragment", FAILS)
    ran = lab.sayso("run", ".", "--offline", "--json")
    assert [test["exitCode"] for test in ran.json["tests"]] == [1, 2, 2, 1, 0]
    assert ran.code == 2
    assert ran.json == lab.reports.manifest
    lab.reports.assert_red(["failed"] * 4 + ["passed"])


def test_a_bug_in_one_test_does_not_stop_the_others(lab):
    lab.test("a", visits(1))
    lab.test("b", PASSES)

    def preflight(plan):
        assert plan.steps[0].command != "open-link"

    lab.patch.setattr(attempt, "preflight", preflight)
    ran = lab.sayso("run", ".", "--json")
    assert (ran.code, ran.outcomes) == (3, {"a": "aborted", "b": "passed"})


@pytest.mark.parametrize(
    ("flags", "taken"),
    [(["smoke"], "ab"), (["Cart,slow"], "bc"), (["cart", "--tag", "slow"], "bc")],
)
def test_tags_choose_tests(lab, flags, taken):
    for name, tags in {"a": "smoke", "b": "[smoke, cart]", "c": "slow"}.items():
        lab.test(name, PASSES, above=tagged(tags))
    lab.test("d", FAILS)
    ran = lab.sayso("run", ".", "--json", "--tag", *flags)
    assert ran.outcomes == dict.fromkeys(taken, "passed")


def test_a_tag_that_no_test_has_is_refused(lab):
    lab.test("a", PASSES, above=tagged("smoke"))
    ran = lab.sayso("run", ".", "--tag", "smoke,smoek")
    assert ran.code == 2
    assert 'unknown tag "smoek"; did you mean "smoke"?' in ran.err


def test_a_test_whose_tags_cannot_be_read_is_not_passed_over(lab):
    lab.test("a", PASSES, above=tagged("smoke"))
    lab.test("b", PASSES, above=tagged("[smoke"))
    ran = lab.sayso("run", ".", "--tag", "smoke", "--json")
    assert ran.outcomes == {"a": "passed", "b": "failed"}


def test_a_profile_picks_the_app(lab):
    lab.write("sayso.toml", f'{SETTINGS}[profiles.staging]\napp.android = "dev.sayso.staging"\n')
    lab.test("a", "Launch the app.", PASSES)
    assert lab.sayso("run", "a.md").code == 0
    ran = lab.sayso("run", "a.md", "--profile", "staging")
    assert ran.code == 1
    assert "dev.sayso.staging is not installed" in ran.err


def test_a_pass_on_retry_is_flaky(lab):
    lab.test("a", *PASSES_THE_SECOND_TIME)
    ran = lab.sayso("run", ".", "--retries", 3)
    assert (ran.code, ran.out) == (0, "passed: a.md (flaky)\n")
    assert "trying it again (1 of 3)" in ran.err
    [test] = lab.reports.manifest["tests"]
    [earlier] = test["earlierAttempts"]
    assert test["flaky"]
    assert earlier["message"].startswith("a.md:2: ")
    assert (lab.folder / earlier["screenshot"]).is_file()
    assert [each.tag for each in lab.reports.junit.find(".//testcase")][:1] == ["flakyFailure"]


def test_retries_end_and_each_attempt_has_fresh_placeholders(lab):
    lab.test("a", visits("{{uuid}}"), FAILS)
    ran = lab.sayso("run", "a.md", "--retries", 2, "--json")
    assert (ran.code, ran.json["flaky"], len(ran.json["earlierAttempts"])) == (1, False, 2)
    assert len(set(lab.phones[0].opened_links)) == 3


@pytest.mark.parametrize("prose", ["@include _gone.md", f"1. {poke('Pay')}"])
def test_a_fault_in_the_prose_is_not_retried(lab, prose):
    lab.write("a.md", prose)
    assert lab.sayso("run", "a.md", "--retries", 2, "--json").json["earlierAttempts"] == []


def test_a_rejected_compile_is_compiled_again_and_both_are_paid_for(lab):
    model = lab.model(answering()).queue({"sentences": []}, {"sentences": []})
    lab.test("a", eyeball("Sayso Shop"))
    ran = lab.sayso("run", "a.md", "--retries", 1, "--json", "--cost-override", "0/1000")
    assert (ran.code, ran.json["flaky"], len(model.requests)) == (0, True, 3)
    assert "rejected" in ran.json["earlierAttempts"][0]["message"]
    tokens = sum(each.response.body["usage"]["output_tokens"] for each in model.requests)
    assert ran.json["costUsd"] == pytest.approx(tokens / 1000)


def test_the_suite_budget_stops_asking_and_free_tests_still_run(lab):
    model = lab.model(answering())
    lab.test("a", eyeball("Sayso Shop"))
    lab.test("b", eyeball("Email"))
    lab.test("c", PASSES)
    flags = ("--cost-override", "0/1000", "--max-suite-cost-usd", "0.27", "--retries", 1)
    ran = lab.sayso("run", ".", "--json", *flags)
    assert ran.outcomes == {"a": "passed", "b": "failed", "c": "passed"}
    assert "raise --max-suite-cost-usd" in ran.json["tests"][1]["message"]
    assert len(model.requests) == 1
    assert 0 < ran.json["costUsd"] <= 0.27


def test_a_build_is_installed_once_on_each_device_and_named_in_the_report(lab):
    phones = lab.attach(2)
    write_apk(lab.folder / "shop.apk", "dev.sayso.demo", "3.1", 310)
    for number in range(6):
        lab.test(f"t{number}", visits(number))
    ran = lab.sayso("run", ".", "--devices", "all", "--install", "shop.apk", "--json")
    assert {test["appBuild"] for test in ran.json["tests"]} == {"3.1 (310)"}
    for phone in filter(visitors_of, phones):
        assert ran.err.count(f"installing shop.apk on {phone.serial}") == 1
    assert "3.1 (310)" in lab.reports.html


def test_no_test_runs_when_the_build_is_refused(lab):
    lab.write("shop.apk", "not an archive")
    lab.test("a", visits(1))
    lab.test("b", visits(2))
    ran = lab.sayso("run", ".", "--install", "shop.apk")
    assert (ran.code, ran.err.count("installing shop.apk")) == (3, 1)
    assert visitors_of(lab.phones[0]) == []
    lab.reports.assert_red(["aborted", "aborted"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--install gone.apk", "gone.apk does not exist"),
        ("--install a.md", "takes an .apk file"),
        ("--install Shop.app", "no .apk for the tests that run on android"),
        ("--retries -1", "is not a number"),
        ("--shard 0/2", "is no shard"),
        ("--shard 3/2", "is no shard"),
        ("--shard 1/2 --watch", "not both"),
        ("--device demo --devices all", "not both"),
        ("--devices ,", "names no device"),
        ("--devices demo:0", "give a count"),
        ("--devices emulator-5554,emulator-5554", "twice"),
        ("--tag ,", "names no tag"),
        ("--max-suite-cost-usd nan", "invalid dollars"),
    ],
)
def test_bad_usage_runs_nothing_and_leaves_no_run(lab, flags, message):
    lab.test("a", visits(1))
    lab.write("Shop.app/Info.plist", "")
    ran = lab.sayso("run", "a.md", *flags.split())
    assert (ran.code, ran.out, lab.runs, lab.phones[0].commands) == (2, "", [], [])
    assert message in ran.err
