"""Uses a demo phone the way a person with adb would."""

import re
import shlex
from xml.etree import ElementTree

PACKAGE = "dev.sayso.demo"
LAUNCH = f"am start -W -n {PACKAGE}/.MainActivity"
RELAUNCH = f"am force-stop {PACKAGE}; {LAUNCH}"


def bounds(node):
    return tuple(int(number) for number in re.findall(r"-?\d+", node.get("bounds")))


class User:
    def __init__(self, phone, device):
        self.phone = phone
        self.device = device

    def run(self, line):
        """The line's stdout, stderr and exit status."""
        result = self.device.shell2(line, v2=True)
        return result.stdout, result.stderr, result.returncode

    def do(self, line):
        out, err, status = self.run(line)
        assert (err, status) == ("", 0)
        return out

    def nodes(self):
        xml = self.device.shell("uiautomator dump /dev/tty").rpartition("UI hierchary")[0]
        return list(ElementTree.fromstring(xml).iter("node"))

    def texts(self):
        return [node.get("text") for node in self.nodes() if node.get("text")]

    def find(self, name):
        """The first node with this short id or text."""
        return next(
            node
            for node in self.nodes()
            if node.get("resource-id").endswith(f":id/{name}") or node.get("text") == name
        )

    def text(self, name):
        return self.find(name).get("text")

    def point(self, name):
        left, top, right, bottom = bounds(self.find(name))
        return f"{(left + right) // 2} {(top + bottom) // 2}"

    def tap(self, name):
        self.do(f"input tap {self.point(name)}")

    def fill(self, name, text):
        self.do(f"input tap {self.point(name)}; input text {shlex.quote(text)}")

    def sign_in(self, email="ada@example.com", password="demo-password"):
        self.fill("email", email)
        self.fill("password", password)
        self.do("input keyevent ENTER")

    def keyboard_shown(self):
        return "mInputShown=true" in self.do("dumpsys input_method")
