"""Stands in for `idb` and `xcrun simctl`, over a simulator that runs one small app.

Usage: fake_tools.py idb|xcrun ARGUMENT...
FAKE_SIMULATOR names the folder that holds its state. idb's arguments follow the source of fb-idb
1.7.7; simctl's follow its help text and the errors that its users have published.
"""

import argparse
import json
import os
import shutil
import sys
from pathlib import Path

UDID = "0A1B2C3D-0000-4000-8000-00000000000A"
APP = "dev.sayso.shop"
WIDTH, HEIGHT = 402, 874
ROW, ROWS, NAV_BAR_END, TAB_BAR = 44, 24, 100, 791
FRESH_APP = {"screen": "login", "email": "", "password": "", "focus": None, "cursor": 0, "top": 0}
FRESH = {
    **FRESH_APP,
    "state": "Booted",
    "pid": None,
    "remember": False,
    "appearance": "light",
    "privacy": {},
    # What a test may ask for.
    "bare_bars": False,
    "stuck_reads": 0,
    "dies_on": None,
    "hides_processes": False,
    "shuts_down_on": None,
    "deaf": False,
    "old_idb": False,
}
SERVICES = "calendar contacts location location-always photos microphone motion reminders siri"


def node(kind, label, x, y, width, height, **more):
    frame = {"x": x, "y": y, "width": width, "height": height}
    blank = {"AXUniqueId": None, "AXValue": None, "subrole": None, "enabled": True, "children": []}
    return {**blank, "type": kind, "role": f"AX{kind}", "AXLabel": label, "frame": frame, **more}


def elements(state):
    if state["pid"] is None:
        return [node("Button", "Shop", 27, 382, 68, 86)]
    if state["screen"] == "login":
        email, bullets = state["email"] or "name@example.com", "•" * len(state["password"])
        secure = {"subrole": "AXSecureTextField", "AXValue": bullets}
        switch = {"subrole": "AXSwitch", "AXValue": str(int(state["remember"]))}
        return [
            node("StaticText", "Email", 20, 170.33333, 44, 20.33333),
            node("TextField", None, 20, 196, 362, 34, AXUniqueId="email", AXValue=email),
            node("TextField", "Password", 20, 270, 362, 34, AXUniqueId="password", **secure),
            node("CheckBox", "Remember me", 20, 330, 362, 44, **switch),
            node("Button", "Sign in", 20, 400, 362, 44, enabled=bool(state["password"])),
        ]
    if state["screen"] != "list":
        return [node("StaticText", state["screen"], 20, 200, 362, 30)]
    places = ((n, NAV_BAR_END + ROW * n - state["top"]) for n in range(ROWS))
    rows = [
        node("Button", f"Item {n + 1}", 0, y, WIDTH, ROW) for n, y in places if -ROW < y < HEIGHT
    ]
    back = [node("Button", "Back", 8, 56, 44, 44)]
    tabs = [
        node("Button", name, 201 * n, TAB_BAR, 201, 49) for n, name in enumerate(("Home", "Cart"))
    ]
    return [
        node("Group", None, 0, 0, WIDTH, 56),
        node("Group", None, 0, 56, WIDTH, 44, role_description="Nav bar", children=back),
        *rows,
        node("Group", "Tab Bar", 0, TAB_BAR, WIDTH, HEIGHT - TAB_BAR, children=tabs),
    ]


def topmost(state, x, y):
    def holds(each):
        at = each["frame"]
        return at["x"] <= x < at["x"] + at["width"] and at["y"] <= y < at["y"] + at["height"]

    hits = sorted(filter(holds, elements(state)), key=lambda each: each["type"] != "Group")
    top = hits[0] if hits else node("Application", "Shop", 0, 0, WIDTH, HEIGHT)
    return next(filter(holds, top["children"]), top)


def touch(state, x, y, verb):
    hit = topmost(state, x, y)
    kind, label = hit["type"], hit["AXLabel"]
    if label and label == state["dies_on"]:
        state["pid"] = None
    elif kind == "TextField" and not state["deaf"]:
        state["focus"], state["cursor"] = hit["AXUniqueId"], 0
    elif kind == "CheckBox" and 311 <= x <= 362:
        state["remember"] = not state["remember"]
    elif kind == "Button":
        state["screen"] = "list" if label == "Sign in" else f"{verb} {label}"


def edit(state, key):
    if (field := state["focus"]) is None:
        return
    before, after = state[field][: state["cursor"]], state[field][state["cursor"] :]
    if key == 40:
        state["screen"] = "list"
    before, after = {
        42: (before[:-1], after),
        76: (before, after[1:]),
        81: (before + after, ""),
    }.get(key, (before + key if isinstance(key, str) else before, after))
    state[field], state["cursor"] = before + after, len(before)


def idb_parser(is_old):
    def command(group, name, *integers, **options):
        parser = group.add_parser(name)
        parser.add_argument("--udid", required=True)
        for each in integers:
            parser.add_argument(each, type=int)
        for each, kind in options.items():
            parser.add_argument(
                f"--{each}", **({"type": kind} if kind else {"action": "store_true"})
            )
        return parser

    root = argparse.ArgumentParser("idb")
    top = root.add_subparsers(dest="command", required=True)
    command(top, "screenshot").add_argument("dest_path", choices=["-"])
    ui = top.add_parser("ui").add_subparsers(dest="command", required=True)
    command(ui, "describe-all", json=None, nested=None)
    command(ui, "describe-point", "x", "y", json=None)
    for name in ("tap",) if is_old else ("tap", "multi-tap"):
        command(ui, name, "x", "y", duration=float)
    command(ui, "swipe", "x_start", "y_start", "x_end", "y_end", duration=float)
    command(ui, "key", "key")
    command(ui, "key-sequence").add_argument("keys", nargs="*", type=int)
    command(ui, "text").add_argument("text")
    command(ui, "button").add_argument("button", choices=["HOME", "LOCK", "SIRI"])
    return root


