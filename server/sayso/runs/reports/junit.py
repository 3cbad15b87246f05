"""`junit.xml`: one `testcase` a test."""

import re
from xml.etree import ElementTree

from sayso.files import display_path
from sayso.runs.result import RunResult

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render(results: list[RunResult]) -> str:
    totals = {"tests": str(len(results)), "failures": str(sum(not each.ok for each in results))}
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name="sayso")
    for result in results:
        name, seconds = display_path(result.file), f"{result.ms / 1000:.3f}"
        case = ElementTree.SubElement(suite, "testcase", name=name, classname="sayso", time=seconds)
        if not result.ok:
            summary = result.located_message.partition("\n")[0]
            failure = ElementTree.SubElement(
                case, "failure", message=summary, type=result.outcome.value
            )
            failure.text = "\n".join([*map(str, result.diagnostics), result.located_message])
    ElementTree.indent(root)
    xml = _NOT_IN_XML.sub("\ufffd", ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'
