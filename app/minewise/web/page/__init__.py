"""The static files of the page that a browser loads."""
