"""What a gate found, and its forms for a CI system."""

from dataclasses import dataclass
from xml.etree import ElementTree

from slimlab.core.text import printable


@dataclass(frozen=True)
class Check:
    """One limit or comparison. `subject` names the file, and `detail` gives the figures."""

    subject: str
    name: str
    passed: bool
    detail: str

    @property
    def outcome(self) -> str:
        return "pass" if self.passed else "FAIL"


@dataclass(frozen=True)
class Verdict:
    """All the checks of one gate. It is true if there are some, and all passed."""

    checks: list[Check]

    @property
    def passed(self) -> bool:
        return bool(self.checks) and all(check.passed for check in self.checks)

    def __bool__(self) -> bool:
        return self.passed

    def markdown(self) -> str:
        """A heading and a table, as for the summary of a CI job."""
        from slimlab.report.markdown import markdown_row

        outcome = "passed" if self.passed else "FAILED"
        lines = [f"## slimlab gate: {outcome}", ""]
        lines.append(markdown_row(["result", "file", "check", "detail"]))
        lines.append(markdown_row(["---"] * 4))
        for check in self.checks:
            lines.append(markdown_row([check.outcome, check.subject, check.name, check.detail]))
        return "\n".join([*lines, ""])

    def junit(self) -> str:
        """JUnit XML, with a test case for each check."""
        failed = [check for check in self.checks if not check.passed]
        counts = {"tests": str(len(self.checks)), "failures": str(len(failed))}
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
