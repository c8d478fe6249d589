"""Post-edit screening and rulings."""
