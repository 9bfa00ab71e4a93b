"""Points each glossary entry's link at the section that introduces the term."""

from collections.abc import Iterator

from theorylab.model.catalogue import Targets, ToLesson
from theorylab.model.lesson import Lesson
from theorylab.model.terms import Emphasis, Term, folded


def deepened(glossary: Lesson, targets: Targets) -> Targets:
    """Adds a section to each of the glossary's links that names only a lesson."""
    moved: Targets = {}
    for term in glossary.terms:
        target = targets.get(term.source) if term.source else None
        if term.source and isinstance(target, ToLesson) and not target.anchor:
            moved[term.source] = ToLesson(target.lesson, _section(term, target.lesson))
    return targets | moved


def _section(term: Term, lesson: Lesson) -> str:
    if term.is_symbol:
        found = (x for x, _, text in lesson.passages if any(name in text for name in term.names))
        return next(filter(None, found), "")
    return next(_candidates(term, lesson), "")


def _candidates(term: Term, lesson: Lesson) -> Iterator[str]:
    """The sections that may introduce a term, the likeliest first."""
    names = list(filter(None, map(folded, term.names)))
    introduced = lesson.introduced.unpack()
    set_off = [(x, folded(x.phrase)) for x in sorted(introduced, key=lambda x: x.emphasis)]
    exact = [x for x in introduced if folded(x.phrase) in names]
    # Without a definition, the first match wins, since a later exercise may bold the term again.
    yield from (x.section for x in exact if x.emphasis is Emphasis.DEFINITION)
    yield from (x.section for x in exact)
    yield from (x.section for x, phrase in set_off if any(name in phrase for name in names))
    texts = {name: folded(f"{heading} {text}") for name, heading, text in lesson.passages}
    # Try the term's rarest word: "Catoni's bound" may be introduced under the heading "Catoni".
    words = filter(None, map(folded, term.title.partition("(")[0].split()))
    rarest = min(words, key=lambda word: sum(x.count(word) for x in texts.values()), default="")
    yield from (name for name, heading, _ in lesson.passages if rarest in folded(heading))
    yield from (section for section, text in texts.items() if any(name in text for name in names))
