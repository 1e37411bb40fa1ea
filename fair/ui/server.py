"""Starting the server, and the data that the command opens it on."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit import net_util

from fair import request
from fair.analysis.fit import analysed
from fair.paths import APP
from fair.scenario.file import Saved
from fair.ui import keeping, process
from fair.ui.upload import Upload, begin
from fair.ui.viewer import Viewer

_opening: Saved | Upload | None = None


def open_on(file: Path | None, example: str | None, scenario: Path | None, given: Mapping[str, Any]) -> None:
    """Bad input is refused here, before the server starts. A file alone waits for its columns."""
    global _opening
    if file and not (example or scenario or request.names_columns(given)):
        question = request.asked(given).question
        _opening = Upload(file.name, file.read_bytes(), request.file_options(given), question=question)
    elif file or example or scenario or given:
        example = example or (None if file or scenario else Viewer().scenario.source.data)
        _opening = request.opened(file, example, scenario, given, every_column=True)
        analysed(_opening.dataset, _opening.scenario.question)


def welcome(viewer: Viewer) -> None:
    """A link to other data still shows that data."""
    if isinstance(_opening, Upload):
        begin(replace(_opening))
        viewer.going_to = None if st.query_params else "data"
    elif _opening:
        viewer.open(_opening)


def run(host: str, port: int | None, open_browser: bool) -> None:
    from streamlit.web.cli import main as streamlit

    # Streamlit would ask a service on the internet for this machine's public address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    options = [f"--server.address={host}"]
    options += [f"--server.port={port}"] if port else []
    options += [] if open_browser else ["--server.headless=true"]
    streamlit(["run", str(APP / "app.py"), *options], prog_name="streamlit")


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    process.read_options_once()
    if not st.get_option("server.headless"):  # under st.App, Streamlit opens none itself
        host = st.get_option("server.address")
        host = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = f"http://{host}:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    sweeping = asyncio.create_task(process.release_departed_viewers(keeping.holds_their_data))
    yield
    sweeping.cancel()
