"""Diagnostics as GitHub Actions' workflow commands, which mark the lines of a pull request."""

from collections.abc import Mapping

from sayso.diagnostics import Diagnostic, Severity
from sayso.files import absolute, display_path

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "notice"}
_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(diagnostic: Diagnostic, env: Mapping[str, str]) -> str:
    file, (start, end) = diagnostic.file, diagnostic.span
    # GitHub takes paths from the repository's root, wherever the step runs.
    root = absolute(env.get("GITHUB_WORKSPACE") or ".")
    name = file.relative_to(root).as_posix() if file.is_relative_to(root) else display_path(file)
    properties = {"file": name, "line": start.line + 1, "endLine": end.line + 1}
    if start.line == end.line:
        properties |= {"col": start.column + 1, "endColumn": end.column + 1}
    properties["title"] = diagnostic.code
    listed = ",".join(f"{key}={str(e).translate(_IN_A_PROPERTY)}" for key, e in properties.items())
    message = diagnostic.message.translate(_IN_A_MESSAGE)
    return f"::{_LEVELS[diagnostic.severity]} {listed}::{message}"
