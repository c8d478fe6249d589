"""The only code that needs the `neural` extra. Reach it through `vetra.estimation.encoders`."""

import os

# Both libraries report their use to their makers unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# Only a plain download can be cancelled part of the way through.
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
