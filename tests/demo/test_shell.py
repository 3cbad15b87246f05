import shlex
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sayso.demo.sh.files import FileSystem
from sayso.demo.sh.interpreter import Shell
from sayso.demo.sh.process import Streams
from sayso.demo.sh.utilities import UTILITIES
from tests.support import require_tool

# `args` shows where each argument begins and ends.
ARGS = 'args() { for a in "$@"; do printf "<%s>" "$a"; done; }; '


def run(line):
    def args(process):
        process.streams.out("".join(f"<{arg}>" for arg in process.args).encode())
        return 0

    out = bytearray()
    shell = Shell({**UTILITIES, "args": args}, FileSystem(writable=["/sdcard"]), lambda _: None)
    status = shell.run(line, Streams(out.extend, lambda _: None))
    return out.decode(), status


@pytest.mark.parametrize(
    "line",
    [
        """args a  'b  c' "d  e" f\\ g '' "" a'b'"c" """,
        r"""args 'it'\''s' "say \"hi\" \$x \n \\" \a""",
        """x='a  b'; args $x "$x" '$x' ${x}c $unset "$unset" $ 5$""",
        "args a#b # comment",
        "args a\\\nb\nargs c",
        "false; echo $?; true; echo X4EXIT:$?",
        "true && echo a || echo b; false && echo c || echo d; ! true; echo $?",
        "false || false && echo no",
        "echo one | grep -c one | cat",
        "nonesuch 2>/dev/null; echo $?",
        "echo hidden >/dev/null 2>&1; echo err >&2; (echo both >&2) 2>&1",
        "args app://x?a=1&b=2",
        """args "$(echo a; echo b)" $(echo c d) `echo e`""",
        "(x=1; exit 3); echo $? $x; { x=2; echo in; } | cat; { x=3; }; echo $x",
        "echo a & wait; echo b; exit 7; echo c",
        "sh -c 'echo $0 >/dev/null; exit 4'; echo $?",
        "(echo a1; echo b; echo c; echo A2) | grep -i -A1 a",
        r"(echo 'a|b'; echo a) | grep 'a|b'; echo b | grep 'a\|b'; echo b | grep -E 'a|b'",
        "(echo x=1 y=2; echo x=3) | grep -m1 -oE '[xy]=[0-9]'; echo a | grep -qv a",
        "(echo 1; echo 2; echo 3) | head -2 | head -n 1",
    ],
)
def test_agrees_with_a_real_shell(line):
    real = subprocess.run(
        [require_tool("sh"), "-c", ARGS + line], capture_output=True, text=True, check=False
    )
    assert run(line) == (real.stdout, real.returncode)


@given(st.lists(st.text()))
def test_quoted_arguments_arrive_exactly(arguments):
    assert run(shlex.join(["args", *arguments])) == ("".join(f"<{a}>" for a in arguments), 0)


@settings(max_examples=300, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.sampled_from([*"'\"\\$`;&|<>(){}#!*[~=2 \n", "echo ", "grep ", "x"])))
def test_any_line_ends_with_a_status(pieces):
    assert run("".join(pieces))[1] in (0, 1, 2, 127)


def test_unquoted_patterns_and_tildes_expand():
    assert run("args * '*' ~ '~' x*")[0] == "<sdcard><*></><~><x*>"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("echo ran; echo it's", "no closing quote"),
        ("echo ran; echo (a)", "syntax error: unexpected '('"),
        ("echo ran &&", "syntax error: unexpected EOF"),
        ("echo ran; if true; then echo a; fi", "syntax error: 'if' is not simulated"),
        ("(" * 2000, "syntax error: nested too deeply"),
        ("echo a >b", "can't create b: Read-only file system"),
    ],
    ids=range(6),
)
def test_a_bad_line_prints_only_its_error(user, line, message):
    assert user.run(line) == ("", f"/system/bin/sh: {message}\n", 1)


def test_unknown_command(user):
    assert user.run("frob") == ("", "/system/bin/sh: frob: inaccessible or not found\n", 127)


def test_files(user):
    assert user.do("echo a >/sdcard/f; echo b >>/sdcard/f; cat </sdcard/f") == "a\nb\n"
    assert user.run("rm /sdcard/*; rm -f /sdcard/f; cat /sdcard/f") == (
        "",
        "cat: /sdcard/f: No such file or directory\n",
        1,
    )
