"""The window. It calls workflows and decides nothing."""
