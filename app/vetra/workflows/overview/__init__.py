"""The whole programme at a glance: status, scorecards, sign-off and reports."""
