"""A seeded slice of the mutation benchmark."""

import random

import pytest

from sayso.lint.fidelity import audit
from tests.bench.mutations import ENTRIES, SETS, measure
from tests.bench.mutations_cases import SCOPE, load_set, whole_plan


@pytest.mark.parametrize("name", SETS)
def test_no_faithful_plan_raises_an_alarm(name):
    for case in load_set(name):
        plan = whole_plan(case.instructions, case.answers)
        assert audit(case.instructions, plan, SCOPE).findings == [], case.name


def test_faults_are_caught():
    cases = random.Random(1).sample([case for name in SETS for case in load_set(name)], 15)
    score = measure(cases, share=0.25)
    assert score.alarms == {}
    assert score.made.total() > 200
    for entry in ENTRIES:
        assert score.rate(entry) >= 0.98, score.misses
