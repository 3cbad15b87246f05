import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.models import UnusableAnswer, find_json_object, prompt_with_schema
from tests.models.asking import REQUEST

ANSWER = {"steps": [{"type": "{{env.A}} } ``` <think>"}, {"tap": {"label": "b"}}]}
TEXT = json.dumps(ANSWER)


@pytest.mark.parametrize(
    "form",
    [
        "%s",
        "```json\n%s\n```",
        "I kept {{env.A}} and {} as they are:\n%s\nAnything else?",
        '<think>Perhaps {"steps": []}</think>\n%s',
        f"{TEXT}\nOnce more: %s",
    ],
)
def test_finds_the_object(form):
    assert find_json_object(form % TEXT, "model") == ANSWER


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "no JSON object"),
        ("[1, 2]", "no JSON object"),
        (f"<think>Perhaps {TEXT}", "no JSON object"),
        (f'{TEXT} or {{"steps": []}}', "several"),
        (f'{TEXT} and {{"steps": [', "cut off"),
        ('{"cap": NaN}', "broken"),
        ('{"label": "\\ud83d"}', "broken"),
        ('{"steps": [{"tap": "a"}], "steps": []}', "broken"),
        pytest.param('{"a":' * 100_000, "broken", id="deep"),
    ],
)
def test_never_guesses(text, problem):
    with pytest.raises(UnusableAnswer, match=problem):
        find_json_object(text, "model")


@given(st.integers(0, len(TEXT) - 1))
def test_no_part_of_a_cut_off_answer_passes_for_the_whole(length):
    with pytest.raises(UnusableAnswer):
        find_json_object(TEXT[:length], "model")


def test_the_prompt_holds_the_grammar_the_schema_and_then_the_question():
    prompt = prompt_with_schema(REQUEST)
    assert prompt.startswith(REQUEST.system)
    assert prompt.endswith(REQUEST.user)
    assert find_json_object(prompt, "model") == REQUEST.schema
