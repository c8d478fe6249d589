"""XLIFF in its dialects, TMX, PO and WMT files."""

import json
import re

import pytest

from tests.formats.delivered import MEMOQ, PHRASE, TRADOS, tmx, xliff, xliff_2
from vetra.errors import VetraError
from vetra.formats.inline import with_tags, without_tags
from vetra.formats.reading import read_file
from vetra.formats.rewriting import rewrite
from vetra.formats.values import ReadOptions, Translation
from vetra.formats.writing import write_text, write_tmx, write_xliff
from vetra.languages import require_language


def read(data, name="file.xlf", **options):
    return read_file(name, data, ReadOptions(**options))


def units(data, name="file.xlf"):
    return read(data, name).translations[0].units


def pair(source, target, attributes="", more=""):
    texts = f"<source>{source}</source><target>{target}</target>"
    return f'<trans-unit id="1" {attributes}>{texts}{more}</trans-unit>'


def segmented(target, more=""):
    marks = '<g id="9"><mrk mtype="seg" mid="1">One.</mrk> <mrk mtype="seg" mid="2">Two.</mrk></g>'
    source = f"<source>One. Two.</source><seg-source>{marks}</seg-source>"
    return f'<trans-unit id="u">{source}{target}{more}</trans-unit>'


def tu(source, target, attributes=""):
    texts = f'<tuv lang="en"><seg>{source}</seg></tuv><tuv lang="de"><seg>{target}</seg></tuv>'
    return f"<tu {attributes}>{texts}</tu>"


def repaired(data, marked, index=0):
    unit = units(data)[index]
    change = without_tags(marked, unit.source_tags + unit.target_tags)
    return rewrite("file.xlf", data, ReadOptions(), "", {index: change})


TAGGED = [
    xliff(pair('<g id="7">Red</g> car<x id="8"/>', '<x id="8"/>Auto <g id="7">rot</g>')),
    xliff(
        pair(
            '<bpt id="1" rid="1">&lt;b></bpt>Red<ept id="2" rid="1">&lt;/b></ept> car<ph id="3">{}</ph>',
            '<ph id="3">{}</ph>Auto <bpt id="1" rid="1">&lt;b></bpt>rot<ept id="2" rid="1">&lt;/b></ept>',
        )
    ),
    xliff_2(
        '<unit id="1"><segment><source><sc id="1" dataRef="b"/>Red<ec startRef="1"/> car<ph id="2"/></source>'
        '<target><ph id="2"/>Auto <sc id="3" dataRef="b"/>rot<ec/></target></segment></unit>'
    ),
    tmx(
        tu(
            '<bpt i="1" x="5"/>Red<ept i="1"/> car<ph>{0}</ph>',
            '<ph>{0}</ph>Auto <bpt i="2" x="5"/>rot<ept i="2"/>',
        )
    ),
]


@pytest.mark.parametrize("data", TAGGED)
def test_tags_stand_beside_the_text_and_match_across_languages(data):
    (unit,) = units(data)
    assert (unit.source, unit.target) == ("Red car", "Auto rot")
    assert with_tags(unit.source, unit.source_tags) == "<g1>Red</g1> car<x2/>"
    assert with_tags(unit.target, unit.target_tags) == "<x2/>Auto <g1>rot</g1>"


@pytest.mark.parametrize("data", TAGGED)
def test_a_repair_may_move_tags(data):
    (unit,) = units(repaired(data, "<g1>Rotes</g1> <i>Auto<x2/>"))
    assert unit.target == "Rotes <i>Auto"
    assert with_tags(unit.target, unit.target_tags) == "<g1>Rotes</g1> <i>Auto<x2/>"


def test_a_repair_leaves_every_other_byte_of_a_usual_file_alone():
    data = b"\xef\xbb\xbf" + TAGGED[1].replace(b"<b>", b"").replace(b"b>", b"b&gt;").replace(b" >", b">")
    data = data.replace(b'version="1.2" ', b"").replace(b"\n", b"\r\n")
    assert repaired(data, "<x2/>Wagen <g1>rot</g1>") == data.replace(b"Auto", b"Wagen")


@pytest.mark.parametrize("write", [write_tmx, lambda translation: write_xliff(translation, "news")])
def test_new_files_keep_text_tags_ids_and_documents(write):
    (unit,) = units(TAGGED[0])
    written = [unit, unit._replace(key="2", doc="other", target=" bell\x07 ", target_tags=())]
    (translation,) = read(write(Translation(written, "de", "en"))).translations
    assert translation == Translation([unit, written[1]._replace(target=" bell\ufffd ")], "de", "en")


def test_new_text_files_have_one_line_a_segment():
    (unit,) = units(xliff(pair("One", "ein\ns\u2028!")))
    assert write_text(Translation([unit, unit])) == b"ein s !\nein s !\n"


