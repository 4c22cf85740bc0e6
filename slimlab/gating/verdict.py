"""What a gate found, and its forms for a CI system."""

from dataclasses import dataclass
from xml.etree import ElementTree

from slimlab.core.text import printable


@dataclass(frozen=True)
class Check:
    subject: str
    name: str
    passed: bool
    detail: str


@dataclass(frozen=True)
class Verdict:
    checks: list[Check]

    @property
    def passed(self) -> bool:
        return bool(self.checks) and all(check.passed for check in self.checks)

    def __bool__(self) -> bool:
        return self.passed

    def markdown(self) -> str:
        from slimlab.report.markdown import markdown_row

        rows = [("pass" if c.passed else "FAIL", c.subject, c.name, c.detail) for c in self.checks]
        table = map(markdown_row, [("result", "file", "check", "detail"), ("---",) * 4, *rows])
        return "\n".join([f"## slimlab gate: {'passed' if self.passed else 'FAILED'}", "", *table, ""])

    def junit(self) -> str:
        counts = {"tests": str(len(self.checks)), "failures": str(sum(not c.passed for c in self.checks))}
        root = ElementTree.Element("testsuites", counts)
        suite = ElementTree.SubElement(root, "testsuite", counts, name="slimlab gate")
        for check in self.checks:
            case = ElementTree.SubElement(
                suite, "testcase", classname=printable(check.subject), name=check.name
            )
            if not check.passed:
                ElementTree.SubElement(case, "failure", message=printable(check.detail))
            ElementTree.SubElement(case, "system-out").text = printable(check.detail)
        ElementTree.indent(root)
        return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
