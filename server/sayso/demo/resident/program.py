"""`app_process`, which starts the server and lasts as long as it does."""

import io
import re
import threading
import zipfile
from functools import partial

from sayso.demo.phone import DemoPhone
from sayso.demo.resident.methods import Methods
from sayso.demo.resident.web import serve_http
from sayso.demo.sh.files import FileError
from sayso.demo.sh.process import Failure, Process

_MAIN = "com.wetest.uia2.Main"
_TAKEN = (
    "java.lang.IllegalStateException: UiAutomationService android.accessibilityservice."
    "IAccessibilityServiceClient$Stub$Proxy@5deffd5already registered!"
)


def app_process(phone: DemoPhone, process: Process) -> int:
    if process.args[1:2] != [_MAIN] or not _holds_code(process):
        raise Failure("Aborted ", 134)
    port = process.args[3] if process.args[2:3] == ["-p"] and process.args[3:] else "9008"
    if not re.fullmatch("[0-9]{1,5}", port):
        raise Failure(f"Invalid port: {port}. Must be an integer between 1 and 65535.")
    process.print("[server] INFO: [UiAutomator2Server] Starting Server")
    if not phone.ui_automation.acquire(blocking=False):
        raise Failure(_TAKEN)
    alive, ended = threading.Lock(), threading.Event()

    def end() -> None:
        if alive.acquire(blocking=False):
            ended.set()
            del phone.ports[int(port)]
            phone.kill_resident = lambda: None
            phone.ui_automation.release()

    phone.ports[int(port)] = partial(serve_http, Methods(phone, end), ended)
    phone.kill_resident = end
    try:
        process.print(f"[server] INFO: http server listening on *:{port}")
        while not ended.is_set():
            process.pause(0.5)
    finally:
        end()
    return 137


def _holds_code(process: Process) -> bool:
    try:
        data = process.files.read(process.environment.get("CLASSPATH", ""))
        with zipfile.ZipFile(io.BytesIO(data)) as jar:
            return "classes.dex" in jar.namelist()
    except (FileError, zipfile.BadZipFile):
        return False
