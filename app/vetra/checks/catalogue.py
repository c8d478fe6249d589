"""Every built-in check. To add one, write a function from a `Bitext` to its flaws, and list it here."""

from vetra.checks import (
    characters,
    completeness,
    consistency,
    language,
    leftovers,
    markup,
    numbers,
    order,
    terminology,
)
from vetra.checks.findings import Check

# Each of these says that the line is no translation of its source, which makes finer points moot.
_UNREADABLE = ("empty", "encoding", "untranslated")
_FOREIGN = (*_UNREADABLE, "script", "language")
_WRONG_TEXT = (*_FOREIGN, "alignment")

# fmt: off
CHECKS = (
    Check("empty", "Empty", "The translation is missing, or is only punctuation.", completeness.empty, forms_habits=False),
    Check("encoding", "Garbled encoding", "Letters have turned into signs such as Ã© or ???.", characters.garbled),
    Check("zawgyi", "Zawgyi encoding", "Burmese is in the old Zawgyi encoding, not Unicode.", characters.zawgyi),
    Check("untranslated", "Untranslated", "The translation is a copy of the source.", completeness.untranslated, forms_habits=False),
    Check("script", "Wrong script", "A line or the file is in another alphabet.", language.wrong_script, _UNREADABLE, forms_habits=False),
    Check("language", "Wrong language", "A line or the file is in another language.", language.wrong_language, (*_UNREADABLE, "script"), forms_habits=False),
    Check("alignment", "Out of place", "Lines are shifted or swapped against the source.", order.misplaced, _UNREADABLE),
    Check("repeated", "Repeated translation", "Different sources have one translation.", consistency.repeated_translation, _UNREADABLE),
    Check("inconsistent", "Inconsistent translation", "One source has different translations.", consistency.inconsistent_translation, _WRONG_TEXT),
    Check("copied", "Copy of another delivery", "Many long lines are the same as in another delivery.", consistency.copied_delivery),
    Check("partly-untranslated", "Partly untranslated", "A long stretch is copied from the source.", completeness.untranslated_stretch, _UNREADABLE),
    Check("length", "Too short or too long", "The length is far from what this file leads one to expect.", completeness.length, _WRONG_TEXT),
    Check("numbers", "Numbers", "A number is changed, missing or added.", numbers.numbers, _WRONG_TEXT),
    Check("addresses", "Web and e-mail addresses", "An address is changed, missing or added.", markup.addresses, ("empty",)),
    Check("placeholders", "Placeholders", "A placeholder such as %s or {name} is changed, missing or added.", markup.placeholders, ("empty",), forms_habits=False),
    Check("tags", "Tags", "A tag is missing, added or out of order.", markup.tags, ("empty",)),
    Check("brackets", "Unpaired brackets", "A bracket is opened or closed alone.", markup.brackets, _UNREADABLE),
    Check("control-characters", "Control characters", "The text holds characters that are not for reading.", characters.control_characters, ("encoding",)),
    Check("invisible-characters", "Invisible characters", "A zero-width character stands in a file that rarely has one.", characters.invisible_characters, ("encoding",)),
    Check("entities", "HTML entities", "A code such as &amp; stands for a character.", characters.entities),
    Check("csv-quoting", "Leftover CSV quoting", "The line kept the quotation marks of a CSV file.", characters.csv_quoting),
    Check("chatbot", "Chatbot's words", "A preamble such as “Here is the translation:” is left in.", leftovers.chatbot, forms_habits=False),
    Check("translator-note", "Translator's note", "A note or query to the client is left in.", leftovers.translators_note),
    Check("required-term", "Glossary term missing", "The glossary's translation of a term is not used.", terminology.required_terms, _WRONG_TEXT, forms_habits=False),
    Check("forbidden-term", "Forbidden term", "A word that the glossary forbids is used.", terminology.forbidden_terms, forms_habits=False),
)
# fmt: on
