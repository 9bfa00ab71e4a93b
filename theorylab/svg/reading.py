"""An SVG file or address as a tree, read as a browser reads it."""

import binascii
import codecs
import gzip
import zlib
from io import BytesIO
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from theorylab import limits
from theorylab.model.regex import regex

_DECLARED = regex(r"""<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_BROWSERS_READ_AS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "gb2312": "gbk",
    "utf-16": "utf-8",  # A declaration that can be read as ASCII is not in UTF-16.
}


class UnreadableError(Exception):
    """An SVG that cannot be parsed, and so is neither sanitised nor published."""


def tree_of(content: bytes) -> Element:
    """Parses an SVG. Entities are expanded; DOCTYPE, comments and processing instructions go."""
    try:
        return fromstring(_decoded(_unpacked(content)))
    except ParseError as error:
        line, cause = error.position[0], ErrorString(error.code)
        raise UnreadableError(f"its XML is faulty on line {line}: {cause}") from None


def content_at(address: str) -> bytes:
    """The decoded content of a data: URL."""
    header, _, written = address.partition(",")
    content = unquote_to_bytes(written)
    if not header.lower().rstrip().endswith("base64"):
        return content
    try:
        return binascii.a2b_base64(content + b"==")
    except binascii.Error:
        raise UnreadableError("its base64 is cut short") from None


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=BytesIO(content)).read(limits.ATTACHMENT_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise UnreadableError("its compression is damaged") from None
    if len(content) > limits.ATTACHMENT_BYTES:
        raise UnreadableError(f"it unpacks to more than {limits.ATTACHMENT_BYTES // 10**6} MB")
    return content


def _decoded(content: bytes) -> str:
    """Decodes the XML here, as Python's parser knows no Korean, Japanese or Chinese encoding."""
    declared = _DECLARED.match(content[:200].decode("latin-1"))
    name = declared[1] if declared else "UTF-8"
    try:
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            name = encoding = "UTF-16"
        else:
            encoding = _BROWSERS_READ_AS.get(codecs.lookup(name).name, name)
        text = content.decode(encoding)
        text.encode()  # Some codecs give halves of surrogate pairs.
    except (LookupError, UnicodeError):
        raise UnreadableError(f"it cannot be read as {name}; save it as UTF-8") from None
    # A cell's triple-quoted string often starts with a line break, which XML forbids there.
    return text.lstrip() if text.lstrip().startswith("<?xml") else text