def test_segments_pair_by_mid_and_tracked_deletions_are_dropped():
    target = (
        '<target><mrk mtype="seg" mid="2">Zwei.</mrk><mrk mtype="seg" mid="1">'
        '<mrk mtype="x-sdl-deleted">Ein</mrk><mrk mtype="x-sdl-added">Eins</mrk>.</mrk></target>'
    )
    structure = '<trans-unit id="s"><source><x id="1"/></source></trans-unit>'
    assert [(u.key, u.target) for u in units(xliff(structure + segmented(target), TRADOS))] == [
        ("1", "Eins."),
        ("2", "Zwei."),
    ]


def test_renumbered_target_segments_are_not_called_empty():
    parsed = read(
        xliff(
            segmented(
                '<target><mrk mtype="seg" mid="a">Eins.</mrk><mrk mtype="seg" mid="b">Zwei.</mrk></target>'
            )
        )
    )
    assert [unit.target for unit in parsed.translations[0].units] == ["Eins.", "Zwei."]
    assert "paired in order" in parsed.warnings[0]


@pytest.mark.parametrize("target", ["", "<target/>"])
def test_a_missing_target_is_built_on_the_sources_structure(target):
    data = repaired(xliff(segmented(target)), "Zwei.", 1)
    assert [unit.target for unit in units(data)] == ["", "Zwei."]
    assert b'<target><g id="9"><mrk mtype="seg" mid="1"' in data


def test_units_not_to_be_translated_are_listed():
    parsed = read(xliff(f'<group translate="no">{pair("Logo", "Logo")}</group>{pair("One", "Eins")}'))
    assert len(parsed.translations[0].units) == 1
    assert [row.reason for row in parsed.skipped] == ["marked as not to be translated"]


def trados(origins):
    return xliff(segmented("", f'<sdl:seg-defs><sdl:seg id="1" {origins}</sdl:seg></sdl:seg-defs>'), TRADOS)


RAW = "<target>Roh</target>"
OFFER = f'<alt-trans origin="machine-trans">{RAW}</alt-trans>'


@pytest.mark.parametrize(
    ("data", "declared", "engines"),
    [
        (trados('origin="nmt">'), True, []),
        (
            trados(
                'origin="tm"><sdl:prev-origin origin="tm"><sdl:prev-origin origin="mt"/></sdl:prev-origin>'
            ),
            True,
            [],
        ),
        (trados('origin="interactive">'), False, []),
        (xliff(pair("a", "b", 'mq:status="MachineTranslated"'), MEMOQ), True, []),
        (
            xliff(
                pair(
                    "a",
                    "b",
                    more=f'<mq:insertedmatch matchtype="1" source="MT / Alpha">{RAW}</mq:insertedmatch>',
                ),
                MEMOQ,
            ),
            True,
            ["Alpha"],
        ),
        (
            xliff(pair("a", "b", more=f'<mq:insertedmatch matchtype="0">{RAW}</mq:insertedmatch>'), MEMOQ),
            False,
            [],
        ),
        (xliff(pair("a", "b", 'm:trans-origin="mt"', OFFER), PHRASE), True, ["Embedded MT"]),
        (xliff(pair("a", "b", 'm:trans-origin="tm"', OFFER), PHRASE), False, ["Embedded MT"]),
        (xliff(pair("a", "b", more=OFFER.replace("Roh", "")), PHRASE), False, []),
        (xliff(pair("a", "b").replace("<target>", '<target state-qualifier="leveraged-mt">')), True, []),
        (tmx(tu("a", "b", 'creationid="MT!"')), True, []),
        (tmx(tu("a", "b", 'creationid="T1"')), False, []),
    ],
)
def test_marks_of_mt_and_embedded_mt(data, declared, engines):
    delivery, *outputs = read(data).translations
    assert [unit.declared_mt for unit in delivery.units][:2] in ([declared], [declared, False])
    assert [(each.label, each.by_engine, each.units[0].target) for each in outputs] == [
        (engine, True, "Roh") for engine in engines
    ]


def test_a_stated_language_is_overruled_aloud():
    parsed = read(TAGGED[0], lang="fr")
    assert (parsed.translations[0].lang, parsed.warnings) == (
        "fr",
        ["The file says German, but was read as French."],
    )


def test_entities_are_never_loaded(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("private words")
    declared = f'?><!DOCTYPE xliff [<!ENTITY e SYSTEM "{private.as_uri()}">]>'.encode()
    assert units(xliff(pair("a", "&e;")).replace(b"?>", declared))[0].target == "&e;"


@pytest.mark.parametrize("depth", [150, 5000])
def test_nesting_past_the_limit_is_refused(depth):
    with pytest.raises(VetraError, match="100 levels"):
        read(xliff(pair("<g>" * depth + "</g>" * depth, "")))


def test_runaway_entities_are_refused():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(8))
    declared = f'?><!DOCTYPE xliff [<!ENTITY e0 "ha">{entities}]>'.encode()
    with pytest.raises(VetraError):
        read(xliff(pair("a", "b", 'resname="&e8;"')).replace(b"?>", declared))


