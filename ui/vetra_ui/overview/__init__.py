"""The Board, reports, sign-off and hand-over."""
