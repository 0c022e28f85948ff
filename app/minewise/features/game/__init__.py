"""The game screen: the board in play, its status bar, the coach and the new-game dialog."""
