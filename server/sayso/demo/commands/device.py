"""`getprop` and `pidof`."""

from sayso.demo.phone import DemoPhone
from sayso.demo.sh.process import Process


def getprop(phone: DemoPhone, process: Process) -> int:
    if process.args:
        name, default, *_ = [*process.args, ""]
        process.print(phone.properties.get(name, default))
    else:
        process.print(*(f"[{name}]: [{value}]" for name, value in sorted(phone.properties.items())))
    return 0


def pidof(phone: DemoPhone, process: Process) -> int:
    _, names = process.options("s")
    with phone.system() as system:
        pids = [str(app.pid) for name, app in system.apps.items() if name in names and app.pid]
    if pids:
        process.print(" ".join(pids))
    return int(not pids)
