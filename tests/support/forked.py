"""Processes forked from one that has the server imported, which is most of a start's time."""

import multiprocessing
import os
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from arettic.cli import main

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.support.preloaded"])


class ForkedProcess:
    """Runs `target(*arguments)` in a session of its own. Its methods are those of `Popen`.

    Its output goes to the file at `log_path`, or else `streams` has the descriptors of its
    standard input, output and error.
    """

    def __init__(self, target, *arguments, env, cwd, log_path=None, streams=None):
        with ExitStack() as stack:
            if log_path:
                nothing = stack.enter_context(Path(os.devnull).open())
                log = stack.enter_context(log_path.open("a"))
                streams = nothing.fileno(), log.fileno(), log.fileno()
            # multiprocessing passes a connection's descriptor to the child, whatever it is open on.
            passed = [stack.enter_context(Connection(os.dup(stream))) for stream in streams]
            self._process = _context.Process(
                target=_main, args=(target, arguments, dict(env), cwd, passed)
            )
            self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.returncode is not None, f"still running after {timeout} s"
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class PipedProcess(ForkedProcess):
    """A forked process with text pipes as its `stdin`, `stdout` and `stderr`."""

    def __init__(self, target, *arguments, env, cwd="."):
        (its_in, our_in), (our_out, its_out), (our_err, its_err) = (os.pipe() for _ in range(3))
        streams = its_in, its_out, its_err
        super().__init__(target, *arguments, env=env, cwd=cwd, streams=streams)
        for stream in streams:
            os.close(stream)
        self.stdin = os.fdopen(our_in, "w")
        self.stdout, self.stderr = os.fdopen(our_out), os.fdopen(our_err)

    def communicate(self):
        self.stdin.close()
        with ThreadPoolExecutor(1) as thread:
            errors = thread.submit(self.stderr.read)
            output = self.stdout.read()
        self.wait()
        return output, errors.result()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.wait()
        for pipe in (self.stdin, self.stdout, self.stderr):
            pipe.close()


def output_of(target, *arguments, env, status=0):
    """Runs the target to its end, and gives what it printed."""
    with PipedProcess(target, *arguments, env=env) as process:
        output, errors = process.communicate()
    assert process.returncode == status, output + errors
    return output


def run_command(*arguments):
    """A target that does what `arettic ARGUMENTS` does."""
    sys.argv = ["arettic", *map(str, arguments)]
    main()


def run_program(source):
    """A target that does what `python -c SOURCE` does."""
    exec(compile(source, "<program>", "exec"), {"__name__": "__main__"})


def _main(target, arguments, env, cwd, streams):
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    for number, stream in enumerate(streams):
        with stream:
            os.dup2(stream.fileno(), number)
    sys.stdin = os.fdopen(0, closefd=False)
    # A suite that is run in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    target(*arguments)
