"""The local page on which a teacher marks one question across the class."""

import json
import math
import os
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from secrets import token_urlsafe
from socketserver import ThreadingTCPServer
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

from theorylab.grade.by_hand import HandMark, HandMarks, Marked, student_of
from theorylab.grade.gradebook import by_question
from theorylab.grade.marked_pages import MarkedPages
from theorylab.grade.marks import Paper
from theorylab.model.problems import BuildError
from theorylab.toolchain import bundle

LARGEST_REQUEST = 100_000


class Desk:
    """The marking page's content: each question, with the papers that include it."""

    def __init__(self, papers: list[Paper], marks: HandMarks, changed: Callable[[], None]) -> None:
        self._marks, self._changed = marks, changed
        self.questions = [(name, own) for (_, name), own in by_question(papers).items()]
        self._solutions = {
            (x.lesson.file.path, asked.id): asked.words[0].solution
            for x in papers
            for asked in x.lesson.asked
        }
        self._pages = MarkedPages(papers, ["", *self._solutions.values()])
        self._script = bundle("scripts/marking.ts").read_text("utf-8")

    def overview(self) -> bytes:
        return self._pages.render("overview.html", questions=self.questions, file=self._marks.file)

    def question(self, number: int) -> bytes:
        name, papers = self.questions[number]
        return self._pages.render(
            "question.html",
            name=name,
            papers=papers,
            solution=self._solutions.get((papers[0].lesson.file.path, name), ""),
            state=self._state(number),
            script=self._script,
        )

    def change(self, number: int, change: Any) -> dict[str, Any]:
        """Saves a change to a mark or a comment, and returns the page's new state."""
        self._marks.read()  # Another window may be marking another question.
        name, papers = self.questions[number]
        self._marks.follow_ids(papers)
        marked = self._marks.of(papers[0], name)
        match change:
            case {"comment": int(place), "text": str(text)} if place in range(
                len(marked["comments"])
            ):
                marked["comments"][place] = text.strip()
            case {"paper": int(place), "points": points, "comments": list(used), "new": str(new)}:
                self._give(marked, papers[place], name, points, used, new.strip())
            case _:
                raise ValueError("This is not a mark.")
        self._marks.write()
        for paper in papers:
            self._marks.apply(paper)
        self._changed()
        return self._state(number)

    def _give(
        self, marked: Marked, paper: Paper, name: str, points: Any, used: list[Any], new: str
    ) -> None:
        possible, comments = paper.marks[name].possible, marked["comments"]
        if points is not None and not (math.isfinite(points) and 0 <= points <= possible):
            raise ValueError(f"Points are a number from 0 to {possible:g}.")
        comments += [new] if new and new not in comments else []
        chosen = {*used, comments.index(new)} if new else set(used)
        places = [x for x in range(len(comments)) if x in chosen]
        mark = HandMark(
            work=paper.work_digest(name), points=points, comments=places, out_of=possible
        )
        marked["marks"][student_of(paper)] = mark

    def _state(self, number: int) -> dict[str, Any]:
        name, papers = self.questions[number]
        comments = self._marks.of(papers[0], name)["comments"]
        marks = [paper.marks[name] for paper in papers]
        return {
            "comments": comments,
            "marks": [
                {
                    "points": mark.by_hand,
                    "comments": [n for n, x in enumerate(comments) if x in mark.comments],
                    "is_open": mark.points is None,
                }
                for mark in marks
            ],
        }


class MarkingServer(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int, desk: Desk) -> None:
        try:
            super().__init__(("127.0.0.1", port), Handler)
        except OSError as error:
            raise BuildError(
                f"cannot use port {port}: {error.strerror}; try another --port"
            ) from None
        self.desk, self.turn = desk, Lock()
        # The path is random, so other websites and other users of this computer cannot guess it.
        self.root = f"/{token_urlsafe(16)}/"

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}{self.root}"


class Handler(BaseHTTPRequestHandler):
    server: MarkingServer

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        with self.server.turn:
            if urlsplit(self.path).path == self.server.root:
                self._send(HTTPStatus.OK, "text/html", self.server.desk.overview())
            elif (number := self._question()) is not None:
                self._send(HTTPStatus.OK, "text/html", self.server.desk.question(number))

    def do_POST(self) -> None:
        if (number := self._question()) is None:
            return
        try:
            length = int(self.headers.get("Content-Length", 0))
            change = json.loads(self.rfile.read(length) if 0 < length <= LARGEST_REQUEST else "")
            with self.server.turn:
                state = self.server.desk.change(number, change)
        except (ValueError, TypeError, IndexError, OSError, BuildError) as error:
            self._send(HTTPStatus.BAD_REQUEST, "text/plain", str(error).encode(errors="replace"))
        else:
            self._send(HTTPStatus.OK, "application/json", json.dumps(state).encode())

    def _question(self) -> int | None:
        """The question number in the request's path. If invalid, sends a 404 and returns None."""
        numbers = {f"{self.server.root}{n}": n for n in range(len(self.server.desk.questions))}
        if (number := numbers.get(urlsplit(self.path).path)) is None:
            self._send(HTTPStatus.NOT_FOUND, "text/plain", b"Open the address that was printed.")
        return number

    def _send(self, status: HTTPStatus, kind: str, content: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        # A link in a student's answer must not leak the secret address.
        self.send_header("Referrer-Policy", "no-referrer")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged: the terminal has the report."""
