"""What the commands of Android's system services share: arguments, and how they fail."""

from collections.abc import Callable, Collection, Mapping

from sayso.demo.phone import DemoPhone
from sayso.demo.sh.process import Failure, Process


class JavaError(Exception):
    def __init__(self, message: str, kind: str = "IllegalArgumentException") -> None:
        super().__init__(f"java.lang.{kind}: {message}")


class Arguments:
    """Read from left to right. As on Android, what is left over is ignored."""

    def __init__(self, verb: str, rest: list[str]) -> None:
        self.rest = rest
        self._previous = verb

    def take(self) -> str:
        if not self.rest:
            raise JavaError(f'Argument expected after "{self._previous}"')
        self._previous = self.rest.pop(0)
        return self._previous

    def options(
        self, *, flags: Collection[str] = (), valued: Collection[str] = ()
    ) -> dict[str, str]:
        """The leading options. Every command takes `--user`, and there is one user."""
        found = {}
        while self.rest and self.rest[0].startswith("-"):
            option = self.take()
            if option not in (*flags, *valued, "--user"):
                raise JavaError(f"Unknown option: {option}")
            found[option] = "" if option in flags else self.take()
        return found


Verb = Callable[[DemoPhone, Process, Arguments], None]


def dispatch(verbs: Mapping[str, Verb], phone: DemoPhone, process: Process) -> int:
    verb, *rest = process.args or ["help"]
    if verb not in verbs:
        process.print(f"Unknown command: {verb}")
        return 255
    try:
        verbs[verb](phone, process, Arguments(verb, rest))
    except JavaError as error:
        frame = "\tat android.os.ShellCommand.exec(ShellCommand.java:38)"
        message = f"\nException occurred while executing '{verb}':\n{error}\n{frame}"
        raise Failure(message, 255) from error
    return 0
