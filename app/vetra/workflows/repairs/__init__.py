"""Sending repairs out, reading them back, and releasing the result."""
