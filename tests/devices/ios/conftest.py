from tests.devices.ios.simulator import simulator
from tests.runs.lab import lab

__all__ = ["lab", "simulator"]
