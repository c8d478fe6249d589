"""The project file: schema, migrations, history and queries."""
