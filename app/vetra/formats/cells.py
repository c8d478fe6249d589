"""New text in some cells of a table, with everything else in the file left as it is."""

import posixpath
import re
from collections.abc import Mapping
from copy import deepcopy
from io import BytesIO

from lxml import etree

from vetra.errors import VetraError
from vetra.formats.archives import Archive
from vetra.formats.decoding import decode, encode_like
from vetra.formats.delimited import joined, split_records
from vetra.formats.markup import append_text
from vetra.formats.tables import column_letter, read_sheets, table_kind
from vetra.formats.word import edit_word_tables
from vetra.formats.xml import XML_SPACE, Element, attributes, local_name, parse_xml, serialized

Edits = Mapping[tuple[int, int, int], str]
"""New text by sheet, row and column, each from 0."""

_EXCEL_CELL_CHARACTERS = 32_767
_NEEDS_EXCEL_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def edit_cells(name: str, data: bytes, encoding: str | None, edits: Edits) -> bytes:
    match table_kind(name, data):
        case "CSV":
            return _edit_delimited(name, data, encoding, edits)
        case "Word":
            return edit_word_tables(Archive(name, data), edits)
        case "OpenDocument":
            return _edit_open_document(Archive(name, data), edits)
        case "Excel":
            return _edit_excel(Archive(name, data), edits)
        case "Excel 97":
            return _edit_excel(Archive(name, _as_current_excel(name, data)), edits)


def _edit_delimited(name: str, data: bytes, encoding: str | None, edits: Edits) -> bytes:
    content, encoding = decode(name, data, encoding)
    dialect, records = split_records(name, content)
    raw = [record.raw for record in records]
    for (_, row, column), text in edits.items():
        cells = records[row].cells
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text
        raw[row] = joined(cells, dialect) + raw[row][len(raw[row].rstrip("\r\n")) :]
    return encode_like(data, encoding, "".join(raw))


def _as_current_excel(name: str, data: bytes) -> bytes:
    """Nothing maintained writes the old format, so its cells move to a new workbook, as text."""
    from xlsxwriter import Workbook

    packed = BytesIO()
    with Workbook(packed, {"in_memory": True}) as workbook:
        for sheet in read_sheets(name, data):
            written = workbook.add_worksheet(sheet.name)
            for row in sheet.rows:
                for column, cell in enumerate(row.cells):
                    if cell:
                        written.write_string(row.number - 1, column, cell)
    return packed.getvalue()


def _edit_excel(archive: Archive, edits: Edits) -> bytes:
    """The sheets' XML is edited in place, because a workbook library would drop what it does not know."""
    parts, contents, had_formula = _sheet_parts(archive), {}, False
    for index in {sheet for sheet, _, _ in edits}:
        original = archive.read(parts[index])
        root = parse_xml(archive.name, original)
        table = next(root.iterchildren("{*}sheetData"))
        rows = _numbered(table)
        for (sheet, row, column), text in edits.items():
            if sheet != index:
                continue
            if len(text.encode("utf-16-le")) > 2 * _EXCEL_CELL_CHARACTERS:
                raise VetraError(f"{archive.name}, row {row + 1}: the text is too long for an Excel cell.")
            in_row = _child_at(table, rows, row, "row", str(row + 1))
            cell = _child_at(in_row, _numbered(in_row), column, "c", f"{column_letter(column)}{row + 1}")
            had_formula |= cell.find("{*}f") is not None
            _set_excel_text(cell, text)
        contents[parts[index]] = serialized(root, original)
    return archive.replacing(contents | (_without_calculation_order(archive) if had_formula else {}))


def _without_calculation_order(archive: Archive) -> dict[str, bytes | None]:
    """Excel calls a file damaged if this cache lists a cell that has no formula, and can do without it."""
    mention = re.compile(rb"<[^<>]*calcChain\.xml[^<>]*/>")
    lists = ("[Content_Types].xml", "xl/_rels/workbook.xml.rels")
    return {"xl/calcChain.xml": None} | {part: mention.sub(b"", archive.read(part)) for part in lists}


