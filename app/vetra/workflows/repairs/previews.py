"""Making sure that what is carried out is what she was shown."""

from vetra.errors import VetraError
from vetra_db import history
from vetra_db.rows import Connection


def revision_of(connection: Connection) -> int:
    return history.latest_entry_id(connection)


def require_revision(connection: Connection, revision: int) -> None:
    if revision_of(connection) != revision:
        raise VetraError("The project has changed since the preview was made. Nothing was done; start again.")
