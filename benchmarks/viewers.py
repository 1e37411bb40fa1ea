"""A class of viewers: where each one sits, what they change, and how long they wait."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.client import FAILURES, Client, PageError, connected, released, slid, typed
from benchmarks.servers import Server
from fair.scenario.settings import CONFIDENCES, VIEWS

PAGES = ("equalized-odds", "calibration", "thresholds", "intervals")
_PAUSE = 2.0, 4.0
_ARRIVAL_GAP = 0.1
_SETTLING = 3.0


class Seat(NamedTuple):
    page: str = ""
    view: str = ""
    query: str = ""


class Wait(NamedTuple):
    start: float
    seconds: float
    seat: Seat


@dataclass
class Record:
    waits: list[Wait] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def between(self, start: float, end: float) -> list[Wait]:
        """By when the change was made, so that a slow answer is not dropped for arriving late."""
        return [wait for wait in self.waits if start <= wait.start <= end]


def seats(count: int) -> list[Seat]:
    """A quarter on each page, spread over all its views, each with settings of their own."""
    chance, found = random.Random(0), []
    for number in range(count):
        turn, place = divmod(number, len(PAGES))
        page = PAGES[place]
        view = VIEWS[page][turn % len(VIEWS[page])]
        settings = {
            "view": view,
            "data": chance.choice(["applicants-160", "compas"]),
            "tolerance": chance.randint(2, 20) / 100,
            "minimum": chance.randint(5, 30),
            "confidence": chance.choice(CONFIDENCES),
            "n": chance.randint(10, 500),
            "per_group": "tpr",
        }
        found.append(Seat(page, view, urlencode(settings)))
    return found


async def change_a_control(client: Client, chance: random.Random) -> float:
    """Move the page's own slider to another place; where it has none, change the tolerance."""
    before = client.all("bidi_component")
    seconds = await client.rerun(_a_change(client, chance))
    if not client.elements or (before and client.all("bidi_component") == before):
        raise PageError(f"/{client.page} came back empty, or its threshold did not move")
    return seconds


def _a_change(client: Client, chance: random.Random) -> WidgetState:
    if thresholds := client.all("bidi_component"):
        stops = json.loads(thresholds[0].json)
        others = [value for at, value in enumerate(stops["values"]) if at != stops["at"]]
        return released(thresholds[0], chance.choice(others))
    if rates := [slider for slider in client.all("slider") if slider.max == 1]:
        return slid(chance.choice(rates), chance.randint(1, 99) / 100)
    return typed(client.find("number_input", "Tolerance"), chance.randint(1, 300) / 1000)


@asynccontextmanager
async def in_class(server: Server, places: Sequence[Seat]) -> AsyncIterator[Record]:
    """Entered once everybody has their page. On leaving, answers still on their way are awaited."""
    record, over = Record(), asyncio.Event()

    async def viewer(number: int, seat: Seat, seated: asyncio.Event) -> None:
        chance = random.Random(number)
        await asyncio.sleep(number * _ARRIVAL_GAP)
        try:
            async with connected(server) as client:
                await client.open(seat.page, seat.query)
                seated.set()
                seconds = 0.0
                while True:
                    await asyncio.sleep(chance.uniform(*_PAUSE) - seconds)
                    if over.is_set():
                        return
                    start, seconds = time.monotonic(), await change_a_control(client, chance)
                    record.waits.append(Wait(start, seconds, seat))
        except FAILURES as error:
            record.errors.append(repr(error))
        finally:
            seated.set()

    arrivals = [asyncio.Event() for _ in places]
    async with asyncio.TaskGroup() as group:
        for number, (seat, seated) in enumerate(zip(places, arrivals, strict=True)):
            group.create_task(viewer(number, seat, seated))
        for seated in arrivals:
            await seated.wait()
        await asyncio.sleep(_SETTLING)
        yield record
        over.set()
    record.errors += server.logged_errors()
