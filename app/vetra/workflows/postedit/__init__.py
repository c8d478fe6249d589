"""Screening deliveries for post-editing, and acting on the evidence."""
