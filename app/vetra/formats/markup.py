"""The inline elements of XLIFF and TMX, to and from plain text with tags beside it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Literal, NamedTuple

from lxml import etree

from vetra.formats.xml import Element, local_name, xml_safe
from vetra.text import Tag

_WRAPPING = ("g", "pc", "hi")
_OPENING = ("bpt", "bx", "sc")
_CLOSING = ("ept", "ex", "ec")
_STANDING = ("x", "ph", "it", "ut", "ch")

Tagged = tuple[str, tuple[Tag, ...]]


class _Inline(NamedTuple):
    element: Element
    side: Literal["open", "close", "alone"]


def read_pair(source: Element | None, target: Element | None) -> tuple[Tagged, Tagged]:
    """Tags are numbered from 1 in the source's order, and a tag has the same number on both sides."""
    numbers: dict[str, int] = {}
    return _read(source, numbers), _read(target, numbers)


def plain_text(element: Element | None) -> str:
    return _read(element, {})[0]


def write_target(source: Element | None, target: Element, text: str, tags: Sequence[Tag]) -> None:
    """Each tag becomes the element that it stood for in the old target, or else in the source."""
    numbers: dict[str, int] = {}
    in_source, in_target = _inlines_by_code(source, numbers), _inlines_by_code(target, numbers)
    target.text = None
    del target[:]
    open_elements, start = [("", target)], 0
    for offset, code in tags:
        append_text(open_elements[-1][1], text[start:offset])
        start = offset
        if originals := in_target[code] or in_source[code]:
            _place(originals.pop(0) if len(originals) > 1 else originals[0], code, open_elements)
    append_text(open_elements[-1][1], text[start:])


def append_text(element: Element, text: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "") + xml_safe(text)
    else:
        element.text = (element.text or "") + xml_safe(text)


def _place(inline: _Inline, code: str, open_elements: list[tuple[str, Element]]) -> None:
    original, parent = inline.element, open_elements[-1][1]
    if local_name(original) not in _WRAPPING:
        parent.append(deepcopy(original))
        parent[-1].tail = None
    elif inline.side == "open":
        element = etree.SubElement(parent, original.tag, dict(original.items()))
        open_elements.append((code.replace("<", "</"), element))
    elif code in (closing := [closed_by for closed_by, _ in open_elements]):
        del open_elements[closing.index(code) :]


def _read(element: Element | None, numbers: dict[str, int]) -> Tagged:
    if element is None or not len(element):
        return ("" if element is None else element.text or ""), ()
    text, tags = "", []
    for piece, inline in _coded(element, numbers):
        if inline:
            tags.append(Tag(len(text), piece))
        else:
            text += piece
    return text, tuple(tags)


def _inlines_by_code(element: Element | None, numbers: dict[str, int]) -> dict[str, list[_Inline]]:
    inlines = defaultdict(list)
    for code, inline in () if element is None else _coded(element, numbers):
        if inline:
            inlines[code].append(inline)
    return inlines


def _coded(element: Element, numbers: dict[str, int]) -> Iterator[tuple[str, _Inline | None]]:
    """Stretches of text, and the codes of the tags between them."""
    opened: dict[str, str] = {}
    for piece in _pieces(element):
        if isinstance(piece, str):
            yield piece, None
            continue
        number = numbers.setdefault(_identity(piece, opened), len(numbers) + 1)
        yield {"open": f"<g{number}>", "close": f"</g{number}>", "alone": f"<x{number}/>"}[piece.side], piece


def _identity(inline: _Inline, opened: dict[str, str]) -> str:
    """What a tag shares with its other half, and with its counterpart in the other language."""
    element = inline.element
    own = element.get("x") or element.get("id") or element.get("i")
    if inline.side == "alone":
        return f"alone {own or (element.get('type'), element.get('val'), element.text)}"
    link = element.get("rid") or element.get("startRef") or element.get("i") or element.get("id") or ""
    if inline.side == "open":
        opened[link] = f"pair {own or link}"
    return opened.get(link, f"pair {link}")


def _pieces(element: Element) -> Iterator[str | _Inline]:
    yield element.text or ""
    for child in element:
        name = local_name(child)
        if name in _WRAPPING:
            yield from (_Inline(child, "open"), *_pieces(child), _Inline(child, "close"))
        elif name in (*_OPENING, *_CLOSING, *_STANDING):
            yield _Inline(child, "open" if name in _OPENING else "close" if name in _CLOSING else "alone")
        elif name == "cp":
            yield _code_point(child.get("hex", ""))
        elif name and not _is_tracked_deletion(child):
            yield from _pieces(child)
        elif isinstance(child, etree._Entity):
            yield child.text or ""
        yield child.tail or ""


def _code_point(digits: str) -> str:
    try:
        return chr(int(digits, 16)).encode().decode()
    except (ValueError, OverflowError):
        return "\ufffd"


def _is_tracked_deletion(element: Element) -> bool:
    return element.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted") or (
        element.get("{MQXliff}tctype") == "del"
    )
