"""Reading any file of translations."""

from dataclasses import replace

from vetra.errors import VetraError
from vetra.formats import limits
from vetra.formats.catalogue import format_of
from vetra.formats.decoding import is_code_page
from vetra.formats.stated_languages import closest_language
from vetra.formats.values import ParsedFile, ReadOptions, Translation
from vetra.languages import code_pages_of, language_name, same_language
from vetra.wording import listed


def read_file(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    """`options.lang` picks one language of several, and otherwise overrules what the file says."""
    limits.check_file_size(name, len(data))
    parsed = _parsed(name, data, options)
    translations = [translation for translation in parsed.translations if translation.units]
    if not translations:
        raise VetraError(f"{name} holds no segments. Check that it is the right file.")
    if all(
        unit.source is not None and not unit.source.strip() for each in translations for unit in each.units
    ):
        raise VetraError(
            f"{name} has a place for the source, but no source text. Ask for it with both languages."
        )
    for translation in translations:
        _check_lengths(name, translation)
    translations = _in_language(name, translations, options.lang)
    overruled = {
        f"The file says {language_name(stated)}, but was read as {language_name(given)}."
        for each in translations
        for stated, given in ((each.lang, options.lang), (each.source_lang, options.source_lang))
        if stated and given and not same_language(stated, given)
    }
    translations = [
        replace(each, lang=options.lang or each.lang, source_lang=options.source_lang or each.source_lang)
        for each in translations
    ]
    return replace(parsed, translations=translations, warnings=[*parsed.warnings, *sorted(overruled)])


def _parsed(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    """A file's headings may name its languages, and those say which code pages it can be in."""
    read = format_of(name, data, options).read
    parsed = read(name, data, options)
    if options.encoding or not is_code_page(parsed.encoding):
        return parsed
    languages = tuple(lang for each in parsed.translations for lang in _languages_in(each, options))
    if code_pages_of(languages) == code_pages_of(options.likely_languages):
        return parsed
    return read(name, data, replace(options, likely_languages=languages))


def _languages_in(translation: Translation, options: ReadOptions) -> list[str | None]:
    lang, source_lang, *_ = (*options.likely_languages, None, None)
    own = translation.lang or options.lang or lang
    if all(unit.source is None for unit in translation.units[:1]):
        return [own]
    return [own, translation.source_lang or options.source_lang or source_lang]


def _check_lengths(name: str, translation: Translation) -> None:
    for number, unit in enumerate(translation.units, 1):
        if len(unit.target) > limits.SEGMENT_CHARACTERS or len(unit.source or "") > limits.SEGMENT_CHARACTERS:
            raise VetraError(
                f"{name}, segment {number:,} is longer than the limit of {limits.SEGMENT_CHARACTERS:,} "
                "characters. Check that the file has one segment a line or row."
            )


def _in_language(name: str, translations: list[Translation], lang: str | None) -> list[Translation]:
    offered = list(dict.fromkeys(translation.lang for translation in translations if translation.lang))
    if lang is None or len(offered) < 2:
        return translations
    if not (chosen := closest_language(lang, offered)):
        names = listed([language_name(tag) for tag in offered], 10)
        raise VetraError(f"{name} holds {names}, but no {language_name(lang)}. Choose one of those.")
    return [translation for translation in translations if translation.lang == chosen]
