"""An adb server: the smart-socket protocol that adb clients speak."""

import re
import socket
from collections.abc import Callable

from sayso.demo.adb.listener import Listener, receive, shut_down
from sayso.demo.adb.services import FEATURES, find_service, start_service
from sayso.demo.adb.stream import Stream
from sayso.demo.phone import DemoPhone

_VERSION = 41
_NOT_READY = {
    "offline": "device offline",
    "unauthorized": (
        "device unauthorized.\n"
        "This adb server's $ADB_VENDOR_KEYS is not set\n"
        "Try 'adb kill-server' if that seems wrong.\n"
        "Otherwise check for a confirmation dialog on your device."
    ),
}
_DEVICE_QUERIES: dict[str, Callable[[DemoPhone], str]] = {
    "features": lambda _: FEATURES,
    "get-state": lambda phone: phone.state,
    "get-serialno": lambda phone: phone.serial,
    "get-devpath": lambda _: "unknown",
}
_SWITCH = r"(?:transport-(?:any|local|usb)|tport:(?:any|local|usb))"
# A serial may hold colons, so a request is recognised by how it ends.
_REQUEST = re.compile(
    r"host(?:-serial:(?P<serial>.+?)|-transport-id:(?P<id>\d{1,9})|-(?P<kind>local|usb))?"
    rf":(?P<service>[a-z-]+|{_SWITCH}|transport-id:\d{{1,9}}|(?:transport|tport:serial):.+)"
)


class _Refused(Exception):
    """A FAIL reply, in the real server's words."""


class AdbServer(Listener):
    """Serves phones on an ephemeral loopback port, to adbutils or `adb -P PORT`."""

    def __init__(self, *phones: DemoPhone) -> None:
        super().__init__()
        self._transport_ids = {phone: number for number, phone in enumerate(phones, start=1)}

    def _serve(self, connection: socket.socket) -> None:
        try:
            request = _REQUEST.fullmatch(_read_request(connection))
            if request is None:
                raise _Refused("unknown host service")
            if request["service"].startswith(("transport", "tport:")):
                self._switch_to_device(connection, request)
            else:
                connection.sendall(b"OKAY" + _block(self._answer(request)))
        except _Refused as refusal:
            connection.sendall(b"FAIL" + _block(str(refusal)))

    def _answer(self, request: re.Match[str]) -> str:
        match request["service"]:
            case "version":
                return f"{_VERSION:04x}"
            case "host-features":
                return FEATURES
            case "devices":
                return "".join(f"{phone.serial}\t{phone.state}\n" for phone in self._attached())
            case "devices-l":
                return "".join(map(self._long_listing, self._attached()))
            case query if query in _DEVICE_QUERIES:
                return _DEVICE_QUERIES[query](self._pick(request))
        raise _Refused("unknown host service")

    def _long_listing(self, phone: DemoPhone) -> str:
        names = {"product": "name", "model": "model", "device": "device"}
        details = [
            f"{label}:{phone.properties[f'ro.product.{name}'].replace(' ', '_')} "
            for label, name in names.items()
            if phone.state == "device"
        ]
        transport = f"transport_id:{self._transport_ids[phone]}"
        return f"{phone.serial:22} {phone.state} {''.join(details)}{transport}\n"

    def _switch_to_device(self, connection: socket.socket, request: re.Match[str]) -> None:
        phone = self._pick(request)
        wants_id = request["service"].startswith("tport:")
        transport_id = self._transport_ids[phone].to_bytes(8, "little")
        with phone.connection(lambda: shut_down(connection)):
            connection.sendall(b"OKAY" + (transport_id if wants_id else b""))
            _carry_service(connection, phone)

    def _attached(self) -> list[DemoPhone]:
        return [phone for phone in self._transport_ids if phone.plugged_in]

    def _pick(self, request: re.Match[str]) -> DemoPhone:
        phones, missing = self._candidates(request)
        if not phones:
            raise _Refused(missing)
        if len(phones) > 1:
            raise _Refused("more than one device/emulator")
        if phones[0].state in _NOT_READY:
            raise _Refused(_NOT_READY[phones[0].state])
        return phones[0]

    def _candidates(self, request: re.Match[str]) -> tuple[list[DemoPhone], str]:
        """The phones that a request may mean, and what to say if there are none."""
        serial, number, service = request["serial"], request["id"], request["service"]
        if named := re.fullmatch(r"(?:transport|tport:serial):(.+)|transport-id:(\d+)", service):
            serial, number = named.groups()
        if serial:
            phones = [phone for phone in self._attached() if phone.serial == serial]
            return phones, f"device '{serial}' not found"
        if number:
            phones = [p for p in self._attached() if self._transport_ids[p] == int(number)]
            return phones, f"no device with transport id '{number}'"
        if request["kind"] == "usb" or service.endswith("usb"):
            return [], "no devices found"
        return self._attached(), "no devices/emulators found"


def _carry_service(connection: socket.socket, phone: DemoPhone) -> None:
    service = find_service(phone, _read_request(connection))
    if service is None:
        raise _Refused("closed")
    connection.sendall(b"OKAY")
    # Closing with input unread would reset the connection and lose the end of the reply.
    stream = Stream(send=connection.sendall, on_close=lambda: shut_down(connection, socket.SHUT_WR))
    start_service(service, phone, stream)
    try:
        while data := connection.recv(64 * 1024):
            stream.feed(data)
    finally:
        stream.close()


def _read_request(connection: socket.socket) -> str:
    length = receive(connection, 4)
    if not re.fullmatch(rb"[0-9a-fA-F]{4}", length):
        raise ConnectionAbortedError
    return receive(connection, int(length, 16)).decode(errors="replace")


def _block(text: str) -> bytes:
    data = text.encode()[:0xFFFF]
    return b"%04x%b" % (len(data), data)
