"""Runs a command line, with the messages of Android's shell."""

import re
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sayso.demo.sh import syntax, words
from sayso.demo.sh.files import FileError, FileSystem
from sayso.demo.sh.process import Failure, Process, Program, Streams

_SH = "/system/bin/sh"
_ENVIRONMENT = {
    "HOME": "/",
    "PATH": "/system/bin",
    "USER": "shell",
    "0": _SH,
    "#": "0",
    "$": "4242",
}


class _Exit(Exception):
    pass


@dataclass
class Shell:
    programs: Mapping[str, Program]
    files: FileSystem
    pause: Callable[[float], None]
    _variables: dict[str, str] = field(default_factory=_ENVIRONMENT.copy)
    _status: int = 0
    _jobs: list[threading.Thread] = field(default_factory=list)

    def run(self, line: str, streams: Streams) -> int:
        """The line's exit status, once its background jobs have ended too."""
        try:
            script = syntax.parse(line)
        except syntax.ShellSyntaxError as error:
            streams.err(f"{_SH}: {error}\n".encode())
            return 1
        return self._subshell(script, streams)

    def _fork(self) -> "Shell":
        return replace(self, _variables=dict(self._variables), _jobs=[])

    def _subshell(self, script: syntax.Script, streams: Streams) -> int:
        child = self._fork()
        with suppress(_Exit):
            child._script(script, streams)
        child._wait()
        return child._status

    def _script(self, script: syntax.Script, streams: Streams) -> int:
        for job in script:
            if job.background:
                self._start_job(replace(job, background=False), streams)
                continue
            for pipeline in job.pipelines:
                if pipeline.condition != ("&&" if self._status else "||"):
                    status = self._pipeline(pipeline.commands, streams)
                    self._status = int(not status) if pipeline.negated else status
        return self._status

    def _start_job(self, job: syntax.Job, streams: Streams) -> None:
        child = self._fork()

        def run() -> None:
            with suppress(OSError):  # The client hung up.
                child._subshell([job], streams)

        self._jobs.append(threading.Thread(target=run, daemon=True))
        self._jobs[-1].start()
        self._status = 0

    def _wait(self) -> int:
        while self._jobs:
            self._jobs.pop().join()
        return 0

    def _pipeline(self, commands: list[syntax.Command], streams: Streams) -> int:
        for command in commands[:-1]:
            alone = syntax.Job([syntax.Pipeline("", False, [command])], background=False)
            streams = replace(streams, stdin=self._output([alone], streams))
        try:
            return self._command(commands[-1], streams)
        except Failure as failure:
            return failure.report(streams)

    def _output(self, script: syntax.Script, streams: Streams) -> bytes:
        output = bytearray()
        self._subshell(script, replace(streams, out=output.extend))
        return bytes(output)

    def _command(self, command: syntax.Command, streams: Streams) -> int:
        def value_of(part: syntax.Part) -> str:
            return self._value(part, streams)

        assigned, rest = _split_assignments(command.words)
        argv = [text for word in rest for text in words.arguments(word, value_of, self.files)]
        for redirect in command.redirects:
            streams = self._redirect(redirect, "".join(map(value_of, redirect.target)), streams)
        if command.group is not None:
            return (self._subshell if command.subshell else self._script)(command.group, streams)
        values = {name: "".join(map(value_of, word)) for name, word in assigned}
        if not argv:
            self._variables |= values
            return 0
        process = Process(argv[0], argv[1:], streams, self.files, self.pause, _ENVIRONMENT | values)
        try:
            return self._execute(process)
        except Failure as failure:
            return failure.report(streams)

    def _execute(self, process: Process) -> int:
        match [process.name.removeprefix("/system/bin/"), *process.args]:
            case ["exit", *args]:
                if args:
                    self._status = int(args[0]) % 256 if re.fullmatch("[0-9]{1,9}", args[0]) else 1
                raise _Exit
            case ["wait", *_]:
                return self._wait()
            case ["sh", "-c", line, *_]:
                return Shell(self.programs, self.files, self.pause).run(line, process.streams)
            case [name, *_] if name in self.programs:
                return self.programs[name](process)
        raise Failure(f"{_SH}: {process.name}: inaccessible or not found", 127)

    def _value(self, part: syntax.Part, streams: Streams) -> str:
        match part:
            case syntax.Text(text):
                return text
            case syntax.Variable(name):
                return str(self._status) if name == "?" else self._variables.get(name, "")
            case syntax.Substitution(script):
                return self._output(script, streams).decode(errors="replace").rstrip("\n")

    def _redirect(self, redirect: syntax.Redirect, target: str, streams: Streams) -> Streams:
        try:
            if redirect.operator == "<":
                return replace(streams, stdin=self.files.read(target))
            if redirect.operator != ">&":
                write = streams.open(self.files, target, append=redirect.operator == ">>")
            elif target in ("1", "2"):
                write = streams.out if target == "1" else streams.err
            else:
                raise Failure(f"{_SH}: >&{target} : illegal file descriptor name")
        except FileError as error:
            verb = "open" if redirect.operator == "<" else "create"
            raise Failure(f"{_SH}: can't {verb} {target}: {error}") from error
        if redirect.descriptor == 1:
            return replace(streams, out=write)
        return replace(streams, err=write) if redirect.descriptor == 2 else streams


def _split_assignments(
    command: list[syntax.Word],
) -> tuple[list[tuple[str, syntax.Word]], list[syntax.Word]]:
    """The leading `NAME=value` words, and the rest."""
    assigned: list[tuple[str, syntax.Word]] = []
    for first, *rest in command:
        if not isinstance(first, syntax.Text) or first.quoted:
            break
        name, equals, value = first.text.partition("=")
        if not (equals and name.isidentifier()):
            break
        assigned.append((name, [syntax.Text(value, quoted=True), *rest]))
    return assigned, command[len(assigned) :]
