"""The errors that a user can act on. Each kind has its exit code."""


class SaysoError(Exception):
    """Its message says what happened, where, and what to do next."""

    exit_code = 1


class InputError(SaysoError):
    """Bad usage, or a file that cannot be used."""

    exit_code = 2


class DeviceError(SaysoError):
    """The device is missing, went away, or cannot do what was asked."""

    exit_code = 3
