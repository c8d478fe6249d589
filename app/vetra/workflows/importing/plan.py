"""What each file of an import is taken for. She can correct all of it before anything is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import PurePath

from vetra.alignment.steps import Step
from vetra.assessment.questions import Answers
from vetra.formats.gathering import InputFile
from vetra.formats.reading import read_file
from vetra.formats.values import ParsedFile, ReadOptions
from vetra.workflows.importing.naming import named_languages


class Role(StrEnum):
    SOURCE = "Source"
    DOCUMENTS = "Document ids"
    DELIVERY = "Delivery"
    ENGINE = "Engine output"
    SCORES = "Scores"
    LEFT_OUT = "Left out"


@dataclass(frozen=True)
class PlannedFile:
    file: InputFile
    role: Role
    name: str  # of the delivery or the engine
    named_by_user: bool = False
    vendor: str = ""
    options: ReadOptions = field(default_factory=ReadOptions)
    realign: bool = False  # accept the proposed fix for a wrong line count
    steps: tuple[Step, ...] | None = None  # her own fix for it
    answers: Answers = field(default_factory=Answers)
    why_left_out: str = ""
    unreadable: str = ""  # why there are no bytes

    @property
    def path(self) -> PurePath:
        return self.file.path

    def left_out(self, why: str) -> "PlannedFile":
        return replace(self, role=Role.LEFT_OUT, why_left_out=why)

    def read(self, usual_lang: str | None = None) -> ParsedFile:
        """`usual_lang` is what the file is likely in if nothing names its language."""
        of_pair, named = named_languages(self.path)
        source_lang = self.options.source_lang or of_pair
        lang = (source_lang if self.role == Role.SOURCE else self.options.lang) or named or usual_lang
        options = replace(self.options, likely_languages=(lang, source_lang))
        return read_file(self.file.name, self.file.data, options)


def in_loading_order(files: Iterable[PlannedFile]) -> list[PlannedFile]:
    """Engine outputs and scores need their deliveries to be there."""
    return sorted(files, key=lambda planned: list(Role).index(planned.role))
