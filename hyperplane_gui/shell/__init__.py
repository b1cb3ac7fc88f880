"""The window around the tabs: menus, dialogs, files and lessons."""
