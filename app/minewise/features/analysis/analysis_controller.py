"""The analysis board's background work: analysing the document after each edit, and explaining cells."""

from dataclasses import dataclass
from functools import partial

from textual.message import Message

from minewise.features.analysis.analysis_text import Findings, Page, explanation, findings
from minewise.features.analysis.documents import EditorDocument
from minewise.ui.messages import Post, latest_only
from minewise.ui.runtime.jobs import Jobs


@dataclass
class PageReady(Message, bubble=False):
    """A page is ready to be shown: either the overview of the findings, or one step of an explanation."""

    findings: Findings
    page: Page


class _PageWithdrawn(Message, bubble=False):
    """Posted only to supersede a queued `PageReady` that describes an earlier document."""


class AnalysisController:
    """Tracks the document and the cell being explained. Every page it posts is about the latest document."""

    def __init__(self, jobs: Jobs, post: Post) -> None:
        self._jobs = jobs
        self._post = latest_only(post)
        self._document: EditorDocument | None = None
        self._findings: Findings | None = None
        self._asked_cell: int | None = None
        self._pages: list[Page] = []
        self._step = 0

    def set_document(self, document: EditorDocument) -> None:
        """Start to analyse a document, unless it is the current one."""
        if document != self._document:
            self._document = document
            self._findings = None
            self._asked_cell = None
            self._post(_PageWithdrawn())
            self._jobs.cancel("why")
            self._jobs.start("findings", partial(findings, document.content), self._receive_findings)

    def ask(self, cell: int | None, *, advance: bool = False) -> None:
        """Explain a cell, or return to the overview if `cell` is None.

        With `advance`, asking about the same cell again shows the next step of its explanation.
        """
        if cell != self._asked_cell:
            self._asked_cell = cell
            self._pages = []
            self._step = 0
            self._explain()
        elif advance:
            self._step += 1
            self._show(self._pages)

    def show_findings(self) -> None:
        """Stop explaining a cell, and show the overview."""
        self._asked_cell = None
        self._explain()

    def _receive_findings(self, found: Findings) -> None:
        self._findings = found
        self._show([])
        self._explain()

    def _explain(self) -> None:
        self._jobs.cancel("why")
        if self._findings and self._findings.solution and self._asked_cell is not None:
            self._jobs.start(
                "why", partial(explanation, self._findings.solution, self._asked_cell), self._show
            )
        else:
            self._show([])

    def _show(self, pages: list[Page]) -> None:
        """Post the current step of an explanation, or the overview if there are no pages."""
        self._pages = pages
        if self._findings:
            page = pages[self._step % len(pages)] if pages else self._findings.page
            self._post(PageReady(self._findings, page))
