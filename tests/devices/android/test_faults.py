"""A slice of the campaign in tests/bench/faults.py."""

import pytest

from tests.bench.faults import campaign


@pytest.mark.parametrize(("must_pass", "runs"), [(False, 30), (True, 10)])
def test_faults_bring_no_wrong_result_extra_tap_or_changed_setting(must_pass, runs):
    counts, wrong = campaign(range(runs), must_pass=must_pass)
    assert not wrong and counts["reached the last step"] >= runs / 2
