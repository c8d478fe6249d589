"""What a column's heading says about it."""

import re
import unicodedata
from typing import NamedTuple

from vetra.formats.stated_languages import language_named
from vetra.formats.values import ColumnRole
from vetra.languages import parse_language
from vetra.text import folded

_LONGEST_HEADING = 60


def _set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SOURCE = _set_of(
    "source src original orig st msgid ausgangstext quelltext quelle ausgangssprache origen originale origem "
    "bron brontekst zdroj źródło оригинал исходный 原文 원문"
)
_TARGET = _set_of(
    "target tgt trg translation translations translated tt msgstr ref reference pe postedit postedited "
    "edited zieltext ziel zielsprache übersetzung cible traduction traducción destino traduzione tradução "
    "doel doeltekst vertaling překlad tłumaczenie перевод 译文 譯文 訳文 翻译 번역 번역문"
)
_ENGINE = _set_of("mt nmt machine hyp hypothesis engine deepl google")
_KEY = _set_of("id ids key no nr num number index idx line row segid sid resname identifier")
_DOC = _set_of("doc docs docid document file filename")
_TRANSLATOR = _set_of("translator linguist übersetzer traducteur")
_LANGUAGE = _set_of("language lang locale lp langpair")
_REMARK = _set_of(
    "comment comments note notes remark remarks status state context description date length count words "
    "chars characters limit max back backtranslation approved match type category error errors severity "
    "url domain kommentar commentaire score scores mean rating rater reviewer"
)
_FILLER = _set_of("text segment segments seg sentence string content term column texte texto of the in")
_WHOLE_HEADINGS: dict[str, ColumnRole] = {
    "scores": "scores",
    "da": "scores",
    "da score": "scores",
    "da scores": "scores",
    "translated by": "translator",
    "segment": "key",
    "seg": "key",
    "ref no": "key",
    "reference no": "key",
    "original target": "ignored",
}


class Heading(NamedTuple):
    """`Source (en-US)` has a role and a language. So do `ID`, `No`, `MT` and `DA`, as rival readings."""

    role: ColumnRole | None
    lang: str | None = None
    names_language_only: bool = False


def read_heading(text: str) -> Heading:
    text = " ".join(unicodedata.normalize("NFKC", text).split()).rstrip(":* ")
    if not text or len(text) > _LONGEST_HEADING:
        return Heading(None)
    words = words_in(text.replace("#", " no "))
    # What stands in brackets only qualifies: "Target (max 30 characters)".
    main_words = words_in(re.split(r"[(\[]", text.replace("#", " no "))[0]) or words
    role = _WHOLE_HEADINGS.get(" ".join(words)) or _role(frozenset(main_words)) or _role(frozenset(words))
    if lang := language_named(text) or _language_with_code(text):
        return Heading(role if len(words) == 1 else None, lang, names_language_only=True)
    if role in (None, "source", "target", "engine", "language"):
        lang = _language_among(text)
    if role == "language" and lang:  # "Target language (German)"
        role = _role(frozenset(words) - _LANGUAGE)
    return Heading(role, lang)


def words_in(name: str) -> list[str]:
    """The words of a heading or a file's name, whether spaces, marks or capitals part them."""
    return re.findall(r"[^\W_]+", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))


def _role(words: frozenset[str]) -> ColumnRole | None:
    if len(words) > 5:
        return None
    if words & _REMARK or (words & (_SOURCE | _TARGET) and words & _DOC and not words & _FILLER):
        return "doc" if words & _SOURCE and words & _DOC else "ignored"
    ordered: list[tuple[frozenset[str], ColumnRole]] = [
        (_LANGUAGE, "language"),
        (_TRANSLATOR, "translator"),
        (_DOC, "doc"),
        (_KEY, "key"),
        (_SOURCE, "source"),
        (_ENGINE, "engine"),
        (_TARGET, "target"),
    ]
    if {"post", "edit"} <= words or {"post", "edited"} <= words:
        return "target"
    return next((role for known, role in ordered if words & known), None)


def _language_with_code(text: str) -> str | None:
    """`de-DE German`, `German - de`."""
    first, _, rest = text.partition(" ")
    one, other = parse_language(first), parse_language(rest.strip(" -–"))
    return max(one, other, key=len) if one and other and one.split("-")[0] == other.split("-")[0] else None


def _language_among(text: str) -> str | None:
    """The language in `Source (en-US)`, `German translation` or `text_de`."""
    known = _SOURCE | _TARGET | _ENGINE | _FILLER | _LANGUAGE
    rest = re.sub(r"[^\W_]+", lambda word: "" if folded(word[0]) in known else word[0], text).strip(" _-–:./")
    return language_named(rest) or language_named(re.sub(r"^[(\[]\s*(.*?)\s*[)\]]$", r"\1", rest))
