"""The inline elements of XLIFF and TMX, to and from plain text with tags beside it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from itertools import count
from typing import Literal, NamedTuple

from lxml import etree

from vetra.formats.xml import Element, attributes, local_name, xml_safe
from vetra.text import Tag

_WRAPPING = ("g", "pc", "hi")
_OPENING = ("bpt", "bx", "sc")
_CLOSING = ("ept", "ex", "ec")
_STANDING = ("x", "ph", "it", "ut", "ch")
_CODES = {"open": "<g{}>", "close": "</g{}>", "alone": "<x{}/>"}

Tagged = tuple[str, tuple[Tag, ...]]


class _Inline(NamedTuple):
    element: Element
    side: Literal["open", "close", "alone"]


class _Numbers:
    """Numbers for one segment's tags, from 1 in the source's order, and the same in its target."""

    def __init__(self) -> None:
        self._unused = count(1)
        self._by_identity: dict[str, int] = {}
        self._by_content: dict[tuple[str, str], list[int]] = defaultdict(list)

    def of(self, inline: _Inline, used: Collection[int]) -> int:
        element = inline.element
        own = element.get("x") or element.get("id") or element.get("i") or element.get("startRef")
        content = element.get("dataRef") or element.get("dataRefStart") or element.get("val") or ""
        content = content or ("" if local_name(element) in _WRAPPING else element.text or "")
        identity = f"{inline.side == 'alone'} {own or content or element.get('type')}"
        if identity not in self._by_identity:
            # Some tools give the target's tags ids of their own; what a tag stands for still matches it.
            alike = self._by_content[inline.side, content] if content else []
            number = next((each for each in alike if each not in used), None)
            if number is None:
                alike.append(number := next(self._unused))
            self._by_identity[identity] = number
        return self._by_identity[identity]


def read_pair(source: Element | None, target: Element | None) -> tuple[Tagged, Tagged]:
    numbers = _Numbers()
    return _read(source, numbers), _read(target, numbers)


def plain_text(element: Element | None) -> str:
    return _read(element, _Numbers())[0]


def write_target(source: Element | None, target: Element, text: str, tags: Sequence[Tag]) -> None:
    """Each tag becomes the element that it stood for in the old target, or else in the source."""
    numbers = _Numbers()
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
        element = etree.SubElement(parent, original.tag, attributes(original))
        open_elements.append((code.replace("<", "</"), element))
    elif code in (closing := [closed_by for closed_by, _ in open_elements]):
        del open_elements[-1 - closing[::-1].index(code) :]


def _read(element: Element | None, numbers: _Numbers) -> Tagged:
    if element is None or not len(element):
        return ("" if element is None else element.text or ""), ()
    text, tags = "", []
    for piece, inline in _coded(element, numbers):
        if inline:
            tags.append(Tag(len(text), piece))
        else:
            text += piece
    return text, tuple(tags)


def _inlines_by_code(element: Element | None, numbers: _Numbers) -> dict[str, list[_Inline]]:
    inlines = defaultdict(list)
    for code, inline in () if element is None else _coded(element, numbers):
        if inline:
            inlines[code].append(inline)
    return inlines


def _coded(element: Element, numbers: _Numbers) -> Iterator[tuple[str, _Inline | None]]:
    """Stretches of text, and the codes of the tags between them."""
    used: set[int] = set()
    opened: dict[str | None, int] = {}
    for piece in _pieces(element):
        if isinstance(piece, str):
            yield piece, None
            continue
        link = next(filter(None, map(piece.element.get, ("rid", "startRef", "i", "id"))), None)
        if piece.side == "close" and opened and (link is None or link in opened):
            number = opened.pop(link) if link in opened else opened.popitem()[1]
        else:
            number = numbers.of(piece, used)
        used.add(number)
        if piece.side == "open":
            opened[link] = number
        yield _CODES[piece.side].format(number), piece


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
