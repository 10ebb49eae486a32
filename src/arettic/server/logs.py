"""Structured logs: JSON lines, or plain lines on a terminal. Both go to standard error."""

import logging
import sys
import traceback
import warnings
from contextlib import suppress

import orjson
import structlog
from structlog.typing import EventDict, Processor, WrappedLogger


class _Lines:
    """Drops a line that cannot be written. A full disk must not fail the work being logged."""

    def write(self, line: str) -> None:
        # Loggers are cached, and may outlive the stream that was standard error at their first use.
        with suppress(OSError):
            sys.stderr.write(f"{line}\n")
            sys.stderr.flush()

    debug = info = warning = error = critical = exception = write


def configure_logging(level: str) -> None:
    render: Processor = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else lambda _logger, _method, event: orjson.dumps(event, default=str).decode()
    )
    processors: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        _exception_without_message,
    ]
    structlog.configure(
        processors=[*processors, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Lines(),
        cache_logger_on_first_use=True,
    )
    # Importing trafilatura makes urllib3 warn that it lacks SOCKS, which the server never uses.
    warnings.filterwarnings("ignore", message="SOCKS support in urllib3")
    # Libraries' records get the same shape. Below a warning they may quote URLs with keys in them.
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=processors)
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _exception_without_message(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    """Keeps an exception's type and place. Its message may quote an input, a result or a key."""
    info = event.pop("exc_info", None)
    error = info[1] if isinstance(info, tuple) else sys.exception() if info is True else info
    if isinstance(error, BaseException):
        frames = "".join(traceback.format_tb(error.__traceback__))
        event["exception"] = f"{frames}{type(error).__module__}.{type(error).__qualname__}"
    return event
