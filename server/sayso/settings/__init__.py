"""Settings: flags, then a test's front matter, then the nearest `sayso.toml`."""

from sayso.settings.resolve import Flags, Settings

__all__ = ["Flags", "Settings"]
