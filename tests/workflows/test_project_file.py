import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.building import contents, deliver
from vetra.errors import VetraError
from vetra.workflows.project import Project, opened_or_created
from vetra.workflows.texts import list_deliveries
from vetra_db import database
from vetra_db.tables.review import setting

NOBODY = 65534


def test_a_closed_project_is_one_file_that_can_be_copied(tmp_path):
    path = tmp_path / "own" / "100% #1 ünï?.vetra".replace("?", "" if os.name == "nt" else "?")
    with Project.create(path) as project:
        deliver(project, ["One."], ["Eins."])
    assert list(path.parent.iterdir()) == [path]
    with Project(Path(shutil.copy(path, tmp_path / "copy.vetra"))) as copy:
        assert [delivery.name for delivery in list_deliveries(copy)] == ["de"]


@pytest.mark.parametrize("data", [b"", b"Hello, this is only a text file." * 20, "another database"])
def test_a_file_that_is_no_project_is_refused_untouched(tmp_path, data):
    path = tmp_path / "other.vetra"
    if isinstance(data, bytes):
        path.write_bytes(data)
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("CREATE TABLE recipe (name)")
    before = path.read_bytes()
    with pytest.raises(VetraError, match=r"other\.vetra is not a Vetra project"), opened_or_created(path):
        pass
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_a_project_cut_short_is_called_damaged(project):
    project.close()
    project.path.write_bytes(project.path.read_bytes()[:10_000])
    with pytest.raises(VetraError, match="damaged"):
        Project(project.path)


def test_a_project_made_for_a_refused_import_is_not_left_behind(tmp_path):
    with pytest.raises(VetraError), opened_or_created(tmp_path / "new.vetra"):
        raise VetraError("Refused.")
    assert not list(tmp_path.iterdir())


def test_a_full_disk_is_named_and_changes_nothing(project):
    with pytest.raises(VetraError, match="disk is full"), project.change("Too much") as change:
        change.connection.exec_driver_sql("PRAGMA max_page_count = 1")  # SQLite then fails as on a full disk
        change.insert_row(setting, name="small", value=1)
        change.insert_row(setting, name="large", value="x" * 1_000_000)
    assert not any(contents(project).values())


def test_a_second_writer_is_told_to_wait(project, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with project.change("First"), Project(project.path) as second:
        assert list_deliveries(second) == []
        with pytest.raises(VetraError, match="being changed by another"):
            deliver(second, ["One."], ["Eins."])


@pytest.mark.skipif(os.name == "nt", reason="a folder's mode bits mean nothing on Windows")
def test_in_a_read_only_folder_a_project_can_be_read_but_not_changed():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kept.vetra")
        with Project.create(path, "tester") as project:
            deliver(project, ["One."], ["Eins."])
        path.parent.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or NOBODY)  # root may write anywhere
        try:
            with Project(path, "tester") as project:
                assert len(list_deliveries(project)) == 1
                with pytest.raises(VetraError, match="read-only"):
                    deliver(project, ["Two."], ["Zwei."], name="other")
            with pytest.raises(VetraError, match="could not be created"):
                Project.create(path.with_name("new.vetra"), "tester")
        finally:
            os.seteuid(user)
            path.parent.chmod(0o755)
