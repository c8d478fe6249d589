"""TMX 1.1 to 1.4, with any number of languages."""

from lxml import etree

from vetra.errors import VetraError
from vetra.formats.markup import read_pair, write_target
from vetra.formats.stated_languages import closest_language, stated_language
from vetra.formats.values import Changes, ParsedFile, ReadOptions, SkippedRow, Translation, Unit
from vetra.formats.xml import XML_LANG, Element, attributes
from vetra.wording import listed

DOCUMENT_PROPERTY = "x-document"
_MT_AUTHOR = "MT!"

_Entries = dict[Element, dict[str, Element]]  # each unit's texts, by language


def read_tmx(name: str, root: Element, options: ReadOptions) -> ParsedFile:
    source_lang, entries = _entries(root, options)
    languages = _languages(entries)
    targets = [lang for lang in languages if lang != source_lang]
    if len(languages) > 2 and options.source_lang and not closest_language(options.source_lang, languages):
        raise VetraError(
            f"{name} holds {listed(languages)}, but no {options.source_lang} to take as the source."
        )
    if languages and not targets:
        raise VetraError(
            f"{name} holds only {source_lang}, and no translation. Export it with both languages."
        )
    translations = [
        Translation(
            [
                _unit(entry, variants.get(source_lang), variants.get(lang))
                for entry, variants in entries.items()
            ],
            stated_language(lang),
            stated_language(source_lang),
            lang if len(targets) > 1 else "",
        )
        for lang in targets
    ]
    skipped = [
        SkippedRow(f"unit {number}", "a second text in the same language")
        for number, (entry, variants) in enumerate(entries.items(), 1)
        if len(entry.findall("{*}tuv")) > len(variants)
    ]
    return ParsedFile("TMX", translations, skipped=skipped)


def edit_tmx(root: Element, options: ReadOptions, label: str, changes: Changes) -> None:
    source_lang, by_entry = _entries(root, options)
    entries = list(by_entry.items())
    examples = {lang: variant for _, variants in entries for lang, variant in variants.items()}
    lang = label or next(lang for lang in examples if lang != source_lang)
    for index, (text, tags) in changes.items():
        entry, variants = entries[index]
        if (variant := variants.get(lang)) is None:
            language = {
                key: value for key, value in attributes(examples[lang]).items() if key in (XML_LANG, "lang")
            }
            variant = etree.SubElement(entry, examples[lang].tag, language)
        if (target := _text_of(variant)) is None:
            target = etree.SubElement(variant, variant.tag.removesuffix("tuv") + "seg")
        write_target(_text_of(variants.get(source_lang)), target, text, tags)


def _entries(root: Element, options: ReadOptions) -> tuple[str, _Entries]:
    """With the source language. A merged memory may call that `en-US` in one unit and `en-GB` in the next."""
    entries = {entry: _variants(entry) for entry in root.iter("{*}tu")}
    source_lang = _source_language(root, _languages(entries), options)
    targets = {lang for variants in entries.values() if source_lang in variants for lang in variants}
    for variants in entries.values():
        if alias := closest_language(source_lang, [lang for lang in variants if lang not in targets]):
            variants[source_lang] = variants.pop(alias)
    return source_lang, entries


def _languages(entries: _Entries) -> list[str]:
    return list(dict.fromkeys(lang for variants in entries.values() for lang in variants))


def _variants(entry: Element) -> dict[str, Element]:
    variants: dict[str, Element] = {}
    for variant in entry.iterchildren("{*}tuv"):
        code = variant.get(XML_LANG) or variant.get("lang", "")
        variants.setdefault(stated_language(code) or code.lower(), variant)
    return variants


def _source_language(root: Element, languages: list[str], options: ReadOptions) -> str:
    header = root.find("{*}header")
    stated = None if header is None else stated_language(header.get("srclang"))
    found = closest_language(options.source_lang, languages) or closest_language(stated, languages)
    return found or next(iter(languages), "")


def _text_of(variant: Element | None) -> Element | None:
    return None if variant is None else next(variant.iterchildren("{*}seg"), None)


def _unit(entry: Element, source: Element | None, target: Element | None) -> Unit:
    (source_text, source_tags), (target_text, target_tags) = read_pair(_text_of(source), _text_of(target))
    holders = [entry] if target is None else [target, entry]
    authors = [
        author for holder in holders for key in ("changeid", "creationid") if (author := holder.get(key))
    ]
    properties = {
        each.get("type", "").lower(): each.text or ""
        for holder in holders
        for each in holder.iterchildren("{*}prop")
    }
    origin = properties.get("origin") or properties.get("x-origin", "")
    return Unit(
        target_text,
        source_text,
        key=entry.get("tuid"),
        doc=properties.get(DOCUMENT_PROPERTY) or None,
        translator=next((author for author in authors if author != _MT_AUTHOR), None),
        declared_mt=_MT_AUTHOR in authors or origin.strip().upper() in ("MT", "NMT"),
        source_tags=source_tags,
        target_tags=target_tags,
    )