def _sheet_parts(archive: Archive) -> list[str]:
    links = parse_xml(archive.name, archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/") for link in links}
    sheets = parse_xml(archive.name, archive.read("xl/workbook.xml")).iter("{*}sheet")
    return [
        parts[value] for sheet in sheets for key, value in attributes(sheet).items() if key.endswith("}id")
    ]


def _numbered(parent: Element) -> dict[int, Element]:
    """Rows or cells by position. One without a reference follows the one before."""
    children, position = {}, -1
    for child in parent.iterchildren("{*}row", "{*}c"):
        reference = child.get("r", "")
        if letters := reference.rstrip("0123456789"):
            position = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1
        else:
            position = int(reference) - 1 if reference else position + 1
        children[position] = child
    return children


def _child_at(
    parent: Element, children: dict[int, Element], position: int, name: str, reference: str
) -> Element:
    if position not in children:
        child = parent.makeelement(parent.tag.removesuffix(local_name(parent)) + name, {"r": reference})
        parent.insert(sum(other < position for other in children), child)
        children[position] = child
    return children[position]


def _set_excel_text(cell: Element, text: str) -> None:
    namespace = cell.tag.removesuffix("c")
    del cell[:]
    cell.set("t", "inlineStr")
    holder = etree.SubElement(
        etree.SubElement(cell, f"{namespace}is"), f"{namespace}t", {XML_SPACE: "preserve"}
    )
    holder.text = _NEEDS_EXCEL_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _edit_open_document(archive: Archive, edits: Edits) -> bytes:
    original = archive.read("content.xml")
    root = parse_xml(archive.name, original)
    for index, table in enumerate(root.findall(f".//{_OFFICE}spreadsheet/{_TABLE}table")):
        wanted = {(row, column): text for (sheet, row, column), text in edits.items() if sheet == index}
        rows = _singled_out(list(table.iter(f"{_TABLE}table-row")), "rows", {row for row, _ in wanted})
        for (row, column), text in wanted.items():
            cells = list(rows[row].iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"))
            cells.append(etree.SubElement(rows[row], f"{_TABLE}table-cell"))
            cells[-1].set(f"{_TABLE}number-columns-repeated", str(column + 2))
            cell = _singled_out(cells, "columns", {column})[column]
            rows[row].remove(rows[row][-1])  # what is left of the cells added in case the row was short
            _set_open_document_text(cell, text)
    return archive.replacing({"content.xml": serialized(root, original)})


def _singled_out(elements: list[Element], unit: str, positions: set[int]) -> dict[int, Element]:
    """OpenDocument writes a run of equal rows or cells once. This splits each position off its run."""
    attribute, found, start = f"{_TABLE}number-{unit}-repeated", {}, 0
    waiting = sorted(positions, reverse=True)
    for element in elements:
        end = start + int(element.get(attribute, "1"))
        while waiting and waiting[-1] < end:
            position = waiting.pop()
            for count in filter(None, (position - start, 1)):
                element.addprevious(piece := deepcopy(element))
                piece.set(attribute, str(count))
            del piece.attrib[attribute]
            found[position], start = piece, position + 1
            element.set(attribute, str(end - start))
        if start == end and (parent := element.getparent()) is not None:
            parent.remove(element)
        start = end
    return found


def _set_open_document_text(cell: Element, text: str) -> None:
    for attribute in attributes(cell):
        if attribute.startswith(_OFFICE) or attribute.endswith(("}value-type", "}formula")):
            del cell.attrib[attribute]
    cell.set(f"{_OFFICE}value-type", "string")
    for paragraph in cell.findall(f"{_TEXT}p"):
        cell.remove(paragraph)
    for line in text.split("\n"):
        paragraph = etree.SubElement(cell, f"{_TEXT}p")
        # Spaces collapse unless they are spelled out.
        for piece in re.split(r"(^ | $|(?<= ) )", line):
            if piece == " ":
                etree.SubElement(paragraph, f"{_TEXT}s")
            else:
                append_text(paragraph, piece)
