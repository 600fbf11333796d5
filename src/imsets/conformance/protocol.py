"""The harness's end of the JSON-lines protocol (docs/conformance.md).

Requests are sent in batches and answered in order, so the first one without a reply is the one
that hung or crashed. The implementation is then restarted, and asked the rest.
"""

import json
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from imsets.conformance.cases import Case, Json
from imsets.conformance.declaring import GREETING
from imsets.conformance.forking import FORKS, MARK, ask_restart
from imsets.runtime.errors import InputError
from imsets.runtime.processes import Child

MAX_LINE_BYTES = 16 << 20  # far above any answer; it keeps endless output from filling memory
EXCERPT = 300  # characters of foreign output that a report shows
START_FACTOR = 5  # the declaration, and each suite's first answer, get this many time-outs
_REWIND_SECONDS = 5  # after which a forking worker is replaced like any other
FATAL = ("hang", "crash", "noise")  # the kinds of reply after which the process is replaced

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Reply(NamedTuple):
    """`kind` is "answer", "error", "skip" or one of `FATAL`. Only an answer's value is not text."""

    kind: str
    value: Json
    stderr: str = ""


def excerpt(value: Json) -> str:
    """Foreign output as text of bounded length."""
    if isinstance(value, bytes | bytearray):
        value = value[: 4 * EXCERPT + 1].decode(errors="replace").strip()
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= EXCERPT else text[:EXCERPT] + "..."


def _parse(line: bytes) -> dict[str, Json]:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(line), dict):
            return message
    return {}


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _rewound(child: Child) -> bool:
    """Whether a forking worker has ended its process that answers, and is ready for another."""
    deadline, tail = time.monotonic() + _REWIND_SECONDS, b""
    with suppress(OSError):  # a time-out too
        ask_restart(child.pid)
        while data := child.read(deadline):
            if (tail := (tail + data)[-len(MARK) :]) == MARK.encode():
                return True
    return False


class Connection:
    """A running implementation, which `begin` starts whenever it is needed.

    `warm_up`, if set, is a case that it has answered, and is asked again after each restart so
    that late imports and compilation are not taken for a hang. The declaration may take `wait`.
    So may the first case of a `built_in` adapter, which imports what only one task needs.
    """

    def __init__(
        self, begin: Callable[[], Child], name: str, timeout: float, wait: float, built_in: bool
    ) -> None:
        self._begin, self._name, self.timeout, self._wait = begin, name, timeout, wait
        self._lines: deque[bytes] = deque()
        self._unfinished = bytearray()  # output since the last line break
        self._child: Child | None = None
        self._forks = FORKS and built_in
        self.first_timeout = wait if built_in else START_FACTOR * timeout
        self._loaded: Child | None = None  # a worker that waits to fork again
        self._number = 0
        self.warm_up: Case | None = None

    def start(self) -> dict[str, Json]:
        """Start the process, and return its declaration."""
        if self._loaded:
            self._child, self._loaded = self._loaded, None
            self._child.send(MARK.encode())
        else:
            self._child = self._begin()
        self._lines, self._unfinished = deque(), bytearray()
        line = self._read(self._wait)
        if isinstance(line, bytes):
            declaration = _parse(line)
            if declaration.get("protocol") == GREETING["protocol"]:
                if "refusal" in declaration:
                    raise InputError(declaration["refusal"])
                if (version := declaration.get("version")) != GREETING["version"]:
                    raise InputError(
                        f"{self._name} speaks version {excerpt(version)} of the protocol, "
                        f"not version {GREETING['version']}"
                    )
                return declaration
            line = self._give_up("noise", f"printed {excerpt(line)!r}")
        hint = "; is its output flushed, and --timeout long enough?" if line.kind == "hang" else ""
        raise InputError(
            f"{self._name} must first print {json.dumps(GREETING)[:-1]}, "
            f'"tasks": ...}} on one line, but it {line.value}{hint}\n{line.stderr}'.rstrip()
        )

    def stop(self) -> None:
        """End the process that answers, if there is one."""
        if self._child and self._forks and _rewound(self._child):
            self._child, self._loaded = None, self._child
        elif self._child:
            self.close()

    def close(self, *, gently: bool = False) -> None:
        """End every process."""
        child, self._child, self._loaded = self._child or self._loaded, None, None
        if child:
            child.stop(gently=gently)

    def ask(self, cases: Sequence[Case], timeout: float | None = None) -> Iterator[Reply]:
        """The reply to each case. A caller that does not take them all must call `stop`."""
        done = 0
        while done < len(cases):
            while not self._child:
                self.start()
                case, self.warm_up = self.warm_up, None
                if case:
                    (reply,) = self.ask([case], self.first_timeout)
                    self.warm_up = None if reply.kind in FATAL else case
            numbers = range(self._number + 1, self._number + 1 + len(cases) - done)
            self._number = numbers[-1]
            requests = map(encode, map(Case.request, cases[done:], numbers))
            self._child.error_output = b""
            self._child.send("\n".join([*requests, ""]).encode())
            for number in numbers:
                done += 1
                yield self._reply(number, timeout or self.timeout)
                if not self._child:
                    break

    def _reply(self, number: int, timeout: float) -> Reply:
        line = self._read(timeout)
        if isinstance(line, Reply):
            return line
        message = _parse(line)
        if message.get("id") == number:
            for kind in ("error", "skip"):
                if message.get(kind) is not None:
                    return Reply(kind, excerpt(message[kind]))
            return Reply("answer", message.get("answer"))
        return self._give_up("noise", f"printed {excerpt(line)!r}, which is not the reply")

    def _read(self, timeout: float) -> bytes | Reply:
        """The next line that is not blank."""
        assert self._child
        deadline, late = time.monotonic() + timeout, False
        with suppress(TimeoutError):
            while not self._lines and not late:
                late = time.monotonic() > deadline
                if not (data := self._child.read(deadline)) and not self._unfinished:
                    return self._give_up("crash", "closed its output")
                self._unfinished += data
                if not data or len(self._unfinished) > MAX_LINE_BYTES:
                    self._unfinished += b"\n"
                elif b"\n" not in data:
                    continue
                *lines, rest = bytes(self._unfinished).split(b"\n")
                self._lines.extend(filter(bytes.strip, lines))
                self._unfinished = bytearray(rest)
        if self._lines:
            return self._lines.popleft()
        if unfinished := excerpt(self._unfinished):
            return self._give_up("hang", f"printed {unfinished!r} without a line break")
        return self._give_up("hang", f"gave no answer in {timeout:g} s")

    def _give_up(self, kind: str, text: str) -> Reply:
        child = self._child
        assert child
        self.stop()
        if kind != "noise" and child.status is not None:
            kind, text = "crash", _ending(child.status)
        return Reply(kind, text, child.error_output.decode(errors="replace").strip())
