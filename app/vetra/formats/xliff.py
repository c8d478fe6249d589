"""XLIFF 1.2 and 2.x, with the dialects of Trados, memoQ and Phrase."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import NamedTuple

from lxml import etree

from vetra.formats.markup import plain_text, read_pair, write_target
from vetra.formats.provenance import MEMOQ, PHRASE, TRADOS, phrase_users, provenance
from vetra.formats.stated_languages import stated_language
from vetra.formats.values import Changes, ParsedFile, ReadOptions, SkippedRow, Translation, Unit
from vetra.formats.xml import XML_LANG, Element, attributes, local_name

_DIALECTS = {TRADOS: "Trados XLIFF", MEMOQ: "memoQ XLIFF", PHRASE: "Phrase XLIFF"}

Languages = tuple[str | None, str | None]


class _Segment(NamedTuple):
    unit: Element
    segment_id: str | None
    key: str | None
    doc: str | None
    source: Element
    target: Element | None


@dataclass
class _Contents:
    segments: dict[Languages, list[_Segment]] = field(default_factory=dict)
    skipped: list[SkippedRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def label(self, languages: Languages) -> str:
        return "" if len(self.segments) == 1 else "-".join(filter(None, languages))


def read_xliff(name: str, root: Element, options: ReadOptions) -> ParsedFile:
    contents, users = _contents(root), phrase_users(root)
    translations = []
    for (source_lang, lang), segments in contents.segments.items():
        units, raw_mt = [], []
        for segment in segments:
            (source, source_tags), (target, target_tags) = read_pair(segment.source, segment.target)
            declared_mt, translator, drafts = provenance(segment.unit, segment.segment_id, users)
            units.append(
                Unit(
                    target,
                    source,
                    segment.key,
                    segment.doc,
                    translator,
                    declared_mt,
                    source_tags,
                    target_tags,
                )
            )
            raw_mt.append(drafts)
        translations.append(Translation(units, lang, source_lang, contents.label((source_lang, lang))))
        for engine in dict.fromkeys(engine for drafts in raw_mt for engine in drafts):
            output = [
                Unit(drafts.get(engine, ""), unit.source, unit.key, unit.doc, source_tags=unit.source_tags)
                for unit, drafts in zip(units, raw_mt, strict=True)
            ]
            translations.append(Translation(output, lang, source_lang, engine, by_engine=True))
    return ParsedFile(_dialect(root), translations, skipped=contents.skipped, warnings=contents.warnings)


def edit_xliff(root: Element, options: ReadOptions, label: str, changes: Changes) -> None:
    contents = _contents(root)
    segments = next(
        each for languages, each in contents.segments.items() if contents.label(languages) == label
    )
    for index, (text, tags) in changes.items():
        segment = segments[index]
        write_target(
            segment.source, _new_target(segment) if segment.target is None else segment.target, text, tags
        )


def _dialect(root: Element) -> str:
    declared = {f"{{{namespace}}}" for namespace in root.nsmap.values()}
    known = (name for namespace, name in _DIALECTS.items() if namespace in declared)
    return next(known, f"XLIFF {root.get('version', '')}".strip())


def _contents(root: Element) -> _Contents:
    contents = _Contents()
    # In a file that Trados has segmented, a unit without segments only holds the document's structure.
    by_trados = _dialect(root) == _DIALECTS[TRADOS] and root.find(".//{*}seg-source") is not None
    languages: Languages = (stated_language(root.get("srcLang")), stated_language(root.get("trgLang")))
    for file in root.iterchildren("{*}file"):
        languages = _languages(file, languages)
        doc = PureWindowsPath(file.get("original", "")).name or file.get("id")
        for unit in file.iter("{*}trans-unit", "{*}unit"):
            if not _is_translatable(unit):
                segments = []
            elif local_name(unit) == "unit":
                segments = list(_version_2_segments(unit, doc))
            else:
                segments = _version_1_segments(unit, doc, contents.warnings, by_trados=by_trados)
            if segments:
                contents.segments.setdefault(languages, []).extend(segments)
            elif plain_text(next(unit.iter("{*}source"), None)).strip():
                contents.skipped.append(
                    SkippedRow(f"unit {unit.get('id')}", "marked as not to be translated")
                )
    return contents


def _languages(file: Element, before: Languages) -> Languages:
    target = file.find(".//{*}trans-unit/{*}target")
    code = file.get("target-language") or (None if target is None else target.get(XML_LANG))
    return stated_language(file.get("source-language")) or before[0], stated_language(code) or before[1]


def _is_translatable(unit: Element) -> bool:
    said = unit.get("translate") or next(
        filter(None, (each.get("translate") for each in unit.iterancestors())), ""
    )
    return said != "no"


def _child(element: Element, name: str) -> Element | None:
    """Only a direct child: history and suggestions hold sources and targets of their own."""
    return next(element.iterchildren("{*}" + name), None)


def _version_2_segments(unit: Element, doc: str | None) -> Iterator[_Segment]:
    segments = list(unit.iterchildren("{*}segment"))
    for number, segment in enumerate(segments, 1):
        key = unit.get("id") if len(segments) == 1 else f"{unit.get('id')}/{segment.get('id', number)}"
        if (source := _child(segment, "source")) is not None:
            yield _Segment(unit, segment.get("id", ""), key, doc, source, _child(segment, "target"))


def _version_1_segments(
    unit: Element, doc: str | None, warnings: list[str], *, by_trados: bool
) -> list[_Segment]:
    source, target = _child(unit, "source"), _child(unit, "target")
    marks = _segment_marks(_child(unit, "seg-source"))
    if not marks:
        if source is None or by_trados:
            return []
        return [_Segment(unit, None, unit.get("resname") or unit.get("id"), doc, source, target)]
    segments = []
    for mark, paired in zip(marks, _paired_targets(unit, marks, warnings), strict=True):
        mid = mark.get("mid", "")
        key = mid if by_trados else unit.get("id") if len(marks) == 1 else f"{unit.get('id')}/{mid}"
        segments.append(_Segment(unit, mid, key, doc, mark, paired))
    return segments


def _segment_marks(element: Element | None) -> list[Element]:
    return [] if element is None else [mark for mark in element.iter("{*}mrk") if mark.get("mtype") == "seg"]


def _paired_targets(unit: Element, sources: list[Element], warnings: list[str]) -> list[Element | None]:
    """By `mid`. Some editors renumber the target's marks or drop them, and then the order has to do."""
    target = _child(unit, "target")
    spare = _segment_marks(target)
    if not spare and target is not None and plain_text(target).strip():
        if len(sources) == 1:
            return [target]
        spare = [target]
    by_mid = {mark.get("mid"): mark for mark in reversed(spare)}
    paired = [by_mid.pop(source.get("mid", ""), None) for source in sources]
    used = set(paired)
    spare = [mark for mark in spare if mark not in used]
    if not any(plain_text(mark).strip() for mark in spare):
        return paired
    paired = [spare.pop(0) if mark is None and spare else mark for mark in paired]
    left_over = "".join(f' No source is left for "{plain_text(mark)}".' for mark in spare)
    warnings.append(
        f"Unit {unit.get('id')}: the target is not segmented like the source; paired in order.{left_over}"
    )
    return paired


def _new_target(segment: _Segment) -> Element:
    if local_name(segment.source) == "source":
        target = segment.source.makeelement(segment.source.tag.removesuffix("source") + "target")
        segmented = _child(segment.unit, "seg-source")
        (segment.source if segmented is None else segmented).addnext(target)
        return target
    whole = _whole_target(segment)
    mark = next((mark for mark in _segment_marks(whole) if mark.get("mid") == segment.segment_id), None)
    return etree.SubElement(whole, segment.source.tag, attributes(segment.source)) if mark is None else mark


def _whole_target(segment: _Segment) -> Element:
    """A segmented unit's target. An empty one is first given the source's structure, without its text."""
    segmented = next(segment.source.iterancestors("{*}seg-source"))
    target = _child(segment.unit, "target")
    if target is None:
        target = segmented.makeelement(segmented.tag.removesuffix("seg-source") + "target")
        segmented.addnext(target)
    if not _segment_marks(target) and not plain_text(target).strip():
        target.text, target[:] = segmented.text, [deepcopy(child) for child in segmented]
        for mark in _segment_marks(target):
            write_target(None, mark, "", ())
    return target
