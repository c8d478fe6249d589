"""Metrics, edit effort and scores from elsewhere."""
