"""What a player is doing, with no Textual in it. The app and plain mode share it."""
