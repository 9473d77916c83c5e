"""SQLite storage. Every function here runs inside one `Database.transact`."""
