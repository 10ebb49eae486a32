"""Parsers that behave as a real one might on a hostile file. A worker imports them by name."""

import os
import signal
import threading


def stalls(document):
    threading.Event().wait()


def crashes(document):
    os.kill(os.getpid(), signal.SIGKILL)


def fills_memory(document):
    return {"content": len(bytearray(2 * 1024**3))}


def names_its_process(document):
    return {"pid": os.getpid()}


def dawdles(document):
    threading.Event().wait(0.1)
    return {}
