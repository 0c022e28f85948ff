"""The peer for the interface rows: the least that a Textual app can be."""

from textual.app import App
from textual.widgets import Static


class EmptyApp(App):
    presses = 0

    def compose(self):
        yield Static("presses: 0")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"presses: {self.presses}", layout=False)


if __name__ == "__main__":
    EmptyApp().run()
