"""The demo phone: a simulated Android emulator on loopback that speaks adb."""

from sayso.demo.adb.adbd import Adbd
from sayso.demo.adb.server import AdbServer
from sayso.demo.clock import Clock
from sayso.demo.faults import DumpFault, Faults
from sayso.demo.phone import DemoPhone

__all__ = ["AdbServer", "Adbd", "Clock", "DemoPhone", "DumpFault", "Faults"]
