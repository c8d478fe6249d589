"""The frame around the screens: menus, welcome page, navigation, settings and help."""
