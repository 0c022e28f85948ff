"""The slow work behind the analysis board: findings that follow each edit, and explanations of cells."""

from dataclasses import dataclass
from functools import partial

from textual.message import Message

from minewise.features.analysis.analysis_text import Findings, Page, explanation, findings
from minewise.features.analysis.documents import EditorDocument
from minewise.ui.messages import Post, latest_only
from minewise.ui.runtime.jobs import Jobs


@dataclass
class PageReady(Message, bubble=False):
    """What to show now: the findings' own page, or one of an explanation."""

    findings: Findings
    page: Page


class _Withdrawal(Message, bubble=False):
    """Takes back a page on an earlier draft that is still in the queue."""


class AnalysisController:
    """Follows a draft and the cell that is asked about. What it posts is always of the latest draft."""

    def __init__(self, jobs: Jobs, post: Post) -> None:
        self._jobs = jobs
        self._post = latest_only(post)
        self._document: EditorDocument | None = None
        self._findings: Findings | None = None
        self._asked: int | None = None
        self._pages: list[Page] = []
        self._step = 0

    def follow(self, document: EditorDocument) -> None:
        if document != self._document:
            self._document = document
            self._findings = None
            self._asked = None
            self._post(_Withdrawal())
            self._jobs.cancel("why")
            self._jobs.start("findings", partial(findings, document), self._found)

    def ask(self, cell: int | None, *, goes_on: bool = False) -> None:
        """Explain a cell, or with None go back to the findings. Asking again `goes_on` to the next step."""
        if cell != self._asked:
            self._asked = cell
            self._pages = []
            self._step = 0
            self._explain()
        elif goes_on:
            self._step += 1
            self._show(self._pages)

    def show_findings(self) -> None:
        self._asked = None
        self._explain()

    def _found(self, found: Findings) -> None:
        self._findings = found
        self._show([])
        self._explain()

    def _explain(self) -> None:
        self._jobs.cancel("why")
        if self._findings and self._findings.solution and self._asked is not None:
            self._jobs.start("why", partial(explanation, self._findings.solution, self._asked), self._show)
        else:
            self._show([])

    def _show(self, pages: list[Page]) -> None:
        self._pages = pages
        if self._findings:
            self._post(
                PageReady(self._findings, pages[self._step % len(pages)] if pages else self._findings.page)
            )
