"""The commands and their flags."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from pathlib import Path

from theorylab.targets import TARGETS


def command_line() -> ArgumentParser:
    parser = ArgumentParser(
        prog="theorylab", description="Build lessons whose experiments run Python in the browser."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")

    def reading_a_source(added: ArgumentParser) -> ArgumentParser:
        added.epilog = "This runs the Python files of the lessons."
        explanation = "the folder of lessons (default: content)"
        added.add_argument(
            "source", metavar="SOURCE", nargs="?", type=Path, default="content", help=explanation
        )
        added.add_argument(
            "--pyodide",
            metavar="FOLDER_OR_URL",
            default="",
            help="the Pyodide distribution for lessons with packages beyond numpy",
        )
        return added

    def showing_a_source(name: str, summary: str) -> ArgumentParser:
        added = reading_a_source(command(name, summary))
        added.add_argument(
            "--execute",
            action=BooleanOptionalAction,
            help="run every cell, or none and show stored outputs (default: those without any)",
        )
        added.add_argument(
            "--download-data",
            action="store_true",
            help="fetch the addresses that cells read, and pin them (default: fetch nothing)",
        )
        added.add_argument(
            "--answers",
            action=BooleanOptionalAction,
            help="put in every key and solution, or none (default: as each lesson says)",
        )
        return added

    new = command("new", "write a starter course")
    new.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    build = showing_a_source("build", "build the site")
    build.add_argument(
        "--out", metavar="DIR", type=Path, default="site", help="where to write it (default: site)"
    )
    for flag, _, value, explanation in TARGETS:
        if value:
            build.add_argument(flag, dest=flag, metavar=value, help=explanation)
        else:
            build.add_argument(flag, dest=flag, action="store_const", const="", help=explanation)
    serve = showing_a_source("serve", "preview the site, and rebuild it on every save")
    check = showing_a_source("check", "report every problem, without writing a site")
    for judging in (build, check):
        judging.add_argument("--strict", action="store_true", help="fail on a warning too")
    settle = reading_a_source(command("settle", "say whether homework was edited or replaced"))
    settle.add_argument(
        "answers", metavar="PLACE=ANSWER", nargs="*", help="as the build's message gives them"
    )
    for answer, meaning in (("same", "an edit"), ("new", "new")):
        explanation = f"all else that is in doubt is {meaning}"
        settle.add_argument(
            f"--{answer}", dest="rest", action="store_const", const=answer, help=explanation
        )
    grade = command("grade", "mark the files that students hand in")
    mark = command("mark", "grade them, and open a page for marking by hand")
    for grading in (grade, mark):
        grading.add_argument(
            "folder", metavar="FOLDER", type=Path, help="the folder of those files"
        )
        reading_a_source(grading)
        grading.add_argument(
            "--out", metavar="FILE", type=Path, default="grades.csv", help="(default: grades.csv)"
        )
        grading.add_argument(
            "--marks",
            metavar="FILE",
            type=Path,
            help="where marks by hand are kept (default: marks.json, beside the table)",
        )
        grading.add_argument(
            "--seconds",
            type=_seconds,
            default=5,
            help="for each cell, and for its checks (default: 5)",
        )
    grade.add_argument(
        "--feedback", metavar="DIR", type=Path, help="also write a page for each student"
    )
    for system in ("Canvas", "Moodle", "Blackboard"):
        explanation = f"also fill in the table that {system} exports, for it to import"
        grade.add_argument(f"--{system.lower()}", metavar="ROSTER", type=Path, help=explanation)
    for serving in (serve, mark):
        serving.add_argument(
            "--port",
            type=_port,
            default=8000,
            help="on 127.0.0.1; 0 takes a free one (default: 8000)",
        )
    return parser


def _seconds(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 600:
        raise ArgumentTypeError("expected a whole number from 1 to 600")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("expected a number from 0 to 65535")
    return int(text)
