"""Random courses. One seed draws what is published, and another all that is withheld."""

import json
from itertools import count
from random import Random

from tests.load.books import code, notebook, printed, text
from tests.published import cell, exercise

WORKS = 12
FOLDS = {
    "own": [
        "::::: solution\n{}\n:::::",
        "::::: dropdown Solution\n{}\n:::::",
        "::::: tip Show the answer {{folded}}\n{}\n:::::",
        "::::: note 풀이\n{}\n:::::",
        "<details><summary>Click here to see the <b>solution</b></summary>\n\n{}\n\n</details>",
        '<div class="solution">\n\n{}\n\n</div>',
        ":::::: tabs\n::::: tab Task\nTry.\n:::::\n::::: tab Solution\n{}\n:::::\n::::::",
        ":::::: exercise\nTry.\n\n::::: solution\n{}\n:::::\n::::::",
    ],
    "myst": [
        "``````{{solution}}\n{}\n``````",
        "``````{{dropdown}} Solution to Exercise 2\n{}\n``````",
        "``````{{admonition}} Answer\n:class: dropdown\n\n{}\n``````",
        "``````{{note}}\n:class: solution\n\n{}\n``````",
        "```{{solution-start}}\n```\n\n{}\n\n```{{solution-end}}\n```",
    ],
    "quarto": [
        "::::: {{.solution}}\n{}\n:::::",
        '::::: {{.callout-tip collapse="true"}}\n## Solution\n\n{}\n:::::',
        "::::: {{.panel-tabset}}\n## Task\n\nTry.\n\n## 정답\n\n{}\n:::::",
    ],
    "jupyter": ["<details><summary>Solution</summary>\n\n{}\n\n</details>"],
}


