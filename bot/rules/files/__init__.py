"""Reading and writing what users bring: scenarios, exports and characters."""
