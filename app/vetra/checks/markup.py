"""What must pass through translation unchanged or in pairs: addresses, placeholders, tags and brackets."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, Severity, quoted
from vetra.lines import Lines, indexes
from vetra.text import WRITTEN_TAG, Span, Tag
from vetra.wording import listed

_URL = r"(?:https?://|ftp://|(?<![a-z])www\.)[-\w.~:/?#@!$&*+,;=%]*[\w=]"
_EMAIL = r"(?<![-\w.+])[-\w.+]++@[-\w]++(?:\.\w++(?:-\w++)*)+"
_ADDRESS = regex.compile(f"{_URL}|{_EMAIL}", regex.ASCII | regex.IGNORECASE)
_PLACEHOLDER = regex.compile(
    r"(?<![\d%])%(?:\d+\$|\(\w+\))?[-+0#]?\d*(?:\.\d+)?l{0,2}[sdifu@](?![a-z])"
    r"|\{\{ ?[\w.]+ ?\}\}|\$?\{[\w.]*(?::[^{}\s]*)?\}"
    rf"|{WRITTEN_TAG.pattern}"
)
_SINGULAR_COUNT = regex.compile(r"(?:%d|%\((?:count|counter|n|num)\)[ds]|\{(?:count|n)\}) [a-z]++(?<!s)")
_ICU_CHOICE = regex.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_ICU_BRACE = regex.compile(r"\{\s*(?P<name>\w*)|\}")
_TAG = regex.compile(r"</?[a-zA-Z][\w:-]*(?:\s+[\w:-]+=(?:\"[^\"<>]*\"|'[^'<>]*'|\w+))*\s*/?>", regex.ASCII)
_ATTRIBUTES = regex.compile(r"\s[^>]*?(?=/?>)")
_ARGUMENT_NUMBER = regex.compile(r"(?<=%)\d+\$")
_BRACKETS = (("(（", ")）"), ("[［【", "]］】"), ("{｛", "}｝"))
_NO_BRACKET = regex.compile(r"[:;]-?[()](?!\w)|(?<=^\s*\w{1,2}\.?)\)")  # a smiley, or a list's "a)"


class _Piece(NamedTuple):
    text: str
    span: Span


def without_markup(text: str) -> str:
    """With spaces in place of addresses, placeholders and tags, so that offsets hold."""
    for signs, pattern in (("/@w", _ADDRESS), ("%{}", _PLACEHOLDER), ("<", _TAG)):
        if any(sign in text for sign in signs):
            text = _blanked(pattern, text)
    return text


def addresses(bitext: Bitext) -> Iterator[Flaw]:
    """An address is changed, missing or added."""

    def likely(lines: Lines) -> set[int]:
        return {*lines.holding("@"), *lines.holding("/", "/"), *lines.holding("[wW]", "[wW]", r"\.")}

    for line in sorted(likely(bitext.source) | likely(bitext.target)):
        source, target = _pieces(_ADDRESS, bitext.source[line]), _pieces(_ADDRESS, bitext.target[line])
        yield from _differences(line, "warning", source, target)


def placeholders(bitext: Bitext) -> Iterator[Flaw]:
    """A placeholder such as %s or {name} is changed, missing or added."""

    def pieces(text: str) -> list[_Piece]:
        if _ICU_CHOICE.search(text):
            return _icu_arguments(text)
        # Numbering the arguments is how a translator reorders them.
        found = _pieces(_PLACEHOLDER, _blanked(_ADDRESS, text))
        return [_Piece(_ARGUMENT_NUMBER.sub("", piece.text), piece.span) for piece in found]

    for line in sorted({*bitext.source.holding("[%{}]", r"\S"), *bitext.target.holding("[{}]")}):
        source, target = pieces(bitext.source[line]), pieces(bitext.target[line])
        # The singular of a plural message may spell out its count: "%d file" as "Eine Datei".
        may_be_spelled = len(source) == 1 and not target and _SINGULAR_COUNT.search(bitext.source[line])
        yield from _differences(line, "error" if source and not may_be_spelled else "warning", source, target)


def _icu_arguments(text: str) -> list[_Piece]:
    """In `{n, plural, one {file} other {files}}` every second level of braces is wording.

    Each argument counts once, because languages differ in how many plural forms repeat it.
    """
    arguments, depth = {}, 0
    for brace in _ICU_BRACE.finditer(text):
        depth += -1 if brace[0] == "}" else 1
        if brace["name"] and depth % 2:
            arguments[brace["name"]] = _Piece(f"{{{brace['name']}}}", Span(*brace.span()))
    return list(arguments.values())


def tags(bitext: Bitext) -> Iterator[Flaw]:
    """A tag is missing, added or out of order."""

    def pieces(text: str, inline: Iterable[Tag]) -> list[_Piece]:
        # Attributes such as a title are there to be translated.
        typed = [
            _Piece(_ATTRIBUTES.sub("", piece.text), piece.span)
            for piece in _pieces(_TAG, _blanked(_PLACEHOLDER, text))
        ]
        return typed + [_Piece(tag.code, _beside(text, tag.offset)) for tag in inline]

    typed = {*bitext.source.holding("<"), *bitext.target.holding("<")}
    for line in sorted({*typed, *bitext.source_tags, *bitext.target_tags}):
        source = pieces(bitext.source[line], bitext.source_tags.get(line, ()))
        target = pieces(bitext.target[line], bitext.target_tags.get(line, ()))
        if flaws := list(_differences(line, "warning", source, target)):
            yield from flaws
        elif (early := _closed_too_early(target)) and not _closed_too_early(source):
            yield Flaw(line, "warning", f"{quoted(early.text)} comes before its opening tag.", (early.span,))


def brackets(bitext: Bitext) -> Iterator[Flaw]:
    """A bracket is opened or closed alone."""
    for opening, closing in _BRACKETS:
        opens, closes = f"[{regex.escape(opening)}]", f"[{regex.escape(closing)}]"
        # A bracket may close in the next line, and then the source shows it.
        paired_in_source = bitext.source.count(opens) == bitext.source.count(closes)
        for line in indexes(paired_in_source & (bitext.target.count(opens) != bitext.target.count(closes))):
            text = bitext.target[line]
            if alone := _unpaired(text, opening, closing):
                spans = tuple(Span(position, position + 1) for position in alone)
                yield Flaw(line, "warning", f"The bracket {quoted(text[alone[0]])} has no partner.", spans)


def _unpaired(text: str, opening: str, closing: str) -> list[int]:
    still_open: list[int] = []
    never_opened = []
    for position, character in enumerate(_blanked(_NO_BRACKET, without_markup(text))):
        if character in opening:
            still_open.append(position)
        elif character in closing and still_open:
            still_open.pop()
        elif character in closing:
            never_opened.append(position)
    return never_opened + still_open


def _blanked(pattern: regex.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), text)


def _pieces(pattern: regex.Pattern[str], text: str) -> list[_Piece]:
    return [_Piece(match[0], Span(*match.span())) for match in pattern.finditer(text)]


def _beside(text: str, offset: int) -> Span:
    """An inline tag takes no room in the text, so the character next to it is marked."""
    start = max(0, min(offset, len(text) - 1))
    return Span(start, min(start + 1, len(text)))


def _closed_too_early(pieces: list[_Piece]) -> _Piece | None:
    opened: Counter[str] = Counter()
    for piece in pieces:
        name = piece.text.replace("</", "<")
        opened[name] += 1 if name == piece.text else -1
        if opened[name] < 0:
            return piece
    return None


def _differences(line: int, severity: Severity, source: list[_Piece], target: list[_Piece]) -> Iterator[Flaw]:
    if missing := _surplus(source, target):
        message = f"The translation lacks {listed([quoted(piece.text) for piece in missing])}."
        yield Flaw(line, severity, message, (), tuple(piece.span for piece in missing))
    if added := _surplus(target, source):
        message = f"The source does not have {listed([quoted(piece.text) for piece in added])}."
        yield Flaw(line, severity, message, tuple(piece.span for piece in added))


def _surplus(these: list[_Piece], those: list[_Piece]) -> list[_Piece]:
    unmatched = Counter(piece.text for piece in those)
    surplus = []
    for piece in these:
        unmatched[piece.text] -= 1
        if unmatched[piece.text] < 0:
            surplus.append(piece)
    return surplus
