"""The command line. Commands import their workflow when they run, which keeps `--help` quick."""
