"""One module a use case. The window and the command line both call these, and only these call vetra_db."""
