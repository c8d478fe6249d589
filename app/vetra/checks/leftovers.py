"""Words that were meant for the client, not for the reader."""

from collections.abc import Iterator

import regex

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, quoted
from vetra.text import Span

_TRANSLATION = (
    r"(?:translat(?:ion|ed)|übersetzung|traduction|traducción|tradução|traduzione|vertaling|tłumaczenie"
    r"|překlad|перевод|переклад|çeviri|terjemahan|bản dịch|अनुवाद|ترجمة|翻译|翻譯|译文|翻訳|번역)"
)
_HERE_IS = (
    r"(?:here(?:['’]s| is| are)|below is|hier ist?|voici|aquí (?:está|tienes?)|aqui está|ecco|oto|zde je"
    r"|вот|ось|işte|berikut|đây là|यहाँ|إليك|以下是|以下は|다음은)"
)
_CHATBOT = regex.compile(
    rf"^\W*(?:\w[\w ]{{1,14}}[,.!，！]\s*)?{_HERE_IS}[^:：.]{{0,50}}{_TRANSLATION}[^:：.]{{0,60}}[:：]"
    rf"|^\W*(?:\w+ )?{_TRANSLATION}(?: text| in(?:to)? \w+| \(\w+\))?\W{{0,2}}[:：]"
    r"|\bas an AI(?: language)? (?:model|assistant)\b|\bas an AI,"
    r"|\bI(?:['’]m| am)? (?:cannot|can['’]t|unable to) (?:\w+ ){0,3}translat\w+"
    r"|\b(?:let me know if you|I hope this)\b[^.!]{0,50}translat\w+|```\w*",
    regex.IGNORECASE,
)
_ABOUT_TRANSLATION = regex.compile(rf"{_TRANSLATION}|translat|\bAI\b|```", regex.IGNORECASE)
_NOTE = regex.compile(
    r"[(\[（【]\s*(?:(?:translator['’]?s?['’]? (?:note|comment)|note to (?:the )?(?:client|reviewer|editor)"
    r"|anm(?:\.|erkung) ?d(?:\.|e[sr]) ?ü|n\.? ?d[eo]?l?\.? ?t\b|note d[ue] (?:la )?traduct"
    r"|nota d\w{1,2} tradu|прим(?:\.|ечание) ?пер|pozn\. ?překl|przyp\. ?tłum"
    r"|译者?注|譯者?註|訳者?注|역자 ?주|TN:|T/N\b|(?-i:TODO|TBD)\b|(?:please|pls) (?:check|confirm)"
    r"|not sure\b)[^()\[\]（）【】]*+|\?{2,}+\s*+)[)\]）】]"
    r"|\btranslator['’]?s note:.*|(?-i:\bNote): [^.]{0,80}\btranslat.*",
    regex.IGNORECASE,
)


def chatbot(bitext: Bitext) -> Iterator[Flaw]:
    """A preamble such as “Here is the translation:” is left in."""
    for line in sorted({*bitext.target.holding("[:：`]"), *bitext.target.saying("translation", "AI")}):
        text = bitext.target[line]
        match = _ABOUT_TRANSLATION.search(text) and _CHATBOT.search(text)
        if match and not _ABOUT_TRANSLATION.search(bitext.source[line]):
            # Only of an English source can it be told for sure that it does not speak of translation.
            certain = bitext.source_lang.startswith("en") and not regex.search("[:：]", bitext.source[line])
            message = f"{quoted(match[0])} reads like a chatbot's reply, not like part of the text."
            yield Flaw(line, "error" if certain else "warning", message, (Span(*match.span()),))


def translators_note(bitext: Bitext) -> Iterator[Flaw]:
    """A note or query to the client is left in."""
    for line in sorted({*bitext.target.holding(r"[(\[（【]"), *bitext.target.saying("note")}):
        if (match := _NOTE.search(bitext.target[line])) and not _NOTE.search(bitext.source[line]):
            message = f"{quoted(match[0])} reads like a translator's note."
            yield Flaw(line, "warning", message, (Span(*match.span()),))
