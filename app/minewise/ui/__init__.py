"""The Textual code that features share: widgets, dialogs, the keymap and the runtime."""