def idb(state, folder, words):
    given = idb_parser(state["old_idb"]).parse_args(words)
    if given.command == state["shuts_down_on"]:
        state["state"] = "Shutdown"
    if (given.udid, state["state"]) != (UDID, "Booted"):
        sys.exit(f"Cannot spawn companion for {given.udid}")
    match given.command:
        case "describe-all" if state["stuck_reads"]:
            state["stuck_reads"] -= 1
            print(json.dumps([node("Application", None, 0, 0, 0, 0)]))
        case "describe-all":
            app = node("Application", "Shop" if state["pid"] else " ", 0, 0, WIDTH, HEIGHT)
            inner = [{**e, "children": []} if state["bare_bars"] else e for e in elements(state)]
            print(json.dumps([{**app, "children": inner}] if given.nested else [app, *inner]))
        case "describe-point":
            print(json.dumps(topmost(state, given.x, given.y)))
        case "screenshot":
            sys.stdout.buffer.write((folder / "screen.png").read_bytes())
        case "tap":
            touch(state, given.x, given.y, "Held" if (given.duration or 0) >= 0.5 else "Opened")
        case "multi-tap":
            touch(state, given.x, given.y, "Liked")
        case "swipe":
            end = ROW * ROWS - (TAB_BAR - NAV_BAR_END)
            state["top"] = min(max(state["top"] + given.y_start - given.y_end, 0), end)
        case "text":
            if not (given.text.isascii() and given.text.isprintable()):
                sys.exit("Exception: No keycode found")
            edit(state, given.text)
        case "key" | "key-sequence":
            for key in [given.key] if given.command == "key" else given.keys:
                edit(state, key)


def fail(code, text):
    head = (
        f"An error was encountered processing the command (domain=NSPOSIXErrorDomain, code={code})"
    )
    print(f"{head}:\n{text}", file=sys.stderr)
    sys.exit(code)


def xcrun(state, folder, words):
    bundle = folder / "installed" / "Shop.app"
    if words == ["simctl", "list", "devices", "--json"]:
        phone = {"udid": UDID, "name": "iPhone 17", "state": state["state"], "isAvailable": True}
        watch = {**phone, "udid": UDID[:-1] + "B", "name": "Apple Watch"}
        runtime = "com.apple.CoreSimulator.SimRuntime."
        runtimes = {f"{runtime}iOS-26-0": [phone], f"{runtime}watchOS-26-0": [watch]}
        return print(json.dumps({"devices": runtimes}))
    _, command, udid, *rest = words
    if (udid, state["state"]) != (UDID, "Booted"):
        fail(149, "Unable to lookup in current state: Shutdown")
    is_installed = bundle.exists() and APP in rest
    match command, rest:
        case "get_app_container", [_, "app"]:
            print(bundle if is_installed else fail(2, "No such file or directory"))
        case "launch", [app]:
            if not is_installed:
                fail(4, f'The request to open "{app}" failed.')
            if state["pid"] is None:
                state |= {
                    **FRESH_APP,
                    "pid": 4242,
                    "screen": "list" if state["remember"] else "login",
                }
            print(f"{app}: {state['pid']}")
        case "terminate", [_]:
            if not (is_installed and state["pid"]):
                fail(3, "found nothing to terminate")
            state["pid"] = None
        case "uninstall", [_]:
            shutil.rmtree(bundle)
            state |= {"pid": None, "remember": False, "privacy": {}}
        case "install", [path]:
            if not Path(path, "Info.plist").exists():
                fail(22, "Failed to install the requested application")
            shutil.copytree(path, bundle, dirs_exist_ok=True)
        case "openurl", [url]:
            if not url.startswith("shop:"):
                fail(194, f"Simulator device failed to open {url}.")
            state |= {"pid": 4242, "screen": url}
        case "privacy", ["grant" | "revoke" as action, service, _] if service in SERVICES.split():
            state["privacy"][service], state["pid"] = action, None
        case "ui", ["appearance"]:
            print(state["appearance"])
        case "ui", ["appearance", "light" | "dark" as appearance]:
            state["appearance"] = appearance
        case "spawn", ["launchctl", "list"]:
            if state["hides_processes"]:
                fail(1, "Operation not permitted")
            print("PID\tStatus\tLabel\n90\t0\tcom.apple.SpringBoard")
            print(f"{state['pid'] or '-'}\t0\tUIKitApplication:{APP}[1a2b][rb-legacy]")
        case "spawn", ["log", "show", *_, "--predicate", 'process == "Shop"']:
            print("Timestamp               Ty Process[PID:TID]")
            print("2026-01-01 09:41:00.000 E  Shop[4242:1] Fatal error: Index out of range")
        case _:
            sys.exit(f"Usage: simctl {command} …")
    return None


def main(program, *words):
    folder = Path(os.environ["FAKE_SIMULATOR"])
    before = (folder / "state.json").read_text()
    with (folder / "calls.jsonl").open("a") as calls:
        print(json.dumps([program, *words]), file=calls)
    state = json.loads(before)
    try:
        {"idb": idb, "xcrun": xcrun}[program](state, folder, list(words))
    finally:
        if json.dumps(state) != before:
            (folder / "state.json").write_text(json.dumps(state))


if __name__ == "__main__":
    main(*sys.argv[1:])
