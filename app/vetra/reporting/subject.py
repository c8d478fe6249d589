"""What a report can be asked for."""

from typing import NamedTuple

FORMATS = {".pdf": "PDF", ".html": "Web page", ".xlsx": "Excel"}


class Subject(NamedTuple):
    """A delivery, a vendor, or with neither the whole project."""

    delivery: str | None = None
    vendor: str | None = None
    internal: bool = False

    @property
    def is_internal(self) -> bool:
        return self.internal or (self.delivery is None and self.vendor is None)
