"""DA ratings: loading them, giving them, sending out for them, and spot checks."""
