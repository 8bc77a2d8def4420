"""The report as JUnit XML: a test for each bot's conduct, and one for the gate."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from golfcli.game.text import counted
from golfcli.match.formats import wording
from golfcli.match.formats.text import as_text
from golfcli.match.report import Report

_NOT_XML = re.compile("[\ufffe\uffff]")  # all else that XML forbids, a name may not hold either


def as_junit(report: Report) -> str:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=wording.title(report))
    for bot in report.bots:
        case = _case(suite, f"{bot.name} plays without a fault")
        if bot.faults:
            error = SubElement(case, "error", type="fault", message=counted(bot.faults, "fault"))
            error.text = "\n".join(
                f"deal {fault.deal}, hole {fault.hole}: {fault.reason}"
                for fault in report.first_faults
                if fault.bot == bot.name
            )
    if gate := report.gate:
        case = _case(suite, f"{report.bots[0].name} has a margin of at least {gate.margin:g}")
        if gate.verdict != "pass":  # an undecided gate stops a job too
            SubElement(case, "failure", type=gate.verdict, message=wording.verdict(report) or "")
    SubElement(suite, "system-out").text = as_text(report)
    for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        for element in (root, suite):
            element.set(count, str(len(suite.findall(f".//{tag}"))))
    indent(root)
    xml = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _case(suite: Element, name: str) -> Element:
    return SubElement(suite, "testcase", classname="golfcli.match", name=name)