class Course:
    def __init__(self, public_seed, secret_seed):
        self.public, self.secret = Random(public_seed), Random(f"secret {secret_seed}")
        self.secrets = []
        self._notes, self._names = [], count()
        works = (
            f"@book{{w{n}, author={{A Kim}}, title={{W{n}}}, year=2001}}" for n in range(WORKS)
        )
        self.files = {
            "site.yml": "id: twins\nbibliography: works.bib",
            "works.bib": "\n".join(works),
            "references.md": "# Works\n\n::: references\n:::\n",
        }
        self.files["own.md"] = self._own()
        self.files["glossary.md"] = "# Terms\n\n**Mean** A sum.\n\n" + self._text("own")
        self.files["book.md"] = "---\nfile_format: mystnb\nrun: false\n---\n" + self._text("myst")
        self.files["book.md"] += cell(f"print('{self.word()}')", ":tags: [solution]") + cell("1")
        self.files["paper.qmd"] = "---\nrun: false\n---\n" + self._text("quarto")
        self.files["paper.qmd"] += f"```{{python}}\n#| tags: [solution]\n'{self.word()}'\n```\n"
        self.files["stored.ipynb"] = self._notebook()

    def word(self):
        self.secrets.append(f"quokka{self.secret.randrange(10**8)}")
        return self.secrets[-1]

    def _note(self, words):
        self._notes.append(f"[^n{len(self._notes)}]: {words}\n\n")
        return f"[^n{len(self._notes) - 1}]"

    def _answer(self, dialect):
        """Blocks of every kind, in any number, since how many there are is a secret too."""

        def picture():
            name = f"picture{next(self._names)}.svg"
            words = f"<text>{self.word()}</text>"
            self.files[name] = f'<svg xmlns="http://www.w3.org/2000/svg">{words}</svg>'
            return f"![]({name})"

        kinds = [
            lambda: f"**{self.word()}** {chr(0xAC00 + self.secret.randrange(999))} is a term.",
            lambda: f"So.{self._note(self.word() + self._note(self.word()))}",
            lambda: f"So.^[As {self.word()} has it.]",
            lambda: f"See [@w{self.secret.randrange(1, WORKS)}].",
            lambda: f"$$\\mathfrak{{A}} \\text{{{self.word()}}} \\label{{e{next(self._names)}}}$$",
            lambda: f"#### {self.word()}",
            lambda: f"| {self.word()} | b |\n|---|---|\n| 1 | 2 |",
            lambda: f"```python\nprint('{self.word()}')\n```",
            lambda: f"A [link](https://example.org/{self.word()}) to the [terms](glossary.md).",
            picture,
        ]
        if dialect == "own":
            kinds.append(lambda: f"::: theorem\n{self.word()}\n:::")
        chosen = self.secret.sample(kinds, self.secret.randrange(4))
        return "\n\n".join([self.word(), *(kind() for kind in chosen)])

    def _text(self, dialect):
        self._notes, parts = [], []
        for number, fold in enumerate(self.public.sample(FOLDS[dialect], len(FOLDS[dialect]))):
            parts.append(fold.format(self._answer(dialect)))
            shown = [f"## Part {number}", "As in [@w0].", "So.^[A public note.]"]
            shown.append(f"$$x \\label{{{dialect}{self.public.randrange(10**6)}}}$$")
            parts += self.public.sample(shown, 2)
        return "\n\n".join([*parts, "".join(self._notes)])

    def _notebook(self):
        return notebook(
            code("x = 1\nprint(x)", printed("1")),
            text(self._text("jupyter")),
            text(self.word(), metadata={"tags": ["solution"]}),
            code(f"x = '{self.word()}'", printed(self.word()), tags=["solution"]),
            code("print(x)", printed(self.word())),
        )

    def _own(self):
        secret, word = self.secret, self.word
        ticks = secret.sample("x  ", 3)
        options = [f"- [{x}] Option {n}\n  > {word()}\n" for n, x in enumerate(ticks)]
        self.files |= {
            "own.py": f"'''{word()}'''\nfrom shared import SCALE, WORD\n"
            + secret.choice(["import json\n", "import decimal\n"])
            + f"KEY = {secret.random()}  # {word()}\nNAME = open('name.txt').read()\n"
            f"def draw(seed):\n    return {{'n': seed, 'key': seed * {secret.randrange(99)}}}\n"
            f"def worked():\n    return {{'{word()}': 1}}\n"
            "def show(on: bool = True):\n    return {'n': SCALE * len(open('open.txt').read())}\n",
            "shared.py": f"SCALE = 2\nWORD = '{word()}'\n",
            "cases.py": f"CASES = ['{word()}']\n",
            "open.txt": "public",
            "name.txt": word(),
            "expected.json": json.dumps(word()),
        }
        return (
            "---\ndata: [open.txt, name.txt, expected.json]\n---\n"
            f"::: question {{#choice}}\nWhich?\n\n{''.join(options)}:::\n\n"
            f"::: question {{#written answer={secret.random():.4f} "
            f"tolerance={secret.random():.2f}}}\nWhat?\n:::\n\n"
            f':::: question {{#key answer="KEY"}}\nWhat?\n\n::: dropdown Solution\n{word()}\n:::\n'
            "::::\n\n"
            f'::: question {{#words text="{word()} | {{{{ NAME }}}} | {{{{ WORD }}}}"}}\n'
            "Who?\n:::\n\n"
            ':::: question {#drawn seeded=draw variants=3 answer="key"}\nFor {{ n }}?\n\n'
            f"::: solution\n{{{{ key }}}} {word()}\n:::\n::::\n\n"
            ":::: solution\n::: figure worked\n:::\n\n::: source worked\n:::\n::::\n\n"
            f"::::: experiment show\n:::: try Off {{on=false}}\n::: solution\n{word()}\n:::\n::::\n"
            ":::::\n\n"
            + cell("print(2)")
            + exercise(
                "def f():\n    return ''",
                f"def f():\n    return '{word()}'",
                "from cases import CASES\nassert f() and CASES and open('expected.json').read()",
            )
            + cell("print(f())")
            + self._text("own")
        )
