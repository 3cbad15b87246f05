"""What is sent to a model, and what becomes of a bad answer."""

import pytest

from tests.compiler.scripted import answering, asked_in, eyeball, numbered, poke, step, steps_for
from tests.models.mock_providers import Fault, MockLocal, MockOpenAI

TEST = numbered('Tap "Menu".', poke("Cart"), eyeball("Total"))


def commands(ran):
    return [(each["command"], *each["positionals"]) for each in ran.json["steps"]]


def test_only_open_sentences_are_asked_for_and_their_steps_take_their_place(write, sayso, model):
    write("a.md", TEST)
    ran = sayso("plan", "a.md", "--json")
    assert commands(ran) == [("tap", "text:Menu"), ("tap", "text:Cart"), ("assert", "text:Total")]
    assert [each["source"]["line"] for each in ran.json["steps"]] == [1, 2, 3]
    assert list(map(asked_in, model.requests)) == [[poke("Cart"), eyeball("Total")]]
    assert "compiled 3 top-level step(s)" in ran.err
    assert "cost: compile $0.0" in ran.err


@pytest.mark.parametrize("kind", [MockOpenAI, MockLocal])
def test_other_providers_take_the_same_request(kind, write, sayso, monkeypatch):
    write("a.md", TEST)
    with kind(answering()) as provider:
        for name, value in provider.env.items():
            monkeypatch.setenv(name, value)
        assert len(commands(sayso("plan", "a.md", "--json", "--model", provider.model))) == 3


def test_no_rules_sends_every_sentence(write, sayso, model):
    write("a.md", TEST)
    assert sayso("plan", "a.md", "--no-rules").code == 0
    assert len(asked_in(model.requests[0])) == 3


def test_open_sentences_are_listed_with_both_ways_out(write, sayso):
    write("a.md", TEST)
    offline, keyless = sayso("plan", "a.md", "--offline"), sayso("run", "a.md")
    assert (offline.code, keyless.code) == (1, 3)
    assert "a.md:2:" in offline.err and "without --offline" in offline.err
    assert "reword" in keyless.err and "ANTHROPIC_API_KEY" in keyless.err


def test_check_never_asks(write, sayso, model):
    write("a.md", TEST)
    assert (sayso("check", "a.md").code, model.requests) == (1, [])


def test_a_model_that_stops_early_is_asked_once_more_and_rejected(write, sayso, model, cached):
    sentences = [poke(f"Row {number}") for number in range(85)]
    write("a.md", numbered(*sentences))
    model.answer = answering(lambda text: steps_for(text) if text in sentences[:13] else None)
    ran = sayso("run", "a.md", "--json")
    assert (ran.code, len(model.requests), cached(), ran.json["steps"]) == (1, 2, [], [])
    assert "dropped-step" in model.requests[1].user and "a.md:14:" in ran.err
    assert ran.json["costUsd"] > 0


def test_the_guided_recompile_may_mend_it(write, sayso, model, cached):
    write("a.md", numbered(poke("Cart"), 'Verify "Total" is visible.'))
    model.queue(answering(lambda _: [step("tap", "@cart_button")]))
    assert commands(sayso("plan", "a.md", "--json"))[0] == ("tap", "text:Cart")
    assert "invented-step" in model.requests[1].user
    assert "cart_button" not in cached()[0].read_text()


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ([step("shell", "rm -rf /")], "bad-answer"),
        ([step("tap", "text:Cart", force="true")], "bad-answer"),
        ([step("tap", "text:Basket")], "changed-step"),
        ([step("tap", "text:Cart"), step("back")], "invented-step"),
        ([], "dropped-step"),
        ("it only explains", "dropped-step"),
    ],
)
def test_a_fault_that_remains_rejects_the_plan(answer, code, write, sayso, model, cached):
    write("a.md", numbered('Tap "Menu".', poke("Cart")))
    model.answer = answering(lambda _: answer)
    ran = sayso("plan", "a.md", "--json")
    assert (ran.code, ran.out, cached()) == (1, "", [])
    assert any("a.md:2:" in line and f"[{code}]" in line for line in ran.err.splitlines())


def test_what_passed_with_the_lint_off_is_not_trusted_with_it_on(write, sayso, model, monkeypatch):
    write("a.md", numbered(poke("Cart")))
    model.answer = answering(lambda _: [step("tap", "text:Basket")])
    monkeypatch.setenv("VERIKUN_NO_COMPILE_CHECK", "1")
    assert sayso("plan", "a.md").code == 0
    monkeypatch.delenv("VERIKUN_NO_COMPILE_CHECK")
    assert sayso("plan", "a.md", "--offline").code == 1


def test_a_sentence_taken_for_a_note_is_a_warning_in_every_run(write, sayso, model):
    write("a.md", 'Verify "Sayso Shop" is visible. Marvel at the logo.\n')
    model.answer = answering(lambda _: "it names no action")
    for ran in sayso("run", "a.md"), sayso("run", "a.md", "--offline"):
        assert ran.code == 0
        assert "it names no action" in ran.err and "[model-note]" in ran.err


@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        (Fault.BAD_KEY, 3, "ANTHROPIC_API_KEY"),
        (Fault.RATE_LIMIT, 3, "429"),
        (Fault.QUOTA_SPENT, 3, "limit"),
        (Fault.OVERLOADED, 3, "529"),
        (Fault.HANG, 3, "answer"),
        (Fault.REFUSAL, 1, "refus"),
        (Fault.CUT_OFF, 1, "cut off"),
    ],
)
def test_a_providers_fault_is_explained(fault, code, words, write, sayso, model, cached):
    write("a.md", TEST)
    model.answer = fault
    ran = sayso("plan", "a.md", "--timeout", "1s" if fault is Fault.HANG else "1m")
    assert (ran.code, cached()) == (code, [])
    assert words in ran.err and model.key not in ran.err


def test_a_budget_that_cannot_pay_sends_nothing(write, sayso, model):
    write("a.md", TEST)
    ran = sayso("plan", "a.md", "--max-cost-usd", "0.001")
    assert (ran.code, model.requests) == (1, [])
    assert "--max-cost-usd" in ran.err


def test_a_title_and_summary_ride_with_their_own_steps(write, sayso, model):
    write("_a.md", numbered(poke("Menu")))
    write("a.md", f"# Cart\n\nShows the cart.\n\n@include _a.md\n\n{numbered(eyeball('Total'))}")
    assert len(commands(sayso("plan", "a.md", "--json"))) == 2
    assert sorted(map(asked_in, model.requests)) == [[poke("Menu")], [eyeball("Total")]]
    assert all("section" in request.user for request in model.requests)


def test_a_section_that_is_not_covered_has_the_test_compiled_whole(write, sayso, model):
    write("_a.md", numbered(poke("Menu")))
    write("a.md", f"@include _a.md\n\n{numbered(eyeball('Total'))}")
    model.queue(*[answering(lambda _: None)] * 2)
    assert sayso("plan", "a.md").code == 0
    assert asked_in(model.requests[2]) == [poke("Menu"), eyeball("Total")]
    assert sayso("plan", "a.md", "--offline").code == 0


def test_comments_and_values_from_env_reach_no_model(write, sayso, model, monkeypatch):
    monkeypatch.setenv("PIN", "s3cret-pin")
    write("a.md", "<!-- root-pw -->\n" + numbered('Type {{env.PIN}} into "PIN".', eyeball("OK")))
    assert sayso("plan", "a.md").code == 0
    assert not any(word in str(model.requests[0].body) for word in ("s3cret-pin", "root-pw"))
