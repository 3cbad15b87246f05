"""`settings`, and the services that keep a setting of their own."""

from sayso.demo.android.settings import Settings
from sayso.demo.commands.service import Arguments, dispatch
from sayso.demo.phone import DemoPhone
from sayso.demo.sh.process import Failure, Process

_NIGHT_MODES = ("yes", "no", "auto", "custom_schedule", "custom_bedtime")
_ZEN_MODES = {"off": 0, "all": 0, "priority": 1, "on": 2, "none": 2, "alarms": 3}
_STAY_ON = {"true": 15, "false": 0, "ac": 1, "usb": 2, "wireless": 4, "dock": 8}


def settings(phone: DemoPhone, process: Process) -> int:
    return dispatch({"get": _get, "put": _put, "delete": _delete, "list": _list}, phone, process)


def uimode(phone: DemoPhone, process: Process) -> int:
    return dispatch({"night": _night}, phone, process)


def connectivity(phone: DemoPhone, process: Process) -> int:
    return dispatch({"airplane-mode": _airplane_mode}, phone, process)


def notification(phone: DemoPhone, process: Process) -> int:
    return dispatch({"set_dnd": _set_dnd}, phone, process)


def svc(phone: DemoPhone, process: Process) -> int:
    match process.args:
        case ["power", "stayon", source] if source in _STAY_ON:
            _store(phone, "global", "stay_on_while_plugged_in", str(_STAY_ON[source]))
            return 0
    raise Failure("usage: svc power stayon [true|false|usb|ac|wireless|dock]", 0)


def deviceidle(phone: DemoPhone, process: Process) -> int:
    with phone.system() as system:
        process.print(*_doze(system.settings, process.args))
    return 0


def _doze(state: Settings, args: list[str]) -> list[str]:
    match args:
        case ["enable" | "disable" as verb, *_]:
            was, state.is_doze_enabled = state.is_doze_enabled, verb == "enable"
            return [] if was == state.is_doze_enabled else [f"Deep idle mode {verb}d"]
        case ["enabled", *_]:
            return [str(int(state.is_doze_enabled))]
        case ["force-idle", *_] if not state.is_doze_enabled:
            return ["Unable to go deep idle; not enabled"]
        case ["force-idle", *_]:
            state.is_idle_forced = True
            return ["Now forced in to deep idle mode"]
        case ["unforce"]:
            state.is_idle_forced = False
            return ["Light state: ACTIVE, deep state: ACTIVE"]
        case ["get", "force"]:
            return [str(state.is_idle_forced).lower()]
        case ["get", "deep"]:
            return ["IDLE" if state.is_idle_forced and state.is_doze_enabled else "ACTIVE"]
    return [f"Unknown command: {' '.join(args)}"]


def _table(phone: DemoPhone, name: str) -> dict[str, str]:
    with phone.system() as system:
        if name not in system.settings.tables:
            raise Failure(f"Invalid namespace '{name}'", 255)
        return system.settings.tables[name]


def _store(phone: DemoPhone, table: str, key: str, value: str) -> None:
    if key not in phone.faults.fixed_settings:
        _table(phone, table)[key] = value


def _get(phone: DemoPhone, process: Process, args: Arguments) -> None:
    process.print(_table(phone, args.take()).get(args.take(), "null"))


def _put(phone: DemoPhone, process: Process, args: Arguments) -> None:
    _store(phone, args.take(), args.take(), args.take())


def _delete(phone: DemoPhone, process: Process, args: Arguments) -> None:
    table, key = _table(phone, args.take()), args.take()
    is_deleted = key not in phone.faults.fixed_settings and table.pop(key, None) is not None
    process.print(f"Deleted {int(is_deleted)} rows")


def _list(phone: DemoPhone, process: Process, args: Arguments) -> None:
    process.print(*(f"{key}={value}" for key, value in sorted(_table(phone, args.take()).items())))


def _night(phone: DemoPhone, process: Process, args: Arguments) -> None:
    with phone.system() as system:
        if args.rest and args.rest[0] not in _NIGHT_MODES:
            raise Failure("Error: mode must be 'yes', 'no', or 'auto'", 255)
        if args.rest:
            system.settings.night_mode = args.take()
        process.print(f"Night mode: {system.settings.night_mode}")


def _airplane_mode(phone: DemoPhone, process: Process, args: Arguments) -> None:
    if not args.rest:
        is_on = _table(phone, "global").get("airplane_mode_on") == "1"
        process.print("enabled" if is_on else "disabled")
    elif args.rest[0] in ("enable", "disable"):
        _store(phone, "global", "airplane_mode_on", str(int(args.take() == "enable")))
    else:
        raise Failure("Connectivity service commands:\n  airplane-mode [enable|disable]", 255)


def _set_dnd(phone: DemoPhone, process: Process, args: Arguments) -> None:
    if (mode := args.take()) not in _ZEN_MODES:
        raise Failure("Error occurred. Check logcat for details. Invalid filter: 0", 0)
    _store(phone, "global", "zen_mode", str(_ZEN_MODES[mode]))
