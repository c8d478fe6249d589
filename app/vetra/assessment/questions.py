"""What Vetra asks where a score file leaves something open, and the answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vetra.errors import VetraError

Topic = Literal["delivery", "system", "ids", "rated", "out_of", "rater"]


@dataclass(frozen=True)
class Answers:
    """What the user said about a score file. Each field is an option of the command."""

    delivery: str | None = None
    system: str | None = None
    ids: str | None = None
    rated: str | None = None
    out_of: str | None = None
    rater: str | None = None


class Choice(NamedTuple):
    answer: str
    explanation: str = ""


class Question(VetraError):
    """The command prints it as a refusal that names the option; the window asks it."""

    def __init__(self, text: str, topic: Topic, choices: Sequence[Choice]) -> None:
        super().__init__(text, topic, choices)
        self.text, self.topic, self.choices = text, topic, choices

    def __str__(self) -> str:
        option = "--" + self.topic.replace("_", "-")
        lines = [f"  {_typed(answer)}   {explanation}".rstrip() for answer, explanation in self.choices]
        return "\n".join([f"{self.text} Answer with {option} and one of these:", *lines])

    def about(self, subject: str) -> "Question":
        return Question(f"{subject} {self.text}", self.topic, self.choices)


def _typed(answer: str) -> str:
    return f'"{answer}"' if " " in answer else answer
