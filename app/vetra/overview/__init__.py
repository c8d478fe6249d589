"""Where deliveries and vendors stand: criteria, next steps and scorecards, as pure functions."""
