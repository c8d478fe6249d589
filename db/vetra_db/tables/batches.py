"""Repair batches and what came back."""
