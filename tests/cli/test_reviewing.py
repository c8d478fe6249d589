import json

import pytest

from tests.building import deliver

SOURCES = ["The door is open.", "The window is shut.", "The light is on."]
TARGETS = ["Die Tür ist offen.", "Das Fenster\u2028ist zu.", "Das Licht ist an."]


@pytest.fixture
def path(project):
    deliver(
        project,
        SOURCES,
        TARGETS,
        docs=["d1", "d1", "d2"],
        engines={"Engine A": ["Die Tür ist offen.", None, None]},
    )
    return project.path


@pytest.fixture
def rows(vetra, path):
    return lambda *options: [
        json.loads(line) for line in vetra("segments", path, "--json", *options).stdout.splitlines()
    ]


def test_segments_are_one_object_a_line(rows):
    first, second, _ = rows()
    expected = {
        "delivery": "de",
        "line": 1,
        "doc": "d1",
        "source": SOURCES[0],
        "target": TARGETS[0],
        "da": None,
    }
    assert (
        first.items()
        >= (expected | {"band": "unscored", "closeness": 100, "closest_engine": "Engine A"}).items()
    )
    assert (second["target"], second["closeness"]) == (TARGETS[1], None)


def test_a_decision_belongs_to_one_version(vetra, path, rows):
    vetra("decide", path, "repair", 3, "--category", "omission", "--severity", "major")
    assert [row["line"] for row in rows("--filter", "marked")] == [3]
    vetra("correct", path, 3, "Das Licht brennt.")
    assert (rows()[2]["target"], rows()[2]["decision"]) == ("Das Licht brennt.", None)
    assert "Undone: Correct line 3 of de" in vetra("undo", path).stdout
    assert (rows()[2]["target"], rows()[2]["decision"]) == (TARGETS[2], "repair")


def test_a_correction_is_checked(vetra, path, rows):
    vetra("correct", path, 3, "...")
    assert rows("--search", "light")[0]["findings"][0]["severity"] == "error"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["decide", "accept", 4], "has no line 4"),
        (["segments", "--delivery", "fr"], "The project has de"),
        (["redo"], "nothing to redo"),
    ],
)
def test_refusals_are_one_plain_message(vetra, path, arguments, message):
    result = vetra(arguments[0], path, *arguments[1:], status=1)
    assert message in result.stderr
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
