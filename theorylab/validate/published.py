"""Lists the author's files that a site publishes, and checks that none gives away a secret."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress

from theorylab.load.front_matter import holds_back
from theorylab.load.notebook_json import Json, as_mapping, cells_of
from theorylab.load.stylesheet import STYLESHEET
from theorylab.model.answer_marks import marks_an_answer
from theorylab.model.catalogue import Targets, ToFile
from theorylab.model.folder import NOTEBOOK, composed
from theorylab.model.lesson import Lesson
from theorylab.model.problems import Problem, SourceError
from theorylab.model.published import Published, Secret, Why
from theorylab.model.regex import regex
from theorylab.model.sources import ENDINGS, Course
from theorylab.questions.traces import holds, squeezed

# Markers near the start of a gradebook, a hand-in file, a marks file and a feedback page.
STUDENTS_WORK = (
    b'"Name","Student ID",',
    *(x.join([b"Name", b"Student ID", b"Points", b"Possible"]) for x in (b",", b";", b"\t")),
    b'"theorylab-hand-in"',
    b'"theorylab-marks"',
    b'content="theorylab feedback"',
)
# Headings that only the gradebooks of Canvas, Blackboard and Moodle have.
ROSTER_HEADINGS = (
    b"SIS User ID",
    b"SIS Login ID",
    b"[Total Pts: ",
    b"Last downloaded from this course",
)
# An LMS may translate its headings, so the tables written for one are recognised by name too.
LMS_TABLE = regex(r"(?i)-(?:canvas|moodle|blackboard)(?:[ (][^/]*)?\.csv$")


def published_files(
    course: Course, lessons: list[Lesson], targets: Mapping[str, Targets]
) -> list[Published]:
    found = [Published(path, Why.LINKED, STYLESHEET) for path in course.stylesheet_files]
    for lesson in lessons:
        found += lesson.published
        found += [
            Published(target.path, Why.LINKED, lesson.file.path, reference.line)
            for reference, target in targets[lesson.file.path].items()
            if isinstance(target, ToFile)
        ]
    return found


def leaks(course: Course, lessons: list[Lesson], published: list[Published]) -> Iterator[Problem]:
    by_path: dict[str, list[Published]] = {}
    by_publisher: dict[str, list[Published]] = {}
    for entry in published:
        by_path.setdefault(entry.path, []).append(entry)
        by_publisher.setdefault(entry.by, []).append(entry)
    by_lesson = {x.file.path: x for x in lessons}
    withholding = {x.file.path: x for x in lessons if x.sitting.withholds}
    for lesson in withholding.values():
        told = set()
        near = by_publisher.get(lesson.file.path, []) + by_path.get(lesson.file.paired_notebook, [])
        texts = {path: _squeezed_text(course, path) for path in {x.path for x in near}}
        for secret in sorted(lesson.secrets, key=lambda x: not x.is_key):
            other = by_lesson.get(secret.path, lesson)
            if other is not lesson and (secret.is_whole or not other.sitting.withholds):
                cause = f"this answer comes from {secret.path}, which is published as a lesson too"
                remedy = "begin that file's name with _"
                yield course.folder.problem(lesson.file.path, secret.line, f"{cause}; {remedy}")
            entries = by_path.get(secret.path, [])
            if secret.is_key and not secret.name:
                copies = _copies(course, lesson, secret, texts)
                entries = entries + [x for x in near if x.path in copies]
            leak = _giving_away(secret, entries)
            if leak and (secret.path, secret.line) not in told:
                told.add((secret.path, secret.line))
                yield _leak(course, lesson, secret, leak)
    paired = {x.file.paired_notebook for x in withholding.values()} - withholding.keys()
    for path, entries in by_path.items():
        is_data = all(x.why in (Why.LISTED, Why.READ) for x in entries)
        if is_data and path in course.folder.files and _is_students_work(course, path):
            cause = f"{path} holds students' work or marks, and would be published as data"
            remedy = "move it out of the source folder"
            yield course.folder.problem(entries[0].by, entries[0].line, f"{cause}; {remedy}")
        links = [x for x in entries if x.why is Why.LINKED and path not in by_lesson]
        if links and _is_held_back(course, path):
            cause = f"this would publish {path}, whose front matter holds it or its answers back"
            remedy = "remove the link, or link to a copy that readers may have"
            yield course.folder.problem(links[0].by, links[0].line, f"{cause}; {remedy}")
        guarded = (x for x in entries if x.by in withholding or path in paired)
        for entry in (x for x in guarded if _has_solutions(course, path)):
            cause = f"this would publish {path}, which has cells tagged as solutions"
            remedy = "link to a copy without those cells"
            yield course.folder.problem(entry.by, entry.line, f"{cause}; {remedy}")
    yield from _open_includes(course, lessons)


def _giving_away(secret: Secret, entries: list[Published]) -> Published | None:
    """The first entry that reveals the secret. A page may publish what it needs, except a key."""
    if secret.name:
        is_public = any(secret.name in x.used for x in entries)
        entries = [x for x in entries if x.names is None or secret.name in x.names]
    else:
        is_public = any(x.why is not Why.LISTED for x in entries)
    return None if is_public and not secret.is_key else next(iter(entries), None)


def _leak(course: Course, lesson: Lesson, secret: Secret, entry: Published) -> Problem:
    path, name, problem = secret.path, secret.name, course.folder.problem
    if not name and secret.is_key:
        cause = f"this would publish {entry.path} itself, with answers that a page leaves out"
        remedy = f"link to the page, as in [[{lesson.file.name}]], or to a copy without them"
        remedy = remedy if entry.why is Why.LINKED else "keep it out of 'data' and your code"
        return problem(entry.by, entry.line, f"{cause}; {remedy}")
    if not name:
        cause = f"only withheld answers use {path}, but 'data' would publish it with {entry.by}"
        remedy = "narrow that 'data' list, or begin the file's name with _ so that globs skip it"
    else:
        what = "gives this answer" if secret.is_key else "is used only by withheld answers"
        how = "links to that file" if entry.why is Why.LINKED else "runs that code in its page"
        cause = f"'{name}' in {path} {what}, and readers would get it, since {entry.by} {how}"
        remedy = "split the file: move it to one that no experiment or cell imports or uses"
        remedy += "; if readers may know it, " + (
            "write the answer itself in the question" if secret.is_key else "use it in a cell"
        )
    return problem(lesson.file.path, secret.line, f"{cause}; {remedy}")


def _is_students_work(course: Course, path: str) -> bool:
    with suppress(OSError), (course.folder.root / course.folder.files[path]).open("rb") as file:
        start = file.read(20_000).replace(b"\0", b"")  # Blackboard exports UTF-16.
        header = start.lstrip().partition(b"\n")[0]
        is_roster = any(x in header for x in ROSTER_HEADINGS)
        is_ours = any(x in start[:200] for x in STUDENTS_WORK)
        return is_roster or is_ours or bool(LMS_TABLE.search(path))
    return False


def _copies(course: Course, lesson: Lesson, secret: Secret, texts: dict[str, str]) -> set[str]:
    """The files that hold one of the secret's answers, or are the lesson's Jupytext pair."""
    found = {path for path, text in texts.items() if any(holds(text, x) for x in secret.traces)}
    pair = lesson.file.paired_notebook
    may_be_paired = secret.path == lesson.file.path and pair in texts
    if may_be_paired and "jupytext" in as_mapping(_notebook(course, pair).get("metadata")):
        found.add(pair)
    return found


def _squeezed_text(course: Course, path: str) -> str:
    """The text of a notebook or a Markdown file, as `holds` takes it. Other files have none."""
    if notebook := _notebook(course, path):
        return squeezed("".join(x.source for x in cells_of(notebook)))
    is_text = path.lower().endswith(ENDINGS)
    return squeezed(composed(course.folder.text_if_any(path))) if is_text else ""


def _is_held_back(course: Course, path: str) -> bool:
    from theorylab.load.assignments import for_students  # Only a course with links needs it.

    notebook = _notebook(course, path)
    if for_students(notebook) is not notebook:
        return False  # Only the students' copy of an assignment is published.
    texts = [x.source for x in cells_of(notebook)[:2]]
    if not texts and path.lower().endswith(ENDINGS):
        texts = [course.folder.text_if_any(path)]
    return any(map(holds_back, texts))


def _has_solutions(course: Course, path: str) -> bool:
    return any(marks_an_answer(x.tags) for x in cells_of(_notebook(course, path)))


def _notebook(course: Course, path: str) -> Json:
    """The file's JSON. It is empty if the file is not a readable notebook."""
    if path.lower().endswith(NOTEBOOK):
        with suppress(SourceError, ValueError, RecursionError):
            return as_mapping(json.loads(course.folder.text(path)))
    return {}


def _open_includes(course: Course, lessons: list[Lesson]) -> Iterator[Problem]:
    """Reports the includes that show a draft, or the answers that another lesson leaves out."""
    keys = {x.file.path: [y for y in x.secrets if y.is_key and not y.name] for x in lessons}
    # A file that is included only in answers may be shown elsewhere on purpose.
    closed = {x.path: by for by, secrets in keys.items() for x in secrets if not x.is_whole}
    drafts = {x.path: x for x in course.drafts}
    for lesson in lessons:
        own = {x.path: x for x in keys[lesson.file.path]}
        for path in lesson.included:
            if path in closed and path not in own:
                cause = f"including {path} would publish the answers that {closed[path]} leaves out"
                remedy = "link to that lesson, or include a file without them"
                yield course.folder.problem(lesson.file.path, 1, f"{cause}; {remedy}")
            elif path in drafts and not (path in own and own[path].is_whole):
                is_timed = drafts[path].is_released is False
                state = "not yet released" if is_timed else "a draft"
                cause = f"{path} is {state}, but including it here publishes its text"
                remedy = "link to it, or begin its name with _ if it is not a lesson"
                yield course.folder.problem(
                    lesson.file.path, 1, f"{cause}; {remedy}", is_warning=not is_timed
                )
