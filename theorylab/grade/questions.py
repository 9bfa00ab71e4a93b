"""Marks the answers to questions."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from theorylab.grade.hand_ins import shown
from theorylab.grade.marks import Mark, Paper
from theorylab.grade.messages import StoredAnswer
from theorylab.model.questions import Asked


def mark_questions(papers: list[Paper]) -> Iterator[str]:
    """Marks each paper's questions. Yields report lines on answers to unrecorded wordings."""
    unknown = Counter[str]()
    for paper in papers:
        for asked, answers in zip(paper.lesson.asked, paper.matched["answers"], strict=True):
            mark = paper.marks[asked.id] = Mark(asked.points, asked.words[0].prompt)
            if unusable := _unusable_answers(paper, asked, answers):
                mark.is_answered, mark.why_open = True, _why_unusable(unusable[-1])
                mark.response = [repr(x.get("response")) for x in unusable]
            elif answers:
                _mark(mark, asked, answers[0], paper.notes)
                unknown[asked.id] += not answers[0]["is_known"]
    for name, count in (+unknown).items():
        yield f"{name}: matched {count} by its id alone, since they answered an earlier wording"


def _mark(mark: Mark, asked: Asked, answer: StoredAnswer, notes: list[str]) -> None:
    words = asked.words[answer["variant"]]
    options = dict(zip(asked.wording.keys, words.options, strict=True))
    mark.prompt, mark.is_answered = words.prompt, True
    mark.response, typed = answer["stored"], answer["response"][0]
    if answer["is_right"] is None:
        mark.answer, mark.why_open = typed, "it is written"
        return
    # A short answer is not Markdown, so it is shown as code.
    mark.answer = "\n".join(options.get(x) or f"`` {shown(x)} ``" for x in answer["response"])
    mark.share = answer["is_right"]
    mark.is_right_at_once = answer["is_right"] and answer["attempts"] <= 1
    if 0 < asked.attempts < answer["attempts"]:
        mark.share = 0
        notes.append(f"{asked.id} took more than its {asked.attempts} attempts")
    if options:
        # Count the first attempt too, since students who get feedback retry until they are right.
        chosen = {*answer["response"], *answer["first"]}.difference(asked.keys[0]["options"])
        texts = zip(asked.wording.keys, asked.words[0].options, strict=True)
        mark.slips = [shown(text)[:60] for key, text in texts if key in chosen]
    elif asked.variants == 1 and not answer["is_right"]:
        # With several variants, students' numbers differ, so wrong answers are not comparable.
        mark.slips = [shown(typed)[:60]]


def _why_unusable(entry: dict[str, Any]) -> str:
    match entry:
        case {"options": list(offered), "response": list(chosen)} if places := [
            str(n) for n, x in enumerate(offered, 1) if x in chosen
        ]:
            return f"it chose option {' and '.join(places)} of an earlier version of the question"
    return "the answer is damaged, or no longer fits the question"


def _unusable_answers(
    paper: Paper, asked: Asked, answers: list[StoredAnswer]
) -> list[dict[str, Any]]:
    """The entries under any of the question's names that are later than every matched answer."""
    entries, found = paper.hand_in.entries, {x["name"] for x in answers}
    latest = max((entries[x]["time"] for x in found), default=-1)

    def is_stray(name: str) -> bool:
        match name.split("/"):
            case ["answer", slug, language, id, _] if f"{slug}/{id}" in paper.names[asked.id]:
                # A translation may ask something else, so it cannot override a matched answer.
                is_near = not answers or language == paper.lesson.file.language
                return is_near and name not in found and name not in paper.matched["retired"]
        return False

    stray = (x for name, x in entries.items() if is_stray(name) and x["time"] > latest)
    return sorted(stray, key=lambda x: x["time"])
