"""`logcat`, as a dump. It does not follow the log."""

import getopt
import re
import time

from sayso.demo.android.log import BUFFERS, Entry
from sayso.demo.phone import DemoPhone
from sayso.demo.sh.process import Failure, Process

_LEVELS = "VDIWEFS"
_GROUPS = {"all": BUFFERS, "default": ("main", "system", "crash")}


def logcat(phone: DemoPhone, process: Process) -> int:
    try:
        pairs, filters = getopt.gnu_getopt(process.args, "b:cdst:T:v:", ["pid="])
    except getopt.GetoptError as error:
        raise Failure(f"logcat: Unknown option '{error.opt}'.") from error
    options, buffers = dict(pairs), _buffers([value for name, value in pairs if name == "-b"])
    if not options.keys() & {"-c", "-d", "-t"}:
        raise Failure("logcat: following the log is not simulated; use -d")
    with phone.system() as system:
        if "-c" in options:
            system.log.clear(buffers)
        entries = _since(system.log.entries(buffers), options.get("-t") or options.get("-T"))
    least = {"*": "S" if "-s" in options else "V"}
    least |= {tag: level or "V" for tag, _, level in (each.partition(":") for each in filters)}
    is_epoch = any(name == "-v" and "epoch" in value for name, value in pairs)
    lines, begun = [], set()
    for entry in entries:
        if entry.buffer not in begun and len(buffers) > 1:
            begun.add(entry.buffer)
            lines.append(f"--------- beginning of {entry.buffer}")
        is_loud = _LEVELS.find(entry.level) >= _LEVELS.find(least.get(entry.tag, least["*"]))
        if is_loud and options.get("--pid") in (None, str(entry.pid)):
            lines.append(_line(entry, is_epoch))
    process.print(*lines)
    return 0


def _buffers(given: list[str]) -> list[str]:
    names = ",".join(given or ["default"]).split(",")
    buffers = [buffer for name in names for buffer in _GROUPS.get(name, (name,))]
    if unknown := set(buffers) - set(BUFFERS):
        raise Failure(f"logcat: Unknown buffer '{unknown.pop()}' listed for -b.")
    return list(dict.fromkeys(buffers))


def _since(entries: list[Entry], start: str | None) -> list[Entry]:
    if start is None:
        return entries
    if re.fullmatch("[0-9]{1,9}", start):
        return entries[-max(1, int(start)) :]
    if not re.fullmatch(r"[0-9]{1,12}\.[0-9]{1,9}", start):
        raise Failure(f"logcat: -T '{start}' not in time format.")
    return [entry for entry in entries if entry.milliseconds >= round(float(start) * 1000)]


def _line(entry: Entry, is_epoch: bool) -> str:
    seconds, milliseconds = divmod(entry.milliseconds, 1000)
    when = f"{seconds:19}" if is_epoch else time.strftime("%m-%d %H:%M:%S", time.gmtime(seconds))
    origin = f"{entry.pid:5} {entry.pid:5} {entry.level} {entry.tag:8}"
    return f"{when}.{milliseconds:03} {origin}: {entry.text}"
