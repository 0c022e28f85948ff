"""The live game and the player's session. The app and plain mode share it, so it does not use Textual."""