def test_what_trados_writes_beyond_xmls_rules_is_read_and_kept():
    embedded = b"<header><internal-file>" + b"A" * 11_000_000 + b"</internal-file></header><body>"
    data = xliff(pair("co&#x1F;op", "alt"), TRADOS).replace(b"<body>", embedded)
    assert units(data)[0].source == "co␟op"
    assert b"<source>co&#x1F;op</source><target>neu<" in repaired(data, "neu")


def test_wmt_references_are_deliveries_and_hypotheses_engines():
    data = (
        b'<dataset><doc id="a"><src lang="en"><seg id="1">One</seg></src>'
        b'<ref lang="de" translator="A"><seg id="1">Eins</seg></ref>'
        b'<hyp system="S" language="de"><seg id="1">Ein</seg></hyp>'
        b'</doc><doc id="b"><src lang="en"><seg id="1">Two</seg></src></doc></dataset>'
    )
    reference, engine = read(data, "test.xml").translations
    assert [(u.doc, u.target, u.translator) for u in reference.units] == [("a", "Eins", "A"), ("b", "", "A")]
    assert (engine.label, engine.by_engine, engine.lang) == ("S", True, "de")
    assert (
        units(rewrite("test.xml", data, ReadOptions(), "", {1: ("Zwei", ())}), "test.xml")[1].target == "Zwei"
    )


def test_sgml_need_not_be_well_formed():
    data = b"<SRCSET srclang=any><DOC docid=d1><seg id=1>R&D < 5 &amp; more</seg></DOC></SRCSET>"
    parsed = read(data, "test.sgm")
    assert parsed.is_source
    assert [(u.doc, u.key, u.target) for u in parsed.translations[0].units] == [("d1", "1", "R&D < 5 & more")]


def test_po_plurals_and_obsolete_entries():
    data = b'msgctxt "k"\nmsgid "cat"\nmsgid_plural "cats"\nmsgstr[0] "Katze"\nmsgstr[1] "Katzen"\n'
    data += b'\n#~ msgid "old"\n'
    parsed = read(data, "de.po")
    assert [(u.key, u.source, u.target) for u in parsed.translations[0].units] == [("k", "cat", "Katze")]
    assert "plural" in parsed.skipped[0].reason
    assert rewrite("de.po", data, ReadOptions(), "", {0: ("Kater", ())}) == data.replace(
        b'"Katze"', b'"Kater"'
    )


def test_public_sample_files_are_read_and_rewritten(shared_data):
    folder = shared_data / "formats"
    for file in json.loads((folder / "expected.json").read_text("utf-8"))["files"]:
        if file["format"] == "tbx":
            continue
        name, data = file["path"], (folder / file["path"]).read_bytes()
        options = ReadOptions(
            None, *map(require_language, (file["source_language"], file["target_language"]))
        )
        translation = read_file(name, data, options).translations[0]
        found = translation.units
        targets = [re.sub(r"[ \t\r\n]+", " ", unit.target).strip() for unit in found]
        counts = (len(found), targets.count(""), sum(unit.declared_mt for unit in found))
        assert counts == (file["segments"], file["empty_targets"], file["mt_segments"] or 0), name
        assert (file["first_target"] or "") in targets, name
        changes = {index: (f"{unit.source}!", unit.source_tags) for index, unit in enumerate(found)}
        again = read_file(
            name, rewrite(name, data, options, translation.label, changes), options
        ).translations[0]
        assert [(unit.target, unit.target_tags) for unit in again.units] == list(changes.values()), name


def test_a_merged_memory_has_one_source():
    unit = '<tu><tuv xml:lang="{}"><seg>{}</seg></tuv><tuv xml:lang="de"><seg>{}</seg></tuv></tu>'
    body = unit.format("en-US", "Color", "Farbe") + unit.format("en-GB", "Lift", "Aufzug")
    data = f'<tmx><header srclang="en-US"/><body>{body}</body></tmx>'.encode()
    repaired = rewrite("a.tmx", data, ReadOptions(), "", {1: ("Fahrstuhl", ())})
    (translation,) = read(repaired, "a.tmx").translations
    assert [unit[:2] for unit in translation.units] == [("Farbe", "Color"), ("Fahrstuhl", "Lift")]


def test_utf_8_that_calls_itself_utf_16():
    unit = "<trans-unit><source>Door</source><target>Tür</target></trans-unit>"
    body = f"<xliff><file><body>{unit}</body></file></xliff>"
    data = f'<?xml version="1.0" encoding="utf-16"?>{body}'.encode()
    assert units(data)[0].target == "Tür"
    assert rewrite("a.xlf", data, ReadOptions(), "", {0: ("Türe", ())}) == data.replace(b"r</t", b"re</t")


def test_a_po_file_names_its_charset():
    header = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=KOI8-R\\n"\n'
    assert units(f'{header}msgid "Yes"\nmsgstr "Да"\n'.encode("koi8-r"), "a.po")[0].target == "Да"
