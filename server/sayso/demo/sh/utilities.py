"""The Unix utilities, with toybox's messages."""

import hashlib
import re
from dataclasses import replace

from sayso.demo.sh.files import FileError
from sayso.demo.sh.process import Failure, Process, Program


def _echo(process: Process) -> int:
    bare = process.args[:1] == ["-n"]
    process.streams.out((" ".join(process.args[bare:]) + ("" if bare else "\n")).encode())
    return 0


def _cat(process: Process) -> int:
    data, status = _read(process, process.options("")[1])
    process.streams.out(data)
    return status


def _md5sum(process: Process) -> int:
    worst = 0
    for path in process.args or ["-"]:
        data, status = _read(process, [path])
        if not status:
            process.print(f"{hashlib.md5(data, usedforsecurity=False).hexdigest()}  {path}")
        worst |= status
    return worst


def _toybox(process: Process) -> int:
    name, *args = process.args or [""]
    if name not in UTILITIES:
        raise Failure(f"toybox: Unknown command {name}", 127)
    return UTILITIES[name](replace(process, name=name, args=args))


def _rm(process: Process) -> int:
    options, paths = process.options("frR")
    force = "-f" in dict(options)
    if not paths and not force:
        raise Failure("rm: Needs 1 argument")
    status = 0
    for path in paths:
        try:
            process.files.remove(path)
        except FileError as error:
            if not force or process.files.is_directory(path):
                process.warn(f"rm: {path}: {error}")
                status = 1
    return status


def _sleep(process: Process) -> int:
    if not process.args:
        raise Failure("sleep: Needs 1 argument")
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", process.args[0]):
        raise Failure(f"sleep: Not a number '{process.args[0]}'")
    process.pause(float(process.args[0]))
    return 0


def _head(process: Process) -> int:
    args = [re.sub(r"^-(?=[0-9])", "-n", arg) for arg in process.args]
    options, paths = replace(process, args=args).options("n:")
    data, status = _read(process, paths)
    count = _count(process, dict(options).get("-n", "10"))
    process.streams.out(b"".join(data.splitlines(keepends=True)[:count]))
    return status


def _grep(process: Process) -> int:
    pairs, operands = process.options("EFcioqve:m:A:")
    options = dict(pairs)
    patterns = [value for option, value in pairs if option == "-e"]
    if not patterns and not operands:
        raise Failure("grep: no REGEX", 2)
    regex = _regex(patterns or [operands.pop(0)], options)
    data, unreadable = _read(process, operands)
    lines = data.decode(errors="replace").splitlines()
    hits = [at for at, line in enumerate(lines) if bool(regex.search(line)) != ("-v" in options)]
    hits = hits[: _count(process, options.get("-m", str(len(hits))))]
    if "-q" in options:
        pass
    elif "-c" in options:
        process.print(str(len(hits)))
    elif "-o" in options:
        process.print(*(found[0] for at in hits for found in regex.finditer(lines[at]) if found[0]))
    else:
        process.print(*_with_context(lines, hits, _count(process, options.get("-A", "0"))))
    return 2 if unreadable else int(not hits)


def _regex(patterns: list[str], options: dict[str, str]) -> re.Pattern[str]:
    if "-F" in options:
        patterns = [re.escape(pattern) for pattern in patterns]
    elif "-E" not in options:
        patterns = [re.sub(r"\\.|[|+?(){}]", _swap_escape, pattern) for pattern in patterns]
    try:
        return re.compile("|".join(patterns), re.IGNORECASE if "-i" in options else 0)
    except re.error as error:
        raise Failure(f"grep: bad regex '{patterns[0]}': {error.msg}", 2) from error


def _swap_escape(found: re.Match[str]) -> str:
    """In a basic regular expression these characters are special only when escaped."""
    text = found[0]
    if len(text) == 1:
        return "\\" + text
    return text[1] if text[1] in "|+?(){}" else text


def _with_context(lines: list[str], hits: list[int], after: int) -> list[str]:
    wanted = {at for hit in hits for at in range(hit, min(hit + after + 1, len(lines)))}
    shown: list[str] = []
    for at in sorted(wanted):
        if after and shown and at - 1 not in wanted:
            shown.append("--")
        shown.append(lines[at])
    return shown


def _count(process: Process, text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise Failure(f"{process.name}: not integer: {text}")
    return int(text)


def _read(process: Process, paths: list[str]) -> tuple[bytes, int]:
    """The files joined, or stdin without any, and 1 if one of them could not be read."""
    data, status = b"", 0
    for path in paths or ["-"]:
        try:
            data += process.streams.stdin if path == "-" else process.files.read(path)
        except FileError as error:
            process.warn(f"{process.name}: {path}: {error}")
            status = 1
    return data, status


UTILITIES: dict[str, Program] = {
    ":": lambda _: 0,
    "cat": _cat,
    "echo": _echo,
    "false": lambda _: 1,
    "grep": _grep,
    "head": _head,
    "md5sum": _md5sum,
    "rm": _rm,
    "sleep": _sleep,
    "toybox": _toybox,
    "true": lambda _: 0,
}
