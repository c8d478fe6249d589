"""Lining a delivered file up with its source, side by side."""
