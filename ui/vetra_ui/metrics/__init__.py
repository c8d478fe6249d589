"""Metrics and edit effort."""
