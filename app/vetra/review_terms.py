"""The words of a decision: its verdict, and MQM's categories and severities."""

from enum import StrEnum


class Verdict(StrEnum):
    ACCEPT = "accept"
    REPAIR = "repair"
    UNDECIDED = "undecided"


MQM_CATEGORIES = (
    "Mistranslation",
    "Omission",
    "Addition",
    "Untranslated",
    "Terminology",
    "Grammar",
    "Spelling",
    "Punctuation",
    "Style",
    "Locale convention",
    "Markup",
    "Other",
)

MQM_PENALTIES = {"minor": 1, "major": 5, "critical": 25}
