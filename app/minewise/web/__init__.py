"""The web server that lets the game be played in a browser."""
