"""JSON Lines, or one JSON list, as a table: an object is a row and its keys are the headings."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from vetra.errors import VetraError
from vetra.formats import limits
from vetra.formats.decoding import decode, encode_like
from vetra.formats.tables import Row, Sheet

KeyPath = tuple[str, ...]


def json_sheet(name: str, data: bytes, encoding: str | None) -> Sheet:
    content, encoding = decode(name, data, encoding)
    records = {number: dict(_flattened(name, record)) for number, record in _records(name, content).items()}
    paths = list(dict.fromkeys(path for record in records.values() for path in record))
    if len(paths) > 1000:
        raise VetraError(f"{name} has over 1,000 different keys. Each object should be one segment.")
    # The headings stand in row 0, so that a row's number is its line's.
    rows = [Row(0, [_heading(path) for path in paths])]
    rows += [
        Row(number, [_as_text(record.get(path)) for path in paths]) for number, record in records.items()
    ]
    return Sheet("", rows if paths else [], encoding=encoding)


def edit_json(
    name: str, data: bytes, encoding: str | None, edits: Mapping[tuple[int, int, int], str]
) -> bytes:
    content, encoding = decode(name, data, encoding)
    records = _records(name, content)
    paths = list(dict.fromkeys(path for record in records.values() for path, _ in _flattened(name, record)))
    for (_, row, column), text in edits.items():
        holder = records[row + 1]
        for key in paths[column][:-1]:
            holder[key] = holder.get(key) or {}
            holder = holder[key]
        holder[paths[column][-1]] = text
    if _is_list(content):
        return encode_like(
            data, encoding, json.dumps(list(records.values()), ensure_ascii=False, indent=2) + "\n"
        )
    lines = content.split("\n")
    for _, row, _ in edits:
        lines[row] = json.dumps(records[row + 1], ensure_ascii=False) + "\r" * lines[row].endswith("\r")
    return encode_like(data, encoding, "\n".join(lines))


def _heading(path: KeyPath) -> str:
    # Many data sets hold both sides as {"translation": {"en": …, "de": …}}.
    return " ".join(path[1:] if path[0] == "translation" and path[1:] else path)


def _is_list(content: str) -> bool:
    return content.lstrip().startswith("[")


def _records(name: str, content: str) -> dict[int, dict[str, Any]]:
    if _is_list(content):
        records = dict(enumerate(_parsed(name, content, 1), 1))
    else:
        lines = enumerate(content.split("\n"), 1)
        records = {number: _parsed(name, line, number) for number, line in lines if line.strip()}
    if number := next((number for number, record in records.items() if not isinstance(record, dict)), None):
        raise VetraError(
            f'{name}, record {number}: expected an object such as {{"source": "…", "target": "…"}}.'
        )
    return records


def _parsed(name: str, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise VetraError(f"{name}, line {line}: {error.msg}. Each line should be one JSON object.") from error
    except (RecursionError, ValueError) as error:
        raise VetraError(
            f"{name}, line {first_line}: the JSON nests too deeply, or a number is too long."
        ) from error


def _flattened(name: str, record: dict[str, Any], path: KeyPath = ()) -> Iterator[tuple[KeyPath, object]]:
    if len(path) > limits.NESTING:
        raise VetraError(f"{name} nests its objects deeper than the limit of {limits.NESTING} levels.")
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(name, value, (*path, key))
        else:
            yield (*path, key), value


def _as_text(value: object) -> str:
    # JSON can spell half a surrogate pair, which no database stores.
    return "" if value is None else str(value).encode(errors="replace").decode()
