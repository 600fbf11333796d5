"""A child process on three pipes, which can be given up on and leaves nothing running.

The child leads a session of its own, so that one signal ends all that it started. A watchdog
sends that signal should this process die first, even by SIGKILL.
"""

import os
import select
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from imsets.runtime.errors import InputError

MAX_LINE_BYTES = 16 << 20
KEPT_ERROR_BYTES = 2000
_GRACE = 1.0  # seconds for a child that is ending to finish doing so
_WATCHDOG = 'read _; kill -s KILL -- "-$0"'


class Child:
    """Runs `main` in a fork, whose standard streams are pipes to this object."""

    def __init__(self, main: Callable[[], object]) -> None:
        if not hasattr(os, "fork"):
            raise InputError(
                "running an implementation needs Linux, macOS or WSL; --export does not"
            )
        (its_input, self._input), (self._output, its_output) = os.pipe(), os.pipe()
        self._errors, its_errors = os.pipe()
        self._ours, theirs = (
            (self._input, self._output, self._errors),
            (its_input, its_output, its_errors),
        )
        self.pid = os.fork()
        if not self.pid:
            self._become_child(main, theirs)
        for ours, its in zip(self._ours, theirs, strict=True):
            os.set_blocking(ours, False)
            os.close(its)
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._errors, select.POLLIN)
        self._unsent = b""
        self._lines: deque[bytes] = deque()
        self._ended = False
        self.unfinished = bytearray()  # output since the last line break
        self.error_output = b""
        self.status: int | None = None  # as `subprocess` gives it, if the child ended by itself

    def _become_child(self, main: Callable[[], object], pipes: tuple[int, ...]) -> None:
        status = 1
        try:
            os.setsid()
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            for number, pipe in enumerate(pipes):
                os.dup2(pipe, number)
                os.set_inheritable(number, True)
            for pipe in {*self._ours, *pipes} - {0, 1, 2}:
                os.close(pipe)
            main()
            status = 0
        except SystemExit as request:
            status = request.code if isinstance(request.code, int) else int(bool(request.code))
        except BaseException as error:
            sys.__excepthook__(type(error), error, error.__traceback__)
        finally:
            os._exit(status & 255)

    def send(self, data: bytes) -> None:
        """Queue input. What the pipe cannot take now is written while output is awaited."""
        self._unsent += data
        self._poll.register(self._input, select.POLLOUT)
        self._write()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._unsent = b""
        if not self._unsent:
            self._poll.unregister(self._input)

    def read_line(self, timeout: float) -> bytes:
        """The next line that is not blank. Raises `TimeoutError` or `EOFError` if there is none."""
        deadline = time.monotonic() + timeout
        while not self._lines:
            if self._ended:
                raise EOFError
            left = deadline - time.monotonic()
            for pipe, _ in self._poll.poll(1000 * min(max(left, 0), 60)):
                if pipe == self._input:
                    self._write()
                else:
                    self._read(pipe)
            if left <= 0 and not self._lines:
                raise TimeoutError
        return self._lines.popleft()

    def _read(self, pipe: int) -> None:
        data = os.read(pipe, 1 << 16)
        if not data:
            with suppress(KeyError):
                self._poll.unregister(pipe)
        if pipe == self._errors:
            self.error_output = (self.error_output + data)[-KEPT_ERROR_BYTES:]
            return
        self._ended = not data
        self.unfinished += data
        if self._ended or len(self.unfinished) > MAX_LINE_BYTES:
            self.unfinished += b"\n"
        elif b"\n" not in data:
            return
        *lines, rest = bytes(self.unfinished).split(b"\n")
        self._lines.extend(filter(bytes.strip, lines))
        self.unfinished = bytearray(rest)

    def stop(self, *, gently: bool = False) -> None:
        """End the child and its descendants. `gently` first lets it see the end of its input."""
        import psutil

        descendants, unclosed = [], [self._input, self._output, self._errors]
        try:
            with suppress(psutil.Error):  # those that left the session escape the group's signal
                descendants = psutil.Process(self.pid).children(recursive=True)
            if gently:
                os.close(unclosed.pop(0))
            self._await_exit(_GRACE if gently or self._ended else 0)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
            for process in descendants:
                with suppress(psutil.Error):
                    process.kill()
            self._watchdog.kill()
            self._watchdog.communicate()
            if self.status is None:
                os.kill(self.pid, signal.SIGKILL)
                os.waitpid(self.pid, 0)
            with suppress(BlockingIOError):
                self._read(self._errors)
            for pipe in unclosed:
                os.close(pipe)

    def _await_exit(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not (found := os.waitpid(self.pid, os.WNOHANG))[0]:
            if time.monotonic() >= deadline:
                return
            time.sleep(0.001)
        self.status = os.waitstatus_to_exitcode(found[1])


def run_shell(command: str) -> None:
    """Replace this process with a shell command."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would keep that
    os.execv("/bin/sh", ["/bin/sh", "-c", command])
