import pytest

from sayso.runs.suite import MAX_MOVES
from tests.compiler.scripted import answering, eyeball
from tests.runs.lab import PASSES, visitors_of, visits


def write_suite(lab, count):
    for number in range(count):
        lab.test(f"t{number:03}", visits(number), 'Verify "Add to cart" is visible.')


def test_each_of_200_tests_runs_once_on_8_phones_though_one_is_unplugged(lab):
    phones = lab.attach(8)
    write_suite(lab, 200)
    phones[3].faults.disconnect_after(30)
    ran = lab.sayso("run", ".", "--devices", "all", "--json")
    assert (ran.code, len(ran.json["tests"]), phones[3].plugged_in) == (0, 200, False)
    assert "emulator-5560 has dropped out" in ran.err
    assert not any(test["flaky"] for test in ran.json["tests"])
    [moved] = [at for at, test in enumerate(ran.json["tests"]) if test["earlierAttempts"]]
    seen = [n for phone in phones for n in visitors_of(phone) if (phone, n) != (phones[3], moved)]
    assert sorted(seen) == list(range(200))
    for phone in phones:
        ran_there = {n for n, e in enumerate(ran.json["tests"]) if e["device"] == phone.serial}
        assert ran_there - {moved} == set(visitors_of(phone)) - {moved} != set()


def test_only_the_named_devices_are_used(lab):
    phones = lab.attach(3)
    write_suite(lab, 4)
    assert lab.sayso("run", ".", "--devices", "emulator-5554,emulator-5558").code == 0
    assert phones[1].commands == []


def test_a_device_that_is_not_ready_is_explained_and_left_out(lab):
    lab.attach(2)[0].state = "unauthorized"
    lab.test("a", PASSES)
    ran = lab.sayso("run", "a.md", "--devices", "all", "--json")
    assert (ran.code, ran.json["device"]) == (0, "emulator-5556")
    assert "emulator-5554 is unauthorized; unlock it" in ran.err


def test_a_locked_phone_takes_no_test_down_with_it(lab):
    phones = lab.attach(2)
    with phones[0].system() as system:
        system.power.lock = "pin"
        system.power.sleep()
    write_suite(lab, 6)
    assert lab.sayso("run", ".", "--devices", "all").code == 0
    assert sorted(visitors_of(phones[1])) == list(range(6))


def test_the_results_so_far_are_kept_when_every_phone_has_gone(lab):
    for phone in lab.attach(2):
        phone.faults.disconnect_on("test=2")
    write_suite(lab, 2)
    lab.test("t002", "Wait 1 second.", visits(2))
    ran = lab.sayso("run", ".", "--devices", "all")
    assert ran.code == 3
    lab.reports.assert_red(["passed", "passed", "aborted"])


def test_a_test_that_takes_its_phone_down_does_not_empty_the_pool(lab):
    phones = lab.attach(6)
    for phone in phones:
        phone.faults.disconnect_on("test=0")
    write_suite(lab, 3)
    ran = lab.sayso("run", ".", "--devices", "all", "--json")
    assert list(ran.outcomes.values()) == ["aborted", "passed", "passed"]
    assert sum(not phone.plugged_in for phone in phones) == 1 + MAX_MOVES


@pytest.mark.parametrize(("count", "named"), [(0, "all"), (1, "emulator-5554,emulator-9")])
def test_a_missing_device_is_red_in_every_report(lab, count, named):
    lab.attach(count)
    write_suite(lab, 2)
    assert lab.sayso("run", ".", "--devices", named).code == 3
    lab.reports.assert_red(["aborted", "aborted"])


@pytest.mark.parametrize("flags", [(), ("--recompile",)])
def test_devices_that_miss_one_fragment_together_ask_once(lab, flags):
    lab.attach(4)
    model = lab.model(answering())
    lab.test("_shop", eyeball("Sayso Shop"))
    for number in range(8):
        lab.test(f"t{number}", PASSES, above="@include _shop.md\n\n")
    assert lab.sayso("run", ".", "--devices", "all", *flags).code == 0
    assert len(model.requests) == 1


def test_demo_phones_make_a_pool(lab):
    write_suite(lab, 2)
    ran = lab.sayso("run", ".", "--devices", "demo:2")
    assert (ran.code, lab.phones[0].commands) == (0, [])
    assert "2 tests on 2 devices: demo, demo#2" in ran.err
