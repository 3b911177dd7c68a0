"""Simulated visitors. Ours follows the stage's `director.js` and `streamlit.js`, message for message."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import orjson
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.protocols import Live, PageError, Streamlit, download, load_page
from occamlab.pages import COURSE
from occamlab.ui.engine.link import State, read_state
from occamlab.ui.lab.controls import Control, Number, settle
from occamlab.ui.lab.paths import ASSETS
from occamlab.ui.lab.queries import split_link

Note = Callable[[str, float], None]
"""Takes the kind of a wait that has just ended, and the `time.monotonic()` at which it began."""

DRAG, SCRUB, CHOICE, LAB = CHANGES = ("Drag", "Scrub without its frame", "Sidebar choice", "Change of lab")
FRAMED, COMMIT, FRAMES, REFINE = (
    "Scrub from frames",
    "Release to address bar",
    "Batch of frames",
    "Refinement",
)

SHARES = {DRAG: 0.5, SCRUB: 0.3, CHOICE: 0.1, LAB: 0.1}
MOVES, MOVE_SECONDS = 4, 0.05
"""A drag passes through this many values, this far apart."""
HOVER_SECONDS = 0.3
MOST_STOPS = 10_000
IDLE_SECONDS, FRAMES_AFTER_SECONDS, BUSY_SERVER_SECONDS = 0.25, 3, 2

STAGE_FILES = ["plotly.min.js", "all.css", *(file.name for file in (ASSETS / "stage").glob("*.js"))]


class StockVisitor:
    """The stock app has one thing to do: let go of its slider."""

    def __init__(self, session: Streamlit, chance: random.Random, note: Note) -> None:
        self._session, self._chance, self._note, self._degree = session, chance, note, 3

    @classmethod
    @asynccontextmanager
    async def arrive(
        cls, url: str, seed: int, labs: Sequence[str], note: Note
    ) -> AsyncIterator["StockVisitor"]:
        await load_page(url, "")
        async with Streamlit.session(url) as session:
            await session.open("")
            yield cls(session, random.Random(seed), note)

    async def act(self) -> None:
        self._degree = (self._degree + self._chance.randrange(1, 16)) % 16
        state = WidgetState(id=self._session.of_kind("slider")[0].id)
        state.double_array_value.data.append(self._degree)
        began = time.monotonic()
        await self._session.rerun(state)
        if len(self._session.of_kind("plotly_chart")) != 2:
            raise PageError("a chart is missing")
        self._note(DRAG, began)


class Visitor:
    def __init__(self, session: Streamlit, live: Live, seed: int, labs: Sequence[str], note: Note) -> None:
        self._session, self._live, self._seed, self._labs, self._note = session, live, seed, labs, note
        self._chance, self._commits = random.Random(seed), count(1)
        self.meta = orjson.loads(_update(session)["scene"]["meta"])
        self._frames: dict[float, Any] = {}
        self._next_frame: int | None = 0
        self._eager, self._acting = True, False
        self._due: float | None = time.monotonic() + IDLE_SECONDS

    @classmethod
    @asynccontextmanager
    async def arrive(cls, url: str, seed: int, labs: Sequence[str], note: Note) -> AsyncIterator["Visitor"]:
        """A class starts on one link, the fit lab's where it is among the labs."""
        link = own_link("fit" if "fit" in labs else labs[0], seed)
        await load_page(url, link)
        async with Streamlit.session(url) as session:
            await session.open(link)
            update = _update(session)
            await download(url, [update["assets"] + name for name in STAGE_FILES])
            async with (
                Live.channel(url, update["live"], update["token"]) as live,
                asyncio.TaskGroup() as tasks,
            ):
                visitor = cls(session, live, seed, labs, note)
                background = tasks.create_task(visitor._use_idle_time())
                yield visitor
                background.cancel()

    @property
    def state(self) -> State:
        page, query = split_link(self.meta["link"])
        return read_state(COURSE.load(page), query)

    @property
    def widgets(self) -> list[Any]:
        """The sidebar's choices."""
        return [each for each in self._session.of_kind("selectbox", "radio") if len(each.options) > 1]

    async def act(self) -> None:
        state = self.state
        sliders = [control for control in state.offered if can_drag(control, state)]
        possible: dict[str, Sequence[Any]] = {
            DRAG: [c for c in sliders if c.name != self.meta["lead"]],
            SCRUB: [c for c in sliders if c.name == self.meta["lead"]],
            CHOICE: self.widgets,
            LAB: [lab for lab in self._labs if lab != state.lab.id],
        }
        kinds = [kind for kind in SHARES if possible[kind]]
        [kind] = self._chance.choices(kinds, [SHARES[kind] for kind in kinds])
        picked = self._chance.choice(possible[kind])
        if kind == LAB:
            await self.go(picked)
        elif kind == CHOICE:
            await self.choose(picked, self._chance.choice(self._other_options(picked)))
        else:
            await self.drag(picked.name, self._path(picked, state))

    def _other_options(self, widget: Any) -> list[str]:
        now = widget.raw_value if widget.HasField("raw_value") else widget.options[widget.default]
        return [option for option in widget.options if option != now]

    def _path(self, control: Number, state: State) -> list[float]:
        """Up to a fifth of the slider, either way."""
        stops, value = control.positions(state.settings), getattr(state.settings, control.name)
        ways = [stop for stop in stops if stop > value], [stop for stop in reversed(stops) if stop < value]
        stride = self._chance.randint(1, max(1, len(stops) // (5 * MOVES)))
        way = self._chance.choice([way for way in ways if way])
        return way[min(stride, len(way)) - 1 :: stride][:MOVES]

    async def drag(self, name: str, path: Sequence[float]) -> None:
        """Each value is sent, and the server skips those overtaken. The wait is from the last move."""
        is_lead = name == self.meta["lead"]
        if is_lead:
            if not self._eager:
                self._eager, self._due = True, time.monotonic()
            await asyncio.sleep(HOVER_SECONDS)
        self._acting, began = True, time.monotonic()
        async with asyncio.TaskGroup() as asking:
            for move, value in enumerate(path):
                await asyncio.sleep((moved := began + move * MOVE_SECONDS) - time.monotonic())
                if not (framed := self._frames.get(value) if is_lead else None):
                    asked = asking.create_task(self._scene(changes={name: value}, latest=True))
            meta = framed or await asked
            self._note(FRAMED if framed else SCRUB if is_lead else DRAG, moved)
        if self._settle(meta):
            await self._commit()

    async def choose(self, widget: Any, option: str) -> None:
        self._acting, began = True, time.monotonic()
        await self._session.rerun(WidgetState(id=widget.id, string_value=option))
        update = _update(self._session)
        parts = update.get("scene") or (await self._live.ask(base=update["link"]))["patch"]
        self._note(CHOICE, began)
        self._settle(orjson.loads(parts["meta"]))

    async def go(self, lab: str) -> None:
        self._acting, began = True, time.monotonic()
        meta = await self._scene(go=own_link(lab, self._seed), changes={}, latest=True)
        self._note(LAB, began)
        self._settle(meta)
        began = time.monotonic()
        await self._session.open(meta["link"])
        self._agree(meta["link"], began)

    async def _scene(self, **request: Any) -> Any:
        base = self.meta
        return _meta_after(base, (await self._ask(base, **request)).get("patch", {}))

    async def _ask(self, base: Any, **request: Any) -> Any:
        return await self._live.ask(base=base["link"], base_effort=base["effort"], **request)

    def _settle(self, meta: Any) -> bool:
        """Returns whether the link has changed."""
        before, self.meta, self._acting = self.meta, meta, False
        if meta["family"] != before["family"]:
            self._frames, self._next_frame, self._eager = {}, 0, False
        self._rest(0 if meta["refining"] else IDLE_SECONDS if self._eager else FRAMES_AFTER_SECONDS)
        return bool(meta["link"] != before["link"])

    async def _commit(self) -> None:
        began, link = time.monotonic(), self.meta["link"]
        [component] = _stages(self._session)
        events = [{"event": "commit", "value": {"id": next(self._commits), "link": link}}]
        trigger = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{component.id}__events",
            json_trigger_value=orjson.dumps(events).decode(),
        )
        await self._session.rerun(trigger, fragment=self._session.fragment)
        self._agree(link, began)

    def _agree(self, link: str, began: float) -> None:
        if _update(self._session)["link"] != link:
            raise PageError("Streamlit did not take the stage's link")
        self._note(COMMIT, began)

    def _rest(self, seconds: float) -> None:
        self._due = time.monotonic() + seconds

    async def _use_idle_time(self) -> None:
        while True:
            if self._acting or self._due is None or time.monotonic() < self._due:
                await asyncio.sleep(MOVE_SECONDS)
                continue
            self._due = None
            if self.meta["refining"]:
                await self._refine()
            elif self.meta["lead"] and self._next_frame is not None:
                await self._fetch_frames()

    async def _refine(self) -> None:
        base, began = self.meta, time.monotonic()
        refined = await self._scene(effort=base["effort"] + 1)
        self._note(REFINE, began)
        if self.meta is base and not self._acting:
            self._settle(refined)

    async def _fetch_frames(self) -> None:
        base, frames, began = self.meta, self._frames, time.monotonic()
        reply = await self._ask(base, frames=self._next_frame)
        if reply["frames"]:
            self._note(FRAMES, began)
        if frames is self._frames:
            frames |= {value: _meta_after(base, patch) for value, patch in reply["frames"]}
            self._next_frame = reply["next"]
            self._rest(0 if reply["frames"] else BUSY_SERVER_SECONDS)


def can_drag(control: Control, state: State) -> bool:
    """Seeds and row numbers are not dragged, and their positions are too many to list."""
    if not isinstance(control, Number) or control.place == "sheet":
        return False
    p = state.settings
    span = settle(control.high, p) - settle(control.low, p)
    listable = settle(control.stops, p) or span <= MOST_STOPS * control.step
    return bool(listable) and len(control.positions(p)) > 1


def own_link(lab: str, seed: int) -> str:
    return f"{lab}?seed={seed}&lang=en" if COURSE.load(lab).views[0].control("seed") else f"{lab}?lang=en"


def _meta_after(base: Any, patch: dict[str, str]) -> Any:
    return orjson.loads(patch["meta"]) if "meta" in patch else base


def _stages(session: Streamlit) -> list[Any]:
    return [each for each in session.of_kind("bidi_component") if each.component_name == "occam_stage"]


def _update(session: Streamlit) -> Any:
    """What the latest run gave the stage."""
    [component] = _stages(session)
    return orjson.loads(orjson.loads(component.json)["json"])
