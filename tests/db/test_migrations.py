import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from tests.building import contents, deliver
from vetra.errors import VetraError
from vetra.workflows.history import undo
from vetra.workflows.project import Project
from vetra_db import database, migrations
from vetra_db.tables import metadata

LATER_MIGRATION = f"""
import os, sqlalchemy as sa
from alembic import op
revision, down_revision = "later", "{database.REVISION}"
def upgrade():
    with op.batch_alter_table("delivery", recreate="always") as batch:
        batch.add_column(sa.Column("price", sa.Float))
    if os.environ.get("DIE_HALFWAY"):
        os.kill(os.getpid(), 9)
"""
OPEN_WITH_LATER_VERSION = """
import os, pathlib, sys
from vetra_db import database, migrations
os.environ["DIE_HALFWAY"] = "yes"
migrations.SCRIPTS, database.REVISION = pathlib.Path(sys.argv[1]), "later"
database.Database.open(pathlib.Path(sys.argv[2]))
"""


@pytest.fixture
def later_scripts(tmp_path):
    scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "scripts")
    (scripts / "versions" / "later.py").write_text(LATER_MIGRATION)
    return scripts


def delivery_columns(path):
    with closing(sqlite3.connect(path)) as connection:
        return [row[1] for row in connection.execute("PRAGMA table_info(delivery)")]


def test_the_migrations_build_the_schema_that_new_projects_get():
    assert ScriptDirectory.from_config(migrations.configuration()).get_current_head() == database.REVISION
    with create_engine("sqlite://").begin() as connection:
        command.upgrade(migrations.configuration(connection), "head")
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        definitions = dict(connection.exec_driver_sql("SELECT name, sql FROM sqlite_master").all())
    assert all("AUTOINCREMENT" in definitions[name] for name in metadata.tables)


def test_an_older_project_is_backed_up_and_migrated_with_its_history(project, later_scripts, monkeypatch):
    deliver(project, ["One."], ["Eins."])
    before = contents(project)
    project.close()
    monkeypatch.setattr(migrations, "SCRIPTS", later_scripts)
    monkeypatch.setattr(database, "REVISION", "later")
    with Project(project.path) as migrated:
        assert contents(migrated) == before
        assert undo(migrated) == "Import de"
    (backup,) = project.path.parent.glob("*.backup.vetra")
    assert "price" in delivery_columns(project.path)
    assert delivery_columns(backup) == delivery_columns(project.path)[:-1]


def test_killed_during_a_migration_the_project_is_as_it_was(project, later_scripts):
    deliver(project, ["One."], ["Eins."])
    before = contents(project)
    project.close()
    killed = subprocess.run(
        [sys.executable, "-c", OPEN_WITH_LATER_VERSION, later_scripts, project.path], capture_output=True
    )
    assert killed.returncode and not killed.stderr
    with Project(project.path) as reopened:
        assert contents(reopened) == before
    assert "price" not in delivery_columns(project.path)


def test_a_project_from_a_newer_version_is_refused_untouched(project):
    with project.writing_outside_history() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    project.close()
    before = project.path.read_bytes()
    with pytest.raises(VetraError, match="saved by a newer Vetra"):
        Project(project.path)
    assert project.path.read_bytes() == before
