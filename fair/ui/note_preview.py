"""The findings note on the page, as it will be in the download."""

import streamlit as st
from markupsafe import Markup

from fair.report.blocks import html_block
from fair.report.note import Charts, Note
from fair.ui import charts, text
from fair.words.language import _


def show(note: Note) -> None:
    labels = [note.stamp, *[_("Draft: the author has not finished this note.")] * note.draft]
    run = Markup("<h2>{}</h2>").format(note.title)
    run += Markup(" ").join(Markup('<span class="fg-label">{}</span>').format(label) for label in labels)
    with st.container(border=True):
        for heading, blocks in note.parts:
            run += Markup("<h3>{}</h3>").format(heading)
            for block in blocks:
                if isinstance(block, Charts):
                    text.html('<div class="fg-note">{}</div>', run)
                    charts.side_by_side(*block.pictures)
                    run = Markup(html_block(block.caption))
                else:
                    run += Markup(html_block(block))
        text.html('<div class="fg-note">{}</div>', run)
