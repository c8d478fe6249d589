"""Post-edit evidence."""
