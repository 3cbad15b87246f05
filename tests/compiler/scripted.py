"""A model that knows a few sentences that the rules do not."""

import json
import re


def step(name, *positionals, **flags):
    given = [{"name": flag.replace("_", "-"), "value": value} for flag, value in flags.items()]
    return {"type": "command", "command": name, "positionals": list(positionals), "flags": given}


def poke(label):
    """A sentence that only a model compiles."""
    return f'Do whatever it takes to activate "{label}".'


def eyeball(label):
    return f'Satisfy your own curiosity that "{label}" shows.'


def task_of(user):
    return json.loads(user[user.index('{"') :])


def asked_in(request):
    task = task_of(request.user)
    return [each["text"] for each in task["sentences"] if each["number"] in task["answer_for"]]


def steps_for(text):
    label = re.search('"(.*?)"', text)[1]
    return [step("assert" if "shows" in text or "visible" in text else "tap", f"text:{label}")]


def answering(steps_of=steps_for):
    """`steps_of` gives a sentence's steps, a string to call it a note, or None to pass it over."""

    def answer(system, user):
        task, answers = task_of(user), []
        for each in task["sentences"]:
            if each["number"] in task["answer_for"] and (got := steps_of(each["text"])) is not None:
                steps, note = ([], got) if isinstance(got, str) else (got, None)
                answers.append({"number": each["number"], "steps": steps, "note": note})
        return {"sentences": answers}

    return answer


def numbered(*sentences):
    return "".join(f"{number}. {text}\n" for number, text in enumerate(sentences, start=1))
