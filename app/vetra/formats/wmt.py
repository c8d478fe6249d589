"""The test sets of the WMT conference: one XML file, or an SGML file for each text."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from vetra.formats.decoding import decode, encode_like
from vetra.formats.lines import on_one_line, spliced
from vetra.formats.markup import plain_text, write_target
from vetra.formats.stated_languages import stated_language
from vetra.formats.values import Changes, ParsedFile, ReadOptions, SkippedRow, Translation, Unit
from vetra.formats.xml import Element, attributes

# SGML files are rarely well-formed XML: a bare & or < is usual in their text.
_SGML = re.compile(
    r"<(?P<element>srcset|refset|tstset|doc|seg)\b(?P<attributes>[^<>]*)>"
    r"(?P<text>(?:[^<]++|<(?!/?(?:seg|doc|refset|srcset|tstset)\b))*+)",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


class _Text(NamedTuple):
    """One reference, or one system's output."""

    element: str
    author: str
    source_lang: str | None
    lang: str | None


def read_wmt_xml(name: str, root: Element, options: ReadOptions) -> ParsedFile:
    texts = _texts(root)
    if not texts:
        units = [
            Unit(plain_text(seg), key=key, doc=doc.get("id")) for doc, key, seg in _source_segments(root)
        ]
        return ParsedFile("WMT XML", [Translation(units, _language(root.find(".//src")))], is_source=True)
    translations, skipped = [], []
    for text, versions in texts.items():
        targets = _by_place(versions)
        translator = text.author if text.element == "ref" else None
        units = [
            Unit(
                plain_text(targets.pop((doc, key), None)),
                plain_text(seg),
                key,
                doc.get("id"),
                translator or None,
            )
            for doc, key, seg in _source_segments(root, text)
        ]
        skipped += [
            SkippedRow(f"{doc.get('id')}, segment {key}", "not in the source") for doc, key in targets
        ]
        label = _label(text, list(texts))
        translations.append(Translation(units, text.lang, text.source_lang, label, text.element == "hyp"))
    return ParsedFile("WMT XML", translations, skipped=skipped)


def edit_wmt_xml(root: Element, options: ReadOptions, label: str, changes: Changes) -> None:
    texts = _texts(root)
    text = next(text for text in texts if _label(text, list(texts)) == label)
    versions, places = texts[text], list(_source_segments(root, text))
    example = next(iter(versions.values()))
    targets = _by_place(versions)
    for index, (new_text, _) in changes.items():
        doc, key, _source = places[index]
        if doc not in versions:
            versions[doc] = etree.SubElement(doc, example.tag, attributes(example))
        if (seg := targets.get((doc, key))) is None:
            seg = etree.SubElement(etree.SubElement(versions[doc], "p"), "seg", id=key)
        write_target(None, seg, new_text, ())


def _language(element: Element | None) -> str | None:
    return None if element is None else stated_language(element.get("lang") or element.get("language"))


def _texts(root: Element) -> dict[_Text, dict[Element, Element]]:
    """Each text's version of each document that it covers."""
    texts: dict[_Text, dict[Element, Element]] = {}
    for doc in root.iter("doc"):
        for version in doc.iterchildren("ref", "hyp"):
            author = version.get("translator") or version.get("system", "")
            text = _Text(version.tag, author, _language(doc.find("src")), _language(version))
            texts.setdefault(text, {})[doc] = version
    return texts


def _label(text: _Text, texts: list[_Text]) -> str:
    if text.element == "hyp":
        return text.author or "MT"
    references = [other for other in texts if other.element == "ref"]
    if len(references) == 1:
        return ""
    namesakes = sum(other.author == text.author for other in references)
    return f"ref{text.author}" + (f" {text.source_lang}-{text.lang}" if namesakes > 1 else "")


def _segments(version: Element) -> Iterator[tuple[str, Element]]:
    return ((seg.get("id", str(number)), seg) for number, seg in enumerate(version.iter("seg"), 1))


def _by_place(versions: dict[Element, Element]) -> dict[tuple[Element, str], Element]:
    return {(doc, key): seg for doc, version in versions.items() for key, seg in _segments(version)}


def _source_segments(root: Element, text: _Text | None = None) -> Iterator[tuple[Element, str, Element]]:
    for doc in root.iter("doc"):
        if (source := doc.find("src")) is not None and (not text or _language(source) == text.source_lang):
            yield from ((doc, key, seg) for key, seg in _segments(source))


def read_sgml(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    content, encoding = decode(name, data, options.encoding, options.likely_languages)
    translations = []
    texts = _sgml_texts(content)
    for text, segments in texts.items():
        units = [Unit(_unescaped(match["text"]), key=key, doc=doc) for doc, key, match in segments]
        label = _sgml_label(text, len(texts))
        translations.append(Translation(units, text.lang, text.source_lang, label, text.element == "tstset"))
    return ParsedFile("WMT SGML", translations, encoding, is_source=all(t.element == "srcset" for t in texts))


def rewrite_sgml(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    content, encoding = decode(name, data, options.encoding, options.likely_languages)
    texts = _sgml_texts(content)
    segments = next(segments for text, segments in texts.items() if _sgml_label(text, len(texts)) == label)
    edits = {
        segments[index][2].span("text"): html.escape(on_one_line(text), quote=False)
        for index, (text, _) in changes.items()
    }
    return encode_like(data, encoding, spliced(content, edits))


def _sgml_label(text: _Text, count: int) -> str:
    return text.author if count > 1 else ""


def _sgml_texts(content: str) -> dict[_Text, list[tuple[str | None, str, re.Match[str]]]]:
    texts: dict[_Text, list[tuple[str | None, str, re.Match[str]]]] = {}
    kind, of_set, of_doc = "refset", {"": ""}, {"": ""}
    for match in _SGML.finditer(content):
        element = match["element"].lower()
        said = {key.lower(): "".join(value) for key, *value in _ATTRIBUTE.findall(match["attributes"])}
        if element == "doc":
            of_doc = said
        elif element != "seg":
            kind, of_set = element, said
        else:
            author = of_set.get("refid") or of_set.get("sysid") or of_doc.get("sysid", "")
            source_lang, lang = stated_language(of_set.get("srclang")), stated_language(of_set.get("trglang"))
            text = (
                _Text(kind, "", None, source_lang)
                if kind == "srcset"
                else _Text(kind, author, source_lang, lang)
            )
            texts.setdefault(text, []).append((of_doc.get("docid"), said.get("id", ""), match))
    return texts


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
