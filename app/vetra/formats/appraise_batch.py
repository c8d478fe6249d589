"""A campaign that Appraise loads with `StartNewCampaign manifest.json --batches-json batches.json`."""

import json
from collections.abc import Mapping, Sequence
from secrets import token_hex

import langcodes

from vetra.assessment.control_items import TASK_SIZE, TaskItem

_BLOCK_SIZE = 10
_LOCAL_SERVER = "http://127.0.0.1:8000/dashboard/sso/"
_CAMPAIGN_NUMBERS = 255  # two hexadecimal digits of each rater's user name


def write_batches(
    code: str,
    tasks: Sequence[Sequence[TaskItem]],
    sources: Mapping[int, str],
    languages: Sequence[str],
    raters: int,
) -> bytes:
    """Appraise returns each item's id, and the request's code as its system."""
    source_lang, lang = map(_three_letters, languages)
    return _as_json(
        [
            {
                "task": {
                    "batchNo": number,
                    "batchSize": TASK_SIZE,
                    "randomSeed": 1,
                    "requiredAnnotations": raters,
                    "sourceLanguage": source_lang,
                    "targetLanguage": lang,
                },
                "items": [
                    {
                        "_block": position // _BLOCK_SIZE,
                        "_item": position,
                        "itemID": item.id,
                        "itemType": item.kind.value,
                        "sourceID": "source",
                        "sourceText": sources[item.id],
                        "targetID": code,
                        "targetText": item.text,
                    }
                    for position, item in enumerate(task)
                ],
            }
            for number, task in enumerate(tasks, 1)
        ]
    )


def write_manifest(code: str, tasks: int, languages: Sequence[str], raters: int) -> bytes:
    return _as_json(
        {
            "CAMPAIGN_URL": _LOCAL_SERVER,
            "CAMPAIGN_NAME": f"vetra{code}",
            # Appraise makes the raters' passwords from this.
            "CAMPAIGN_KEY": token_hex(16),
            "CAMPAIGN_NO": int(code[1:], 16) % _CAMPAIGN_NUMBERS + 1,
            "REDUNDANCY": raters,
            "TASKS_TO_ANNOTATORS": [[*map(_three_letters, languages), "uniform", tasks * raters, tasks]],
            "TASK_TYPE": "Direct",
        }
    )


def _three_letters(tag: str) -> str:
    return langcodes.get(tag).to_alpha3()


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=2).encode()
