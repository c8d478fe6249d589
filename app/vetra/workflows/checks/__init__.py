"""Running the checks, and what the QA lead does with their findings."""
