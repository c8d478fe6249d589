"""Repair batches and the release."""
