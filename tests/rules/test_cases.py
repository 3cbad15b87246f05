from pathlib import Path

import pytest

from tests.rules.markdown import cases_in, result_of


@pytest.mark.parametrize("case", list(cases_in(Path(__file__).with_name("cases"))))
def test_case(case):
    assert result_of(case.prose) == case.expected
