"""Drawing pictures, and offering their figures and files."""

from collections.abc import Callable, Sequence
from functools import partial

import pyarrow as pa
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fair.charts.picture import Picture, Record
from fair.report import images
from fair.report.as_csv import figures_csv
from fair.sentences.figures import Figures
from fair.ui import controls, text
from fair.ui.viewer import current_viewer
from fair.words.language import _, current_language, speaking
from fair.words.names import clipped


def draw(picture: Picture) -> None:
    """The spec stays the same while a control moves, so the browser only swaps the small tables."""
    text.html('<div class="fg-title">{}</div>', picture.title)
    tables = {name: _arrow(records) for name, records in picture.tables.items() if records}
    st.vega_lite_chart(
        spec=picture.spec(current_viewer().zoom) | {"datasets": tables}, alt=picture.description
    )


def _arrow(records: list[Record]) -> bytes:
    table = pa.RecordBatch.from_struct_array(pa.array(records))
    return b"".join([table.schema.serialize(), table.serialize()])  # an Arrow stream


def side_by_side(*pictures: Picture, stacked: bool = False) -> None:
    for column, picture in zip(_places(len(pictures), stacked), pictures, strict=True):
        with column:
            draw(picture)


def in_pairs(pictures: Sequence[Picture]) -> None:
    for start in range(0, len(pictures), 2):
        side_by_side(*pictures[start : start + 2])


def _places(count: int, stacked: bool) -> Sequence[DeltaGenerator]:
    return [st.container()] * count if stacked else st.columns(count, gap="medium")


def beside(main: Picture, *stacked: Picture) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        draw(main)
    with right:
        for picture in stacked:
            draw(picture)


def download(label: str, file_name: str, make: Callable[[], str | bytes]) -> None:
    """The file is made on the click, on another thread, so it must be told the language."""
    language = current_language()

    def made() -> str | bytes:
        with speaking(language):
            return make()

    st.download_button(label, made, file_name, key=file_name, on_click="ignore", icon=":material/download:")


def details(stamp: str, pictures: Sequence[Picture], tables: Callable[[], Sequence[Figures]]) -> None:
    """Every chart's figures as a table, and both as files."""
    viewer = current_viewer()
    if viewer.scenario.present or not (box := controls.unfolded(_("Figures and downloads"), "details")):
        return
    stem = f"fairgap-{viewer.page or 'start'}"
    with box:
        for number, figures in enumerate((found for found in tables() if found.rows), 1):
            text.table(figures)
            download(_("Table as CSV"), f"{stem}-table-{number}.csv", partial(_spreadsheet, figures, stamp))
        for number, picture in enumerate(pictures, 1):
            with st.container(horizontal=True, vertical_alignment="center"):
                text.prose(_("Chart: {title}", title=clipped(picture.title, 80)))
                download("SVG", f"{stem}-chart-{number}.svg", partial(images.svg, picture))
                if images.can_be_png(picture):
                    download("PNG", f"{stem}-chart-{number}.png", partial(images.png, picture))


def _spreadsheet(figures: Figures, stamp: str) -> bytes:
    return figures_csv(figures, stamp).encode("utf-8-sig")  # without the mark, Excel guesses the encoding
