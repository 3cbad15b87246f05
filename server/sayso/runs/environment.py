"""The values behind `{{env.NAME}}`."""

import io
from collections.abc import Mapping

from sayso.errors import InputError
from sayso.files import display_path, read_text
from sayso.settings import Settings


def values_for(settings: Settings, env: Mapping[str, str]) -> Mapping[str, str]:
    """The environment over the `env_file`. Only tests see the file: no key or address comes of it.

    Raises InputError.
    """
    if settings.env_file is None:
        return env
    from dotenv.parser import parse_stream

    try:
        text = read_text(settings.env_file)
    except FileNotFoundError:
        # Such a file is seldom committed, and CI sets the variables itself.
        return env
    values = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        if binding.error:
            place = f"{display_path(settings.env_file)}:{binding.original.line}"
            raise InputError(f'{place}: this line cannot be read; write it as NAME="value"')
        if binding.key is not None:
            values[binding.key] = binding.value or ""
    return {**values, **{name: value for name, value in env.items() if value}}
