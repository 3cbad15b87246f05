"""The ways in which a step fails."""

from sayso.errors import DeviceError, SaysoError
from sayso.replay.events import Outcome


class StepFailed(SaysoError):
    outcome = Outcome.FAILED

    def __init__(self, *lines: str, expected: str = "", actual: str = "") -> None:
        super().__init__("\n  ".join(line for line in lines if line))
        self.expected = expected
        self.actual = actual


class TargetMissing(StepFailed):
    """Nothing matches, so the selector may have drifted."""


class TargetAmbiguous(StepFailed):
    outcome = Outcome.AMBIGUOUS


class AppTrouble(StepFailed):
    """The app crashed or stopped responding."""


class TimedOut(StepFailed):
    outcome = Outcome.TIMED_OUT


class Stopped(StepFailed):
    outcome = Outcome.STOPPED


def outcome_of(error: SaysoError) -> Outcome:
    if isinstance(error, StepFailed):
        return error.outcome
    return Outcome.ABORTED if error.exit_code == DeviceError.exit_code else Outcome.FAILED
