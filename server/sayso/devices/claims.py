"""Runs take turns on a device, across threads and processes. The system frees a dead one's turn."""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sayso.errors import DeviceError

_POLL_SECONDS = 0.05


@contextmanager
def claim(
    folder: Path,
    identity: str,
    *,
    name: str,
    stop: threading.Event,
    progress: Callable[[str], None],
    timeout: float,
) -> Iterator[bool]:
    """Gives whether it had to wait. Raises DeviceError at `stop`, or after `timeout` seconds."""
    deadline, has_waited = time.monotonic() + timeout, False

    def wait() -> None:
        nonlocal has_waited
        if not has_waited:
            progress(f"another run is using {name}; waiting for it")
            has_waited = True
        if stop.wait(_POLL_SECONDS):
            raise DeviceError(f"the run was stopped while it waited for {name}")
        if time.monotonic() >= deadline:
            raise DeviceError(
                f"another run was still using {name} after {timeout:.0f} s; stop that run, or "
                "choose another device with --device"
            )

    stem = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:24]
    with ExitStack() as held:
        # Whoever is next holds the queue, so a suite cannot keep the device from test to test.
        with _locked(folder / f"{stem}.queue", wait):
            held.enter_context(_locked(folder / f"{stem}.lock", wait))
        yield has_waited


@contextmanager
def _locked(path: Path, wait: Callable[[], None]) -> Iterator[None]:
    lock = FileLock(path, thread_local=False)
    while not _acquire(lock, path.parent):
        wait()
    try:
        yield
    finally:
        lock.release()


def _acquire(lock: FileLock, folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        return False
    except OSError as error:
        raise DeviceError(
            f"the device cannot be claimed in {folder}: {error.strerror}; set SAYSO_STATE_DIR to a "
            "folder that you can write"
        ) from error
    return True
