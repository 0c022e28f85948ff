"""The style sheets of the Textual app."""
