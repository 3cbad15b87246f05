import pytest

from tests.rules.markdown import compile_text, fixed

SECRET = 'Type "wrong" into "Password".'
CHECK = '\nVerify "Done" is visible.\n'


def lines_with(code, text, **fragments):
    diagnostics = compile_text(text, **fragments).diagnostics
    return [each.span.start.line for each in diagnostics if each.code == code]


def test_a_warning_does_not_block_a_run():
    test = compile_text(SECRET)
    assert {each.code for each in test.diagnostics} == {"inline-secret", "no-check"}
    assert test.exit_code == 0
    assert len(test.plan().steps) == 1


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"1. {SECRET} <!-- sayso-ignore: inline-secret -->\n2. {SECRET}", [1]),
        (f"<!-- sayso-ignore inline-secret -->\n1. {SECRET}\n2. {SECRET}", [2]),
        (f"{SECRET} <!-- sayso-ignore: no-check, inline-secret (on purpose) --> {SECRET}", [0]),
        (f"1. {SECRET} <!-- sayso-ignore: no-check -->", [0]),
        (f"1. {SECRET} <!-- inline-secret -->", [0]),
    ],
)
def test_a_comment_silences_its_codes_for_one_sentence(text, lines):
    assert lines_with("inline-secret", text + CHECK) == lines


def test_a_comment_in_a_fragment_holds_in_every_test():
    silenced = f"{SECRET} <!-- sayso-ignore: inline-secret -->"
    assert lines_with("inline-secret", f"@include _a.md\n{SECRET}", _a=silenced) == [1]


@pytest.mark.parametrize(
    ("sentence", "code"),
    [("Frobnicate it.", "open-instruction"), ("Type {{ctx.a}}.", "unbound-variable")],
)
def test_an_error_is_never_silenced(sentence, code):
    assert lines_with(code, f"1. {sentence} <!-- sayso-ignore: {code} -->{CHECK}") == [0]


@pytest.mark.parametrize("text", ['Tap "A"', '| Tap "A" |', "@include _a.md", '- Tap\n  "A".'])
def test_the_quick_fix_silences_and_keeps_the_plan(text):
    before = compile_text(text, _a='Tap "A".')
    [warning] = before.diagnostics
    after = compile_text(fixed(text, warning.fixes[-1]), _a='Tap "A".')
    assert after.diagnostics == ()
    assert after.plan().steps[0].positionals == ("text:A",)
