"""The errors that reach a person."""


class VetraError(Exception):
    """A refusal, in one plain message that names the file, the place and the remedy."""


class Cancelled(VetraError):
    """Raised through a progress callback when the user stops the work."""
