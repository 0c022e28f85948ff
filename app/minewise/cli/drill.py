"""The `minewise drill` command, which opens the training screens."""

from __future__ import annotations

import click

from minewise.cli.output import ascii_option
from minewise.cli.play import open_session, run_app
from minewise.features.training.pattern_positions import TOPICS


@click.command("drill")
@click.option("--course", is_flag=True, help="Take the course, starting at the first unfinished lesson.")
@click.option("--rush", is_flag=True, help="Solve as many positions as you can in three minutes.")
@click.option("--pattern", metavar="NAME", help="Drill one pattern, such as 1-2-1, hole or guessing.")
@ascii_option
def command(course: bool, rush: bool, pattern: str | None, ascii_only: bool) -> None:
    """Practise on your own mistakes, take the course, or drill a pattern.

    \b
    Examples:
      minewise drill
      minewise drill --pattern 1-2
    """
    if [course, rush, pattern is not None].count(True) > 1:
        raise click.UsageError("only one of --course, --rush and --pattern can be used")
    topic = "" if pattern is None else _find_topic(pattern)
    with open_session() as session:
        if topic:
            run_app(session, "pattern", topic=topic, ascii_only=ascii_only)
        elif rush:
            run_app(session, "rush", ascii_only=ascii_only)
        else:
            run_app(
                session,
                "course" if course or session.has_empty_history() else "drills",
                ascii_only=ascii_only,
            )


def _find_topic(name: str) -> str:
    """Return the pattern with this name, ignoring case, punctuation and a final "corner"."""

    def normalised(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower())).removesuffix("corner")

    for topic in TOPICS:
        if normalised(topic) == normalised(name):
            return topic
    raise click.UsageError(f"unknown pattern {name!r}; choose from: {', '.join(TOPICS)}")
