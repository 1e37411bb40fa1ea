"""Settings of the server's process that Streamlit has no option for."""

import asyncio
import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pyarrow as pa
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import config, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from fair.read.formats.files import MOST_UPLOAD_MEGABYTES

_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # Python's own 700 is passed several times in one rerun
_SWEEPS_IN_A_WAIT = 15
_TURN = threading.RLock()
_LONGEST_WAIT_FOR_A_TURN = 0.25  # seconds
_SLOW_PAGES = ("data", "note")  # these can take seconds, and must not hold up the others


def keep_uploads_in_memory() -> None:
    """Starlette would spool an upload of over 1 MB to a temporary file on its way in."""
    MultiPartParser.spool_max_size = 2 * MOST_UPLOAD_MEGABYTES * 2**20


def shorten_collections() -> None:
    """Every viewer waits while garbage is collected, and most of that wait went on the libraries' objects."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def read_options_once() -> None:
    """Streamlit would search all its options for the theme's, six times for each rerun."""
    config.get_options_for_section = cache(config.get_options_for_section)


@contextmanager
def in_turn(page: str | None) -> Iterator[None]:
    """Reruns that overlap share one interpreter and all finish late. In a queue, most finish early."""
    has_turn = page not in _SLOW_PAGES and _TURN.acquire(timeout=_LONGEST_WAIT_FOR_A_TURN)
    try:
        yield
    finally:
        if has_turn:
            _TURN.release()


def release_upload(file_id: str) -> None:
    """Streamlit would hold its own copy until the viewer leaves."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


async def release_departed_viewers(can_be_restored: Callable[[Any], bool]) -> None:
    """Streamlit frees their data only when another leaves and garbage is then collected."""
    pa.set_memory_pool(pa.system_memory_pool())  # the one that NumPy uses too, so one call trims both
    while True:
        await asyncio.sleep(max(st.get_option("server.disconnectedSessionTTL") / _SWEEPS_IN_A_WAIT, 1))
        try:
            _end_sessions(can_be_restored)
        except (AttributeError, TypeError):
            logging.getLogger(__name__).exception("This Streamlit keeps departed viewers elsewhere.")
            return
        gc.collect()
        pa.default_memory_pool().release_unused()


def _end_sessions(can_be_restored: Callable[[Any], bool]) -> None:
    """Emptied as well as dropped, since an idle server still refers to the last one."""
    departed = runtime.get_instance()._session_mgr._session_storage._cache  # type: ignore[attr-defined]
    ended = [info for _id, info in departed.expire()]
    ended += [
        departed.pop(name) for name, info in departed.items() if can_be_restored(info.session.session_state)
    ]
    for info in ended:
        info.session.shutdown()
        info.session.session_state.clear()
