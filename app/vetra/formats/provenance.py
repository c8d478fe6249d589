"""What CAT tools record about where an XLIFF segment came from. The lack of a mark proves nothing."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vetra.formats.markup import plain_text
from vetra.formats.xml import Element

TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
MEMOQ = "{MQXliff}"
PHRASE = "{http://www.memsource.com/mxlf/2.0}"

_TRADOS_MT_ORIGINS = ("mt", "nmt", "amt")
_MT_QUALIFIERS = ("mt-suggestion", "leveraged-mt")
_MT_ORIGIN = re.compile(r"\bn?mt\b|machine.?trans", re.IGNORECASE)
_UNNAMED_ENGINE = "Embedded MT"


class Provenance(NamedTuple):
    declared_mt: bool
    translator: str | None
    raw_mt: dict[str, str]  # by engine


def phrase_users(root: Element) -> dict[str, str]:
    """Phrase names a segment's translator by number."""
    return {
        user.get("id", ""): user.get("fullname") or user.get("username", "")
        for user in root.iter(f"{PHRASE}user")
    }


def provenance(unit: Element, segment_id: str | None, users: Mapping[str, str]) -> Provenance:
    """`segment_id` is given where the unit holds several segments, or may."""
    trados = _trados_segment(unit, segment_id)
    origins = [] if trados is None else list(trados.iter(f"{TRADOS}seg", f"{TRADOS}prev-origin"))
    drafts = [
        *((each.get("origin-system"), each) for each in origins if _is_trados_mt(each)),
        *_memoq_drafts(unit),
    ]
    declared = (
        bool(drafts)
        or unit.get(f"{MEMOQ}status") == "MachineTranslated"
        or unit.get(f"{PHRASE}trans-origin") == "mt"
        or any(target.get("state-qualifier") in _MT_QUALIFIERS for target in unit.iterchildren("{*}target"))
    )
    raw_mt = {
        engine or _UNNAMED_ENGINE: text
        for engine, holder in (*drafts, *_suggestions(unit, segment_id))
        if (text := plain_text(next(holder.iterchildren("{*}target"), None))).strip()
    }
    return Provenance(declared, _translator(unit, trados, users), raw_mt)


def _trados_segment(unit: Element, segment_id: str | None) -> Element | None:
    # A segment that was split is "3 a" in the list, and "3_x0020_a" in the text.
    wanted = (segment_id or "").replace("_x0020_", " ")
    segments = unit.iter(f"{TRADOS}seg")
    return next(
        (each for each in segments if segment_id is None or each.get("id") in (wanted, segment_id)), None
    )


def _is_trados_mt(origin: Element) -> bool:
    return origin.get("origin", "").lower() in _TRADOS_MT_ORIGINS


def _memoq_drafts(unit: Element) -> Iterator[tuple[str | None, Element]]:
    for match in unit.iterchildren(f"{MEMOQ}insertedmatch"):
        source = match.get("source", "")
        if match.get("matchtype", "1" if source.startswith("MT /") else "0") == "1":
            yield source.removeprefix("MT /").strip(), match


def _suggestions(unit: Element, segment_id: str | None) -> Iterator[tuple[str | None, Element]]:
    """MT that was offered to the translator. That does not say it was used."""
    for offer in unit.iter("{*}alt-trans", "{*}match"):
        origin = offer.get("origin", "")
        meant_for = offer.get("mid") or offer.get("ref", "").rpartition("#")[2].removeprefix("t=")
        is_mt = offer.get("type") == "mt" or _MT_ORIGIN.search(origin)
        if is_mt and (meant_for == segment_id or _has_one_segment(unit)):
            yield (None if origin.lower() in ("mt", "machine-trans") else origin), offer


def _has_one_segment(unit: Element) -> bool:
    return len(unit.findall("{*}segment") or unit.findall("{*}seg-source//{*}mrk[@mtype='seg']")) <= 1


def _translator(unit: Element, trados: Element | None, users: Mapping[str, str]) -> str | None:
    if trados is not None:
        values = {value.get("key"): value.text for value in trados.iterchildren(f"{TRADOS}value")}
        return values.get("last_modified_by") or values.get("created_by")
    if phrase_user := unit.get(f"{PHRASE}modified-by") or unit.get(f"{PHRASE}created-by"):
        return users.get(phrase_user) or f"Phrase user {phrase_user}"
    return unit.get(f"{MEMOQ}translatorcommitusername") or unit.get(f"{MEMOQ}lastchanginguser") or None
