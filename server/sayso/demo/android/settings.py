"""What the system's services keep: the settings tables, night mode and Doze."""

import secrets
from dataclasses import dataclass, field


def _tables() -> dict[str, dict[str, str]]:
    # A new device has no `font_scale` and no `animator_duration_scale`.
    return {
        "system": {
            "accelerometer_rotation": "1",
            "screen_off_timeout": "2147483647",
            "user_rotation": "0",
        },
        "global": {
            "airplane_mode_on": "0",
            "stay_on_while_plugged_in": "1",
            "transition_animation_scale": "1.0",
            "window_animation_scale": "1.0",
            "zen_mode": "0",
        },
        "secure": {"android_id": secrets.token_hex(8)},
    }


@dataclass
class Settings:
    tables: dict[str, dict[str, str]] = field(default_factory=_tables)
    night_mode: str = "no"
    # Emulators come with Doze switched off.
    is_doze_enabled: bool = False
    is_idle_forced: bool = False
