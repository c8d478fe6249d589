"""Each check on one line: what it must flag, and what it must leave alone."""

import unicodedata
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vetra.checks.catalogue import CHECKS
from vetra.checks.rules import Rule
from vetra.checks.running import run_checks
from vetra.checks.terms import Term
from vetra.errors import VetraError
from vetra.text import Tag

SENTENCE = "The council will vote on the new budget before the end of the year."


def found(check_id, source, target, lang="de", source_lang="en", **more):
    checks = [check for check in CHECKS if check.id == check_id]
    return run_checks([source], [target], source_lang, lang, checks=checks, **more)


def marked(findings, text):
    return [text[start:end] for finding in findings for start, end in finding.spans]


@pytest.mark.parametrize(
    ("check_id", "source", "target", "severity", "spans"),
    [
        ("empty", "Good morning.", "", "error", []),
        ("empty", "Good morning.", " ።", "error", [" ።"]),
        ("untranslated", SENTENCE, SENTENCE, "error", [SENTENCE]),
        ("untranslated", "Save changes", "Save changes", "warning", ["Save changes"]),
        ("untranslated", "Angela Merkel", "Angela Merkel", "note", ["Angela Merkel"]),
        (
            "partly-untranslated",
            SENTENCE,
            "Der Rat stimmt ab on the new budget before the end of the year.",
            "warning",
            ["on the new budget before the end of the year"],
        ),
        ("encoding", "Coffee", "Un cafÃ© noir", "error", ["Ã©"]),
        ("encoding", "It is", "Itâ€™s", "error", ["â€™"]),
        ("encoding", "Hello", "РџСЂРёРІРµС‚", "error", ["РџСЂРёРІРµС‚"]),
        ("encoding", "Hello", "Ïðèâåò", "error", ["Ïðèâåò"]),
        ("encoding", "For", "f√ºr", "error", ["√º"]),
        ("encoding", "Big", "gro\ufffd", "error", ["\ufffd"]),
        ("encoding", "Good day", "?????? ????", "warning", ["?????? ????"]),
        ("control-characters", "Yes", "\x84Ja\x94", "warning", ["\x84", "\x94"]),
        ("invisible-characters", "Yes", "J\u200ba", "note", ["\u200b"]),
        ("entities", "A & B", "A &amp; B&#39;s", "warning", ["&amp;", "&#39;"]),
        ("csv-quoting", 'Say "yes".', '"Sag ""ja""."', "warning", ['"', '""', '""', '"']),
        ("csv-quoting", "Yes, please", '"Ja, bitte"', "warning", ['"', '"']),
        ("brackets", "One (two)", "Eins (zwei", "warning", ["("]),
        ("brackets", "One (two)", "一（二))", "warning", [")"]),
        (
            "addresses",
            "See https://a.example/x.",
            "Siehe https://a.example/y.",
            "warning",
            ["https://a.example/y"],
        ),
        ("addresses", "Write to jo@a.example", "Schreib uns", "warning", []),
        ("placeholders", "Hello {name}", "Hallo {Name}", "error", ["{Name}"]),
        (
            "placeholders",
            "{n, plural, other {# by {who}}}",
            "{n, plural, other {# von {wer}}}",
            "error",
            ["{wer"],
        ),
        ("empty", "{b>Open the door<b}{2}", "{b><b}{2}", "error", ["{b><b}{2}"]),
        (
            "untranslated",
            "run the tests with make check --verbose",
            "run the tests with make check --verbose",
            "warning",
            ["run the tests with make check --verbose"],
        ),
        pytest.param(
            "language",
            "The train leaves every twenty minutes.",
            "Le train pour l'aéroport part toutes les vingt minutes.",
            "warning",
            ["Le train pour l'aéroport part toutes les vingt minutes."],
            marks=pytest.mark.skipif(not find_spec("pycld2"), reason="CLD2 has no wheel for this system"),
        ),
        ("placeholders", "%d file", "Eine Datei", "warning", []),
        ("placeholders", "%d files", "Dateien", "error", []),
        ("placeholders", "{1>Bold<1} text", "{1>Fetter Text", "error", []),
        ("tags", "<b>Stop</b>", "<b>Halt", "warning", []),
        ("tags", "<b>Stop</b>", "</b>Halt<b>", "warning", ["</b>"]),
        ("tags", "Stop", "Halt</seg>", "warning", ["</seg>"]),
        (
            "chatbot",
            "Hi",
            "Sure! Here is the German translation: Hallo",
            "error",
            ["Sure! Here is the German translation:"],
        ),
        ("chatbot", "Hi", "Hier ist die Übersetzung: Hallo", "error", ["Hier ist die Übersetzung:"]),
        ("chatbot", "Hi", "Translation: Hallo", "error", ["Translation:"]),
        ("chatbot", "Hi", "I'm sorry, but I cannot translate this.", "error", ["I cannot translate"]),
        (
            "translator-note",
            "Hi",
            "Hallo [Translator's note: a pun]",
            "warning",
            ["[Translator's note: a pun]"],
        ),
        ("translator-note", "Hi", "Hallo (Anm. d. Ü.: Wortspiel)", "warning", ["(Anm. d. Ü.: Wortspiel)"]),
    ],
)
def test_flagged(check_id, source, target, severity, spans):
    findings = found(check_id, source, target)
    assert [finding.severity for finding in findings] == [severity]
    assert marked(findings, target) == spans


