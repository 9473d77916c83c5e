"""Buttons, menus and forms, and what each one does."""
