"""The server's HTTP and JSON-RPC front."""

import json
import re
import threading
from http import HTTPStatus

from sayso.demo.adb.stream import Stream
from sayso.demo.phone import DemoPhone
from sayso.demo.resident.methods import Methods, RpcError


def serve_http(methods: Methods, ended: threading.Event, phone: DemoPhone, stream: Stream) -> None:
    """Answers one connection's requests, for as long as the server lives."""
    while True:
        head = stream.read_through(b"\r\n\r\n").decode("latin-1")
        length = re.search(r"(?im)^content-length: *([0-9]{1,9})", head)
        body = stream.read(int(length[1])) if length else b""
        if ended.is_set():
            return
        status, reply = HTTPStatus.OK, b"pong"
        match head.split()[1:2]:
            case ["/jsonrpc/0"]:
                reply = json.dumps(_answer(methods, phone, stream, body)).encode()
            case ["/stop"]:
                methods.end()
                reply = b"Server stopped!!!"
            case path if path != ["/ping"]:
                status, reply = HTTPStatus.NOT_FOUND, b"Not Found!!!"
        start = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Length: {len(reply)}\r\n\r\n"
        stream.write(start.encode() + reply)


def _answer(methods: Methods, phone: DemoPhone, stream: Stream, body: bytes) -> dict[str, object]:
    try:
        request = json.loads(body)
        number, method, params = request.get("id"), str(request["method"]), request.get("params")
    except (ValueError, KeyError, AttributeError):
        return {"jsonrpc": "2.0", "error": {"code": -32700, "message": "JSON parse error"}}
    phone.records.methods.append(method)
    answer = {"jsonrpc": "2.0", "id": number}
    with phone.command(method, stream.pause):
        try:
            return answer | {"result": methods.call(method, params or [], stream.pause)}
        except RpcError as error:
            return answer | {"error": {"code": error.code, "message": str(error)}}