@pytest.mark.parametrize(
    ("check_id", "source", "target"),
    [
        ("empty", "***", "***"),
        ("empty", "", ""),
        ("untranslated", "{biu>{1}<biu}", "{biu>{1}<biu}"),
        ("placeholders", "{n, plural, one {file} other {files}}", "{n, plural, one {Datei} other {Dateien}}"),
        ("placeholders", "{n, plural, other {of {who}}}", "{n, plural, few {od {who}} other {od {who}}}"),
        ("untranslated", "https://a.example/the/long/way/round", "https://a.example/the/long/way/round"),
        ("untranslated", "@anna @ben #weekend 2024", "@anna @ben #weekend 2024"),
        (
            "partly-untranslated",
            "He read The Lord Of The Rings And Other Tales.",
            "Er las The Lord Of The Rings And Other Tales.",
        ),
        ("encoding", "Foot", "„Fuß“"),
        ("encoding", "Summer", "«\xa0été\xa0»"),
        ("encoding", "Tomorrow", "“AMANHÃ”"),
        ("encoding", "What", "Was???"),
        ("control-characters", "One two", "Eins\tzwei\ndrei"),
        ("entities", "A &amp; B", "A &amp; B"),
        ("entities", "R&D; more", "F&E; mehr"),
        ("csv-quoting", "“Yes, please.”", '"Ja, bitte."'),
        ("brackets", "(It goes on", "(Es geht weiter"),
        ("brackets", "First", "a) Erstens :)"),
        ("addresses", "See https://a.example/x/.", "https://a.example/xを見て。"),
        ("placeholders", "%s of %d", "%2$d: %1$s"),
        ("placeholders", "50% said so", "%50'si öyle dedi, 20%de"),
        ("tags", '<a title="Home">Go</a>', '<a title="Start">Los</a>'),
        ("tags", "a < b > c", "a < b"),
        ("chatbot", "Here is the translation: hello", "Hier ist die Übersetzung: Hallo"),
        ("chatbot", "Here is the plan: wait", "Hier ist der Plan: warten"),
        ("translator-note", "All (of it)", "(todo el día)"),
    ],
)
def test_left_alone(check_id, source, target):
    assert found(check_id, source, target) == []


@pytest.mark.parametrize(
    ("source", "target", "lang"),
    [
        ("1.5 billion", "1.500 millones", "es"),
        ("2,000 people", "2 000 personnes", "fr"),
        ("2,000 people", "2.000 Leute", "de"),
        ("2000 people", "2’000 Leute", "de"),
        ("In 2018", "در ۲۰۱۸", "fa"),
        ("ten days", "10 Tage", "de"),
        ("10 days", "zehn Tage", "de"),
        ("1.5 million", "150万", "zh"),
        ("1.5 million", "15 लाख", "hi"),
        ("32,000 dead", "3万2,000人", "ja"),
        ("500,000 homes", "500 mil casas", "es"),
        ("£3.1bn", "3.100 millones", "es"),
        ("at 5 p.m.", "um 17 Uhr", "de"),
        ("at 7:30 pm", "à 19 h 30", "fr"),
        ("the 1980s", "die 80er", "de"),
        ("the 17th century", "1600-talet", "sv"),
        ("in 2018", "ปี 2561", "th"),
        ("2 to 4 inches", "5 bis 10 cm", "de"),
        ("80 degrees", "27 Grad", "de"),
        ("300 km (190 miles)", "300 km", "de"),
        ("on 9.1.2022", "am 9. Januar 2022", "de"),
    ],
)
def test_numbers_that_say_the_same(source, target, lang):
    assert found("numbers", source, target, lang) == []


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("1.5 million", "15 Millionen", "The source has 1.5 where the translation has 15."),
        ("580 yen", "280 Yen", "The source has 580 where the translation has 280."),
        ("5,000 euros", "50.000 Euro", "The source has 5,000 where the translation has 50.000."),
        ("14.5 points", "145 Punkte", "The source has 14.5 where the translation has 145."),
        ("In 2018", "Im Jahr ২০১৯", "The source has 2018 where the translation has ২০১৯."),
        ("300 km (190 miles)", "304 km", "The source has 300 and 190 where the translation has 304."),
        ("He died in 2011.", "Er starb.", "The translation lacks the number 2011."),
        ("He died.", "Er starb 2011.", "The source does not have 2011."),
    ],
)
def test_numbers_that_differ(source, target, message):
    assert [finding.message for finding in found("numbers", source, target)] == [message]


