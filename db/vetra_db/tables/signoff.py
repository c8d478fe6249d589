"""Sign-offs and hand-overs."""
