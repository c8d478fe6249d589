"""Reading a project's settings."""

from vetra.settings import Settings
from vetra.workflows.project import Project
from vetra_db.rows import Connection, fetch
from vetra_db.tables.review import setting


def settings_of(connection: Connection) -> Settings:
    return Settings(**{row.name: row.value for row in fetch(connection, setting)})


def read_settings(project: Project) -> Settings:
    with project.reading() as connection:
        return settings_of(connection)
