"""Gives matplotlib a font with Hangul, as a fallback and in place of missing Korean fonts."""

import re
from functools import partial, wraps
from importlib import import_module
from pathlib import Path
from typing import Any

from pycore.importing import when_imported

FAMILY = "Pretendard"
FILE = "Pretendard-Regular.ttf"
HANGUL = re.compile("[\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3]")
STOOD_IN_FOR = (
    *(f"Noto {style} {part}" for style in ("Sans", "Serif") for part in ("KR", "CJK KR", "CJK JP")),
    *(f"Nanum{gap}{style}" for style in ("Gothic", "Myeongjo") for gap in ("", " ")),
    *("NanumBarunGothic", "NanumGothicCoding", "NanumSquare", "NanumSquareRound", "나눔고딕"),
    *("Malgun Gothic", "맑은 고딕", "Gulim", "Dotum", "Batang", "Gungsuh"),
    *("AppleGothic", "AppleMyungjo", "Apple SD Gothic Neo"),
    *("UnDotum", "UnBatang", "D2Coding", "Source Han Sans KR", "Spoqa Han Sans Neo", FAMILY),
)
THEIR_FILES = re.compile(
    r"\b(?:malgun|gulim|batang|nanum|d2coding|pretendard|apple(?:sd)?gothic"
    r"|noto(?:sans|serif)(?:cjk|kr))[\w-]*\.(?:ttf|ttc|otf)\b",
    re.IGNORECASE,
)


def supply(font: str = str(Path(__file__).with_name(FILE))) -> None:
    when_imported("matplotlib.font_manager", partial(_stand_in_for_names, font))
    when_imported("matplotlib.font_manager", partial(_stand_in_for_files, font))
    when_imported("matplotlib.font_manager", _fall_back)
    when_imported("matplotlib.mathtext", _fall_back_beside_formulas)


def _stand_in_for_names(font: str, fonts: Any) -> None:
    known = fonts.fontManager.ttflist
    installed = {entry.name.lower() for entry in known}
    # matplotlib warns of a weight that it does not find.
    known += [
        fonts.FontEntry(fname=font, name=name, weight=weight, size="scalable")
        for name in STOOD_IN_FOR
        if name.lower() not in installed
        for weight in range(100, 1000, 100)
    ]


def _stand_in_for_files(font: str, fonts: Any) -> None:
    """Substitutes the font for a missing Korean font file, such as Windows' malgun.ttf."""

    def forgiving(usual: Any) -> Any:
        @wraps(usual)
        def method(self: Any, path: Any) -> Any:
            is_absent = THEIR_FILES.search(str(path)) and not Path(path).exists()
            return usual(self, font if is_absent else path)

        return method

    fonts.FontProperties.set_file = forgiving(fonts.FontProperties.set_file)
    fonts.FontManager.addfont = forgiving(fonts.FontManager.addfont)


def _fall_back(fonts: Any) -> None:
    """Makes the font every text's last fallback.

    rcParams cannot do this, since a style or a lesson's code replaces the list of families.
    """
    usual = fonts.FontManager._find_fonts_by_props

    @wraps(usual)
    def find(self: Any, *arguments: Any, **options: Any) -> list[Any]:
        last = self.findfont(fonts.FontProperties(family=[FAMILY], weight=400))
        return list(dict.fromkeys([*usual(self, *arguments, **options), last]))

    fonts.FontManager._find_fonts_by_props = find


def _fall_back_beside_formulas(mathtext: Any) -> None:
    """Switches a text with a formula and Hangul to the font, since mathtext has no fallback."""
    fonts: Any = import_module("matplotlib.font_manager")
    usual = mathtext.MathTextParser.parse

    @wraps(usual)
    def parse(self: Any, s: str, dpi: float = 72, prop: Any = None, **options: Any) -> Any:
        if letter := HANGUL.search(s):
            prop = prop.copy() if prop else fonts.FontProperties()
            if not fonts.get_font(fonts.findfont(prop)).get_char_index(ord(letter[0])):
                prop.set_family([FAMILY])
        return usual(self, s, dpi, prop, **options)

    mathtext.MathTextParser.parse = parse