def test_a_variant_of_the_source_language_may_keep_the_text():
    assert run_checks([SENTENCE], [SENTENCE], "en", "en-GB") == []


def test_unstated_languages_are_not_taken_for_one_language():
    assert [finding.check for finding in run_checks([SENTENCE], [SENTENCE], "und", "und")] == ["untranslated"]


def test_inline_tags_are_compared():
    bold = {0: (Tag(0, "<g1>"), Tag(4, "</g1>"))}
    assert found("tags", "Stop", "Halt", source_tags=bold, target_tags=bold) == []
    (finding,) = found("tags", "Stop", "Halt", source_tags=bold, target_tags={0: bold[0][:1]})
    assert finding.message == "The translation lacks “</g1>”."


def test_spans_count_in_the_text_as_delivered():
    target = unicodedata.normalize("NFD", "사망자는 280명입니다")
    assert marked(found("numbers", "580 died", target, "ko"), target) == ["280"]


TERMS = [
    Term("card", "Karte"),
    Term("credit card", "Kreditkarte"),
    Term("account", "Konto"),
    Term("account", "Benutzerkonto"),
    Term("account", "Account", forbidden=True),
    Term("", "Handy", forbidden=True),
    Term("terms of use", "Allgemeine Bedingungen"),
    Term("president", "总统"),
]


@pytest.mark.parametrize(
    ("source", "target", "checks"),
    [
        ("Your cards", "Ihre Karten", []),
        ("Your Cards", "Ihre Tickets", ["required-term"]),
        ("Your credit card", "Ihre Kreditkarte", []),
        ("Discard the cardigan", "Weg damit", []),
        ("Two accounts", "Zwei Konten", []),
        ("The terms of\xa0use", "Die allgemeinen Bedingungen", []),
        ("Your account", "Ihr Account", ["required-term", "forbidden-term"]),
        ("Your login", "Ihr Account", []),
        ("Your phone", "Ihr handy", ["forbidden-term"]),
        ("The president", "美国总统说", []),
    ],
)
def test_glossary(source, target, checks):
    findings = [
        each
        for check in ("required-term", "forbidden-term")
        for each in found(check, source, target, terms=TERMS)
    ]
    assert [finding.check for finding in findings] == checks


def test_rules_forbid_and_require():
    rules = [Rule("Comma", "forbid", r"\s,"), Rule("Euro", "require", "€", source_pattern="EUR")]
    sources, targets = ["a, b", "5 EUR", "5 EUR", "5 USD"], ["a , b", "5 €", "5 Euro", "5 $"]
    findings = run_checks(sources, targets, "en", "de", checks=[rule.as_check() for rule in rules])
    assert [(each.check, each.line, each.spans) for each in findings] == [
        ("rule:Comma", 0, ((1, 3),)),
        ("rule:Euro", 2, ()),
    ]


def test_a_runaway_rule_stops_and_says_so(monkeypatch):
    monkeypatch.setattr("vetra.checks.rules._SECONDS", 0.02)
    check = Rule("Slow", "forbid", r"^(a|aa)+$").as_check()
    (finding,) = run_checks(["x"], ["a" * 80 + "!"], "en", "de", checks=[check])
    assert (finding.line, "took too long" in finding.message) == (None, True)


@pytest.mark.parametrize(
    "pattern", ["(", "", "x*", "((a{999}){999}){999}", "a" * 3000, "(" * 900 + ")" * 900]
)
def test_a_useless_pattern_is_refused(pattern):
    with pytest.raises(VetraError):
        Rule("Bad", "forbid", pattern).validate()


def test_every_check_describes_itself():
    assert all(check.find.__doc__.endswith(".") for check in CHECKS)
    assert len({check.id for check in CHECKS}) == len(CHECKS)


ODD_TEXT = st.text(
    st.characters(codec="utf-8") | st.sampled_from('019٣万,.:%{}<>()"&;Ã©? e\u0301'), max_size=40
)


@given(
    st.lists(st.tuples(ODD_TEXT, ODD_TEXT), max_size=6),
    st.sampled_from(["de", "my", "ja", "und", "liv", "zxx", "bku"]),
)
def test_any_text_gives_one_finding_a_check_and_line_with_spans_inside_it(pairs, lang):
    sources, targets = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    findings = run_checks(sources, targets, "en", lang, terms=TERMS)
    assert len({(each.check, each.line) for each in findings}) == len(findings)
    for each in findings:
        assert all(0 <= start <= end <= len(targets[each.line]) for start, end in each.spans)
        assert all(0 <= start <= end <= len(sources[each.line]) for start, end in each.source_spans)
