"""Any translation as a new text, TMX or XLIFF file."""

import re
from collections.abc import Callable, Sequence
from importlib.metadata import version
from itertools import groupby

from lxml import etree

from vetra.formats.lines import on_one_line
from vetra.formats.markup import append_text
from vetra.formats.tmx import DOCUMENT_PROPERTY
from vetra.formats.values import Translation
from vetra.formats.xml import XML_LANG, XML_SPACE, Element, xml_safe
from vetra.text import Tag

_XLIFF = "urn:oasis:names:tc:xliff:document:1.2"
_UNKNOWN_LANGUAGE = "und"


def write_text(translation: Translation) -> bytes:
    """One segment a line, without inline tags."""
    return "".join(f"{on_one_line(unit.target)}\n" for unit in translation.units).encode()


def write_tmx(translation: Translation) -> bytes:
    source_lang, lang = translation.source_lang or _UNKNOWN_LANGUAGE, translation.lang or _UNKNOWN_LANGUAGE
    root = etree.Element("tmx", version="1.4")
    header = {
        "creationtool": "Vetra",
        "creationtoolversion": version("vetra"),
        "segtype": "sentence",
        "o-tmf": "Vetra",
        "adminlang": "en",
        "srclang": source_lang,
        "datatype": "plaintext",
    }
    _add(root, "header", header)
    body = _add(root, "body")
    for number, unit in enumerate(translation.units, 1):
        entry = _add(body, "tu", {"tuid": unit.key or str(number)})
        if unit.doc:
            append_text(_add(entry, "prop", {"type": DOCUMENT_PROPERTY}), unit.doc)
        for language, text, tags in (
            (source_lang, unit.source or "", unit.source_tags),
            (lang, unit.target, unit.target_tags),
        ):
            _fill(_add(_add(entry, "tuv", {XML_LANG: language}), "seg"), text, tags, _tmx_tag)
    return _as_bytes(root)


def write_xliff(translation: Translation, name: str) -> bytes:
    """XLIFF 1.2, which every CAT tool reads. Each document is a `file`; `name` stands in for none."""
    root = etree.Element("xliff", version="1.2", xmlns=_XLIFF)
    languages = {
        "source-language": translation.source_lang or _UNKNOWN_LANGUAGE,
        "target-language": translation.lang or _UNKNOWN_LANGUAGE,
    }
    for doc, units in groupby(enumerate(translation.units, 1), lambda numbered: numbered[1].doc):
        body = _add(
            _add(root, "file", {"original": doc or name, "datatype": "plaintext", **languages}), "body"
        )
        for number, unit in units:
            named = {"resname": unit.key} if unit.key else {}
            entry = _add(body, "trans-unit", {"id": str(number), **named, XML_SPACE: "preserve"})
            _fill(_add(entry, "source"), unit.source or "", unit.source_tags, _xliff_tag)
            _fill(_add(entry, "target"), unit.target, unit.target_tags, _xliff_tag)
    return _as_bytes(root)


def _add(parent: Element, name: str, attributes: dict[str, str] | None = None) -> Element:
    return etree.SubElement(parent, name, {key: xml_safe(value) for key, value in (attributes or {}).items()})


def _fill(
    element: Element, text: str, tags: Sequence[Tag], add_tag: Callable[[Element, str, str], Element]
) -> None:
    start = 0
    for offset, code in tags:
        append_text(element, text[start:offset])
        add_tag(element, code, re.sub(r"\D", "", code))
        start = offset
    append_text(element, text[start:])


def _tmx_tag(parent: Element, code: str, number: str) -> Element:
    if code.endswith("/>"):
        return _add(parent, "ph", {"x": number})
    if code.startswith("</"):
        return _add(parent, "ept", {"i": number})
    return _add(parent, "bpt", {"i": number, "x": number})


def _xliff_tag(parent: Element, code: str, number: str) -> Element:
    if code.endswith("/>"):
        return _add(parent, "x", {"id": number})
    return _add(parent, "ex" if code.startswith("</") else "bx", {"id": number, "rid": number})


def _as_bytes(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
