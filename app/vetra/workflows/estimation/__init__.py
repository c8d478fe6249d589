"""Predicting quality, and reading the predictions."""
