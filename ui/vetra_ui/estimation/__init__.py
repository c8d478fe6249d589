"""Predicted quality."""
