"""The real dashboard, or the one-slider page, as a process on a free loopback port."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil

from benchmarks.results import ROOT, Run

HOST = "127.0.0.1"
BASELINE = "one slider"
_START_SECONDS = 60


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    log: Path

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def memory(self) -> int:
        return self.process.memory_info().rss

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def logged_errors(self) -> list[str]:
        """One for each traceback, since not every failure reaches a viewer."""
        tracebacks = self.log.read_text(errors="replace").split("Traceback (most recent call last):\n")[1:]
        return [
            "in the server's log: " + next((line for line in text.splitlines() if line[:1].strip()), "")
            for text in tracebacks
        ]


def fairgap(run: Run) -> AbstractContextManager[Server]:
    return _serving(run, "fair", "--no-browser", "--port")


def one_slider(run: Run) -> AbstractContextManager[Server]:
    """It starts in the same folder, so it has the same Streamlit settings as the dashboard."""
    page = str(ROOT / "benchmarks" / "baselines" / "one_slider.py")
    return _serving(run, "streamlit", "run", page, "--server.headless=true", "--server.port")


@contextmanager
def _serving(run: Run, *module_up_to_port: str) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    log = run.folder / f"server-{port}.log"
    command = [sys.executable, "-m", *module_up_to_port, str(port)]
    with log.open("wb") as output, subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output) as child:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _is_up(port):
                if child.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{log.read_text(errors='replace')}")
                time.sleep(0.01)
            yield Server(port, psutil.Process(child.pid), log)
        finally:
            child.kill()  # it holds nothing to save, and an overloaded one is slow to stop politely


def _is_up(port: int) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    with suppress(OSError):
        connection.request("GET", "/_stcore/health")
        return connection.getresponse().status == 200
    return False
