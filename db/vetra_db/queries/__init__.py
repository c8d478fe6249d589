"""Everything that is asked of a project, one module a subject."""
