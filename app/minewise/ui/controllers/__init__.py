"""The controllers: they call the session, and post what came of it."""
