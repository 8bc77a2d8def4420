"""The report as JUnit XML: a test for each bot's conduct, and one for the gate."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from golfcli.game.text import counted
from golfcli.match.formats.text import as_text, wording_of
from golfcli.match.report import MatchReport, Report

_NOT_XML = re.compile("[\ufffe\uffff]")  # names cannot hold the other characters that XML forbids


def as_junit(report: Report) -> str:
    words, text, names = wording_of(report), as_text(report), report.match.names
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=words.title)

    def case(name: str) -> Element:
        return SubElement(suite, "testcase", classname=f"golfcli.{report.match.kind}", name=name)

    for bot, faults in enumerate(report.faults):
        if bot in report.without:
            continue
        test = case(f"{names[bot]} plays without a fault")
        if faults:
            error = SubElement(test, "error", type="fault", message=counted(faults, "fault"))
            known = [fault for fault in report.first_faults if fault.bot == bot]
            lines = [f"deal {fault.deal}, hole {fault.hole}: {fault.reason}" for fault in known]
            lines += [fault.problem for fault in known if fault.problem]
            error.text = "\n".join([*lines, "", text]).lstrip()
    if isinstance(report, MatchReport) and (gate := report.gate):
        test = case(f"{names[0]} has a margin of at least {gate.margin:g}")
        if gate.verdict != "pass":  # an undecided gate stops a job too
            SubElement(test, "failure", type=gate.verdict, message=words.verdict or "").text = text
    SubElement(suite, "system-out").text = text
    for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        for element in (root, suite):
            element.set(count, str(len(suite.findall(f".//{tag}"))))
    indent(root)
    xml = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'
