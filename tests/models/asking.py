"""A small request, and ways to send it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from sayso.models import Budget, Request, open_model


def object_of(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


ANSWER = {"step": 'tap "Wünderbar 中文"'}
REQUEST = Request(
    system="Translate each sentence into steps. " * 200,
    user='1. Press "Wünderbar 中文" & go | on.',
    schema=object_of(step={"type": "string"}),
    schema_name="steps",
    max_output_tokens=4000,
)


def ask(provider, *, model=None, env=(), budget=None, stop=None, timeout=60, **options):
    """The other options are `open_model`'s, or fields of the request."""
    opening = {name: options.pop(name) for name in ("effort", "prices") if name in options}
    opened = open_model(model or provider.model, env=provider.env | dict(env), **opening)
    return opened.ask(
        replace(REQUEST, **options),
        budget=budget or Budget(3),
        stop=stop or threading.Event(),
        timeout=timeout,
    )


@contextmanager
def asking(provider, **options):
    """Asks in the background, and gives the future and the event that stops it."""
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(ask, provider, stop=stop, timeout=600, **options), stop
        finally:
            stop.set()
