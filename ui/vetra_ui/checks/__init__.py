"""Findings, alignment and the intake summary."""
