"""The dialogs. Each posts what was chosen, and writes nothing."""
