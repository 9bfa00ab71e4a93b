"""Warns of SVG files that cannot be published, or that lose content when sanitised."""

from theorylab.model.catalogue import Target, ToFile
from theorylab.model.nodes import Reference
from theorylab.model.problems import Report
from theorylab.svg.policy import inert, inert_address, is_drawing
from theorylab.svg.reading import UnreadableError


def publishable(target: Target, reference: Reference, report: Report) -> Target:
    name = f"'{target.file.name}'" if isinstance(target, ToFile) else "this SVG"
    try:
        if isinstance(target, str) and target.startswith("data:"):
            return inert_address(target)
        if isinstance(target, ToFile) and is_drawing(target.file.name):
            left_out = inert(target.file.read_bytes()).left_out
            # An SVG shown as an image cannot run or fetch anything, so only a link loses by this.
            if left_out and reference.kind == "link":
                report.warn(reference.line, f"{name} is published without {', '.join(left_out)}")
    except UnreadableError as error:
        report.warn(reference.line, f"{name} is left out, since {error}")
        return ""
    return target
