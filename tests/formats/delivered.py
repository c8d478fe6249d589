"""The same few segments written in every format, as each format's usual tools would write them."""

import csv
import json
from io import BytesIO, StringIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

import docx
import polib
import xlsxwriter

XLIFF_12 = "urn:oasis:names:tc:xliff:document:1.2"
TRADOS = 'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"'
MEMOQ = 'xmlns:mq="MQXliff"'
PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0"'


def zipped(members):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def delimited(rows, separator=",", encoding="utf-8"):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def excel(**sheets):
    packed = BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True, "strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return packed.getvalue()


def word(*tables):
    document, packed = docx.Document(), BytesIO()
    for rows in tables:
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    document.save(packed)
    return packed.getvalue()


def open_document(rows):
    def cell(text):
        if not text:
            return '<table:table-cell table:number-columns-repeated="3"/>'
        return (
            f'<table:table-cell office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>'
        )

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": "<manifest/>"})


def xliff(units, namespace=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<xliff version="1.2" xmlns="{XLIFF_12}" {namespace}>\n'
        f'<file original="news.docx" source-language="en" target-language="de">'
        f"<body>\n{units}\n</body></file>\n</xliff>\n"
    ).encode()


def xliff_2(units):
    return (
        '<xliff version="2.1" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de" '
        f'xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0"><file id="f">{units}</file></xliff>'
    ).encode()


def tmx(units, source="en"):
    return (
        '<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">'
        f'<tmx version="1.4"><header srclang="{source}"/><body>{units}</body></tmx>'
    ).encode("utf-16")


def _each(pairs, pattern):
    return "\n".join(
        pattern.format(n=number, s=escape(source), t=escape(target))
        for number, (source, target) in enumerate(pairs, 1)
    )


def _table(pairs):
    return [["Source", "Target"], *map(list, pairs)]


def _po(pairs):
    catalogue = polib.POFile(wrapwidth=30)
    catalogue.metadata = {"Language": "de"}
    catalogue += [polib.POEntry(msgid=source, msgstr=target) for source, target in pairs]
    return str(catalogue).encode()


def _wmt_xml(pairs):
    source, target = (_each(pairs, f'<seg id="{{n}}">{{{side}}}</seg>') for side in "st")
    texts = f'<src lang="en">{source}</src><ref lang="de">{target}</ref>'
    return f'<dataset><doc id="d">{texts}</doc></dataset>'.encode()


_UNIT = '<trans-unit id="{n}"><source>{s}</source><target>{t}</target></trans-unit>'
_SEGMENTED = (
    '<trans-unit id="u{n}"><source>{s}</source><seg-source><mrk mtype="seg" mid="{n}">{s}</mrk></seg-source>'
    '<target><mrk mtype="seg" mid="{n}">{t}</mrk></target></trans-unit>'
)
_UNIT_2 = '<unit id="{n}"><segment><source>{s}</source><target>{t}</target></segment></unit>'
_TU = '<tu><tuv xml:lang="DE"><seg>{t}</seg></tuv><tuv xml:lang="EN"><seg>{s}</seg></tuv></tu>'
_SGML = '<refset trglang="de"><doc docid="d">\n{}\n</doc></refset>'

WRITERS = {
    "news.de": lambda pairs: "".join(f"{target}\r\n" for _, target in pairs).encode("utf-8-sig"),
    "news.sgm": lambda pairs: _SGML.format(_each(pairs, '<seg id="{n}">{t}</seg>')).encode(),
    "news.csv": lambda pairs: delimited(_table(pairs)),
    "news.tsv": lambda pairs: delimited(_table(pairs), "\t"),
    "unicode.txt": lambda pairs: delimited(_table(pairs), "\t", "utf-16"),
    "news.xlsx": lambda pairs: excel(Sheet1=_table(pairs)),
    "news.ods": lambda pairs: open_document(_table(pairs)),
    "news.docx": lambda pairs: word(_table(pairs)),
    "news.jsonl": lambda pairs: "\n".join(
        json.dumps({"translation": {"en": s, "de": t}}) for s, t in pairs
    ).encode(),
    "news.json": lambda pairs: json.dumps([{"source": s, "target": t} for s, t in pairs]).encode(),
    "news.po": _po,
    "news.xml": _wmt_xml,
    "news.tmx": lambda pairs: tmx(_each(pairs, _TU)),
    "news.xlf": lambda pairs: xliff(_each(pairs, _UNIT)),
    "news.xliff": lambda pairs: xliff_2(_each(pairs, _UNIT_2)),
    "news.sdlxliff": lambda pairs: xliff(_each(pairs, _SEGMENTED), TRADOS),
    "news.mxliff": lambda pairs: xliff(_each(pairs, _UNIT), PHRASE),
    "news.mqxlz": lambda pairs: zipped(
        {"document.mqxliff": xliff(_each(pairs, _UNIT), MEMOQ), "skeleton.xml": "<a/>"}
    ),
}
ONE_LANGUAGE = ("news.de", "news.sgm")
