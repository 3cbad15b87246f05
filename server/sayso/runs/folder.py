"""`.sayso/runs/ID`: one run's reports and pictures."""

import itertools
import json
import secrets
import time
from pathlib import Path

from sayso.errors import DeviceError
from sayso.files import display_path, make_ignored_folder, write_atomically
from sayso.runs.reports import html, junit
from sayso.runs.result import RunResult, manifest_of


def new_id() -> str:
    """Ids sort by time."""
    return f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(3)}"


class RunFolder:
    def __init__(self, home: Path) -> None:
        self.path = home / ".sayso" / "runs" / new_id()
        self.report = self.path / "report.html"
        self._pictures = itertools.count(1)

    def save_picture(self, png: bytes) -> Path | None:
        """None if it cannot be saved: a picture never affects a result."""
        path = self.path / "screenshots" / f"{next(self._pictures):04}.png"
        try:
            make_ignored_folder(self.path.parent)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(png)
        except OSError:
            return None
        return path

    def write_reports(self, results: list[RunResult]) -> None:
        """Raises DeviceError, the kind for a fault of the environment."""
        for result in results:
            result.report = self.report
        try:
            make_ignored_folder(self.path.parent)
            manifest = json.dumps(manifest_of(results), indent=2, ensure_ascii=False)
            write_atomically(self.path / "manifest.json", manifest + "\n")
            write_atomically(self.path / "junit.xml", junit.render(results))
            write_atomically(self.report, html.render(results, self.path))
        except OSError as error:
            for result in results:
                result.report = None
            folder = display_path(self.path)
            raise DeviceError(
                f"the reports cannot be written to {folder}: {error.strerror}"
            ) from error
