"""The project as a whole: settings, history, and a delivery's details."""
