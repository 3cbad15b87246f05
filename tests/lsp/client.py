"""A small editor that speaks LSP to a real server over stdio, in plain JSON."""

import json
import subprocess
import sys
import threading
from itertools import count

SERVER = [sys.executable, "-m", "sayso", "lsp"]
# Only a test that is about to fail waits this long.
PATIENCE = 60
# As an answer, it leaves the server's request unanswered.
SILENCE = object()
EXTENSION = {"extension": True}

RICH = {
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "workspace": {
        "codeLens": {"refreshSupport": True},
        "textDocumentContent": {"dynamicRegistration": True},
        "workspaceFolders": True,
    },
}


def uri_of(document):
    return document if isinstance(document, str) else document.as_uri()


def lsp_range(line, start, end, end_line=None):
    last = line if end_line is None else end_line
    return {"start": {"line": line, "character": start}, "end": {"line": last, "character": end}}


class Client:
    """A document is a Path or a URI."""

    def __init__(
        self, *folders, capabilities=RICH, options=None, command=SERVER, answers=None, **popen
    ):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **popen
        )
        self.received = []
        self.published = {}
        self.answers = {"window/showDocument": {"success": True}, **(answers or {})}
        self._responses = {}
        self._versions = {}
        self._ids = count(1)
        self._has_ended = False
        self._news = threading.Condition()
        self._writing = threading.Lock()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        workspace = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        params = {"processId": None, "capabilities": capabilities, "workspaceFolders": workspace}
        params["initializationOptions"] = options
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self._reader.join()
            self.process.stdout.close()

    def shut_down(self):
        self.request("shutdown", None)
        self.notify("exit", None)
        return self.process.wait(PATIENCE)

    def send_bytes(self, body):
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()

    def notify(self, method, params):
        self._send(method=method, params=params)

    def ask(self, method, params):
        """Sends a request, and returns a function that waits for its result."""
        number = next(self._ids)
        self._send(id=number, method=method, params=params)

        def result():
            response = self.until(lambda: self._responses.get(number))
            assert "error" not in response, response["error"]
            return response["result"]

        return result

    def request(self, method, params):
        return self.ask(method, params)()

    def until(self, condition):
        with self._news:
            self._news.wait_for(lambda: condition() or self._has_ended, PATIENCE)
            found = condition()
            assert found, f"it never happened; the last messages were {self.received[-6:]}"
            return found

    def sent(self, method):
        """The parameters of each such message from the server."""
        return [each.get("params") for each in self.received if each["method"] == method]

    def open(self, document, text=None):
        uri = uri_of(document)
        text = document.read_bytes().decode() if text is None else text
        self._versions[uri] = 1
        item = {"uri": uri, "languageId": "markdown", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def edit(self, document, text, at=None):
        """Puts the text in place of a range, or of the whole document."""
        uri = uri_of(document)
        self._versions[uri] = self._versions.get(uri, 1) + 1
        params = {
            "textDocument": {"uri": uri, "version": self._versions[uri]},
            "contentChanges": [{"text": text} | ({"range": at} if at else {})],
        }
        self.notify("textDocument/didChange", params)

    def close(self, document):
        self._versions.pop(uri_of(document))
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri_of(document)}})

    def diagnostics(self, document, codes=None):
        """Waits for those of the document's latest version, and until they have these codes.

        Most fixtures are too short to check anything, so `no-check` counts only if it is asked for.
        """
        uri = uri_of(document)

        def wanted(params):
            ignored = () if "no-check" in (codes or ()) else ("no-check",)
            return [each for each in params["diagnostics"] if each["code"] not in ignored]

        def current():
            params = self.published.get(uri)
            if not params or params.get("version") != self._versions.get(uri):
                return None
            found = [each["code"] for each in wanted(params)]
            return params if codes in (None, found) else None

        return wanted(self.until(current))

    def lenses(self, document):
        return self.request("textDocument/codeLens", {"textDocument": {"uri": uri_of(document)}})

    def titles(self, document):
        return [lens["command"]["title"] for lens in self.lenses(document)]

    def start_command(self, name, document, *arguments):
        params = {"command": name, "arguments": [uri_of(document), *arguments]}
        return self.ask("workspace/executeCommand", params)

    def command(self, name, document, *arguments):
        return self.start_command(name, document, *arguments)()

    def own(self, method, document=None, **params):
        """One of Sayso's own requests."""
        return self.request(
            f"sayso/{method}", params | ({"uri": uri_of(document)} if document else {})
        )

    def _send(self, **message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def _read(self):
        stdout, length = self.process.stdout, 0
        for header in stdout:
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
            elif header == b"\r\n":
                self._take(json.loads(stdout.read(length)))
        with self._news:
            self._has_ended = True
            self._news.notify_all()

    def _take(self, message):
        method = message.get("method")
        if method and "id" in message and not self.process.stdin.closed:
            answer = self.answers.get(method)
            if answer is not SILENCE:
                self._send(id=message["id"], result=answer)
        with self._news:
            if method:
                self.received.append(message)
            else:
                self._responses[message["id"]] = message
            if method == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            self._news.notify_all()
