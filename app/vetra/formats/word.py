"""The tables of a Word document."""

from collections.abc import Mapping
from copy import deepcopy

from lxml import etree

from vetra.formats.archives import Archive
from vetra.formats.xml import XML_SPACE, Element, parse_xml, serialized, xml_safe

BODY = "word/document.xml"
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "\u2011"}
_TRACKED_AWAY = (f"{_W}del", f"{_W}moveFrom")


def word_tables(archive: Archive) -> list[list[list[str]]]:
    """The text of each cell, with tracked changes accepted."""
    return [
        [["" if cell is None else _text(cell) for cell in _cells(row)] for row in _rows(table)]
        for table in _tables(parse_xml(archive.name, archive.read(BODY)))
    ]


def edit_word_tables(archive: Archive, edits: Mapping[tuple[int, int, int], str]) -> bytes:
    """`edits` are keyed by table, row and column, each from 0."""
    original = archive.read(BODY)
    document = parse_xml(archive.name, original)
    tables = [_rows(table) for table in _tables(document)]
    for (table, row, column), text in edits.items():
        cells = _cells(tables[table][row])
        cell = cells[column] if column < len(cells) else None
        _set_text(etree.SubElement(tables[table][row], f"{_W}tc") if cell is None else cell, text)
    return archive.replacing({BODY: serialized(document, original)})


def _tables(document: Element) -> list[Element]:
    return list(document.iter(f"{_W}tbl"))


def _rows(table: Element) -> list[Element]:
    return [row for row in table.iter(f"{_W}tr") if next(row.iterancestors(f"{_W}tbl")) is table]


def _cells(row: Element) -> list[Element | None]:
    """A merged cell stands in its first column, so that the others keep their places."""
    cells: list[Element | None] = []
    for cell in row.findall(f"{_W}tc") or row.findall(f"{_W}sdt/{_W}sdtContent/{_W}tc"):
        span = cell.find(f"{_W}tcPr/{_W}gridSpan")
        width = "" if span is None else span.get(f"{_W}val", "")
        cells += [cell, *[None] * (min(int(width), 64) - 1 if width.isdecimal() else 0)]
    return cells


def _text(cell: Element) -> str:
    paragraphs = [each for child in cell if child.tag != f"{_W}tbl" for each in child.iter(f"{_W}p")]
    return "\n".join(
        "".join(
            (part.text or "") if part.tag == f"{_W}t" else _CHARACTERS.get(part.tag, "")
            for run in paragraph.iter(f"{_W}r")
            if next(run.iterancestors(*_TRACKED_AWAY), None) is None
            for part in run
        )
        for paragraph in paragraphs
    )


def _set_text(cell: Element, text: str) -> None:
    """The new text takes the formatting that the old one began with."""
    paragraph, *others = cell.findall(f"{_W}p") or [etree.SubElement(cell, f"{_W}p")]
    formatting = paragraph.find(f".//{_W}r/{_W}rPr")
    for other in [*others, *cell.findall(f"{_W}sdt")]:
        cell.remove(other)
    for child in [child for child in paragraph if child.tag != f"{_W}pPr"]:
        paragraph.remove(child)
    run = etree.SubElement(paragraph, f"{_W}r")
    if formatting is not None:
        run.append(deepcopy(formatting))
    for number, line in enumerate(xml_safe(text).split("\n")):
        if number:
            etree.SubElement(run, f"{_W}br")
        etree.SubElement(run, f"{_W}t", {XML_SPACE: "preserve"}).text = line
