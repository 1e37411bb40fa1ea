"""What the server relies on in Streamlit and Starlette, beyond their documented options."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import config

from fair.paths import APP
from fair.ui import process


def test_streamlit_still_has_the_hidden_option_that_a_class_needs():
    assert "postScriptGC = false" in (APP / ".streamlit" / "config.toml").read_text()
    assert "runner.postScriptGC" in config.get_config_options()


def test_an_upload_is_not_spooled_to_disk():
    async def body():
        yield b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
        yield b"1" * 3_000_000
        yield b"\r\n--cut--\r\n"

    process.keep_uploads_in_memory()
    headers = Headers({"content-type": "multipart/form-data; boundary=cut"})
    with ThreadPoolExecutor() as apart:  # the browser tests leave a loop running in this thread
        form = apart.submit(asyncio.run, MultiPartParser(headers, body()).parse()).result()
    with form["file"].file as received:
        assert received.name is None  # on disk, it would have a name or a descriptor


@pytest.mark.parametrize(("page", "queued"), [("thresholds", True), ("data", False)])
def test_a_rerun_holds_the_turn_unless_its_page_is_slow_and_never_stops_another(page, queued):
    def another_viewer():
        if free := process._TURN.acquire(blocking=False):
            process._TURN.release()
        with process.in_turn("thresholds"):
            return free

    with ThreadPoolExecutor() as apart:
        with process.in_turn(page):
            assert apart.submit(another_viewer).result(timeout=60) != queued
        assert apart.submit(another_viewer).result(timeout=60)
