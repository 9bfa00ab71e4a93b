"""The classes of IPython.display that lessons use most, for a page that has no IPython."""

import io
import mimetypes
from binascii import b2a_base64
from html import escape
from pathlib import Path
from typing import Any, ClassVar


class Shown:
    kind: ClassVar[str]
    home = "core"

    def __init__(
        self, data: Any = None, url: str | None = None, filename: str | None = None, **_: object
    ) -> None:
        file = filename or (data if _is_file(data) else None)
        self.data = Path(file).read_text("utf-8") if file else data or url or ""

    def __repr__(self) -> str:
        return f"<IPython.{self.home}.display.{type(self).__name__} object>"

    def _repr_mimebundle_(self, **_: object) -> Any:
        return {self.kind: self.data}


class HTML(Shown):
    kind = "text/html"


class Markdown(Shown):
    kind = "text/markdown"


class Latex(Shown):
    kind = "text/latex"


class Pretty(Shown):
    kind = "text/plain"


class Javascript(Shown):
    kind = "application/javascript"


class SVG(Shown):
    kind = "image/svg+xml"


class Math(Latex):
    def __init__(self, data: str) -> None:
        self.data = rf"$\displaystyle {data.strip('$')}$"


class IFrame(HTML):
    home = "lib"

    def __init__(self, src: str, width: Any = 0, height: Any = 0, *_: object, **__: object) -> None:
        self.src, self.width, self.height = src, width, height
        self.data = f'<iframe src="{escape(src)}"></iframe>'


class YouTubeVideo(IFrame):
    def __init__(
        self, id: str, width: Any = 400, height: Any = 300, *_: object, **__: object
    ) -> None:
        self.id = id
        super().__init__(f"https://www.youtube.com/watch?v={id}", width, height)


class Image(Shown):
    def __init__(self, data: Any = b"", url: str = "", filename: Any = "", **size: Any) -> None:
        source, self._size = url or filename or data, size
        if url or (isinstance(source, str) and "://" in source):
            self._forms: dict[str, Any] = {"text/html": f'<img src="{escape(source)}">'}
        else:
            self.data = source if isinstance(source, bytes) else Path(source).read_bytes()
            kind = {b"\xff": "image/jpeg", b"G": "image/gif"}.get(self.data[:1], "image/png")
            self._forms = {kind: self.data}

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self._forms, dict.fromkeys(self._forms, self._size)


class Audio(HTML):
    home = "lib"

    def __init__(
        self,
        data: Any = None,
        filename: Any = None,
        url: str | None = None,
        embed: object = None,
        rate: float | None = None,
        autoplay: bool = False,
        normalize: bool = True,
        **_: object,
    ) -> None:
        source = next((x for x in (data, filename, url) if x is not None), None)
        if source is None:
            raise ValueError("No audio data found. Expecting filename, url, or data.")
        self.mimetype = "audio/wav"
        if isinstance(source, str | Path):
            self.mimetype = mimetypes.guess_type(source)[0] or self.mimetype
            is_remote = source is url or "://" in str(source)
            self.data = source if is_remote else Path(source).read_bytes()
        else:
            self.data = source if isinstance(source, bytes) else _wav(source, rate, normalize)

    def _repr_mimebundle_(self, **_: object) -> Any:
        address = self.data
        if isinstance(address, bytes):
            address = f"data:{self.mimetype};base64,{b2a_base64(address, newline=False).decode()}"
        return {self.kind: f'<audio controls><source src="{escape(address)}"></audio>'}


def _wav(samples: Any, rate: float | None, normalize: bool) -> bytes:
    """Encodes the samples as a WAV file. Each row of `samples` is a channel."""
    import wave

    import numpy as np

    if rate is None:
        raise ValueError(
            "rate must be specified when data is a numpy array or list of audio samples."
        )
    channels = np.atleast_2d(np.array(samples, dtype=float))
    if channels.ndim > 2:
        raise ValueError("Array audio input must be a 1D or 2D array")
    peak = np.abs(channels).max()
    if peak > 1 and not normalize:
        raise ValueError("Audio data must be between -1 and 1 when normalize=False.")
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((len(channels), 2, round(rate), 0, "NONE", "NONE"))
        scaled = channels.T / (peak if normalize and peak else 1) * 32767
        sound.writeframes(scaled.astype("<i2").tobytes())
    return file.getvalue()


def _is_file(data: object) -> bool:
    try:
        return isinstance(data, str | Path) and Path(data).is_file()
    except (OSError, ValueError):
        return False


CLASSES = (
    *(HTML, SVG, Audio, IFrame, Image, Javascript),
    *(Latex, Markdown, Math, Pretty, YouTubeVideo),
)
