"""The progress bar, on standard error and only where that is a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from arettic.cli.terminal import printable


class Progress:
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}"),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        self._task = self._bar.add_task("")
        self._finished = 0

    @contextmanager
    def showing(self, description: str, total: int) -> Iterator[None]:
        self._finished = 0
        self._bar.reset(self._task, description=description, total=total)
        with self._bar:
            yield

    def under_way(self, settled: int) -> None:
        self._bar.update(self._task, completed=self._finished + settled)

    def finish(self, count: int) -> None:
        self._finished += count
        self.under_way(0)

    def note(self, text: str) -> None:
        self._bar.console.print(printable(text))
