"""A whole HTML file that asks for nothing from anywhere, and a fragment of one for a notebook."""

import base64
import hashlib
import re
from collections.abc import Sequence
from html import escape

from fair.panels.blocks import Block
from fair.panels.note import Document
from fair.paths import APP
from fair.render.as_html import SCRIPT, STYLES, html
from fair.words.language import current_language

FONTS = "system-ui, Arial, 'Noto Sans Bengali', sans-serif"
BENGALI = re.compile("[\u0980-\u09ff]")
_PAGE = """
body {{ max-width: 68em; margin: 0 auto; padding: .8em 1em 2em; font: 16px {fonts}; }}
body {{ background: #fff; color: #1c2129; }}
header {{ display: flex; flex-wrap: wrap; gap: .2em .8em; align-items: center; margin-bottom: .5em; }}
h1 {{ margin: 0 auto 0 0; font-size: 1.6em; overflow-wrap: anywhere; }}
@media screen and (prefers-color-scheme: dark) {{ body {{ background: #14181f; color: #eef1f5; }} }}
@media print {{ body {{ padding: 0; font-size: 9.5pt; }} }}
@page {{
  size: A4; margin: 13mm 14mm 15mm;
  @bottom-left {{ content: "{footer}"; font: 8pt {fonts}; }}
  @bottom-right {{ content: counter(page) " / " counter(pages); font: 8pt {fonts}; }}
}}
"""


def font_face(text: str) -> str:
    """CSS that embeds the Bengali font, if the text needs it."""
    if not BENGALI.search(text):
        return ""
    font = base64.b64encode((APP / "static" / "noto-sans-bengali.woff2").read_bytes()).decode()
    return (
        "@font-face{font-family:'Noto Sans Bengali';font-weight:100 900;"
        f"unicode-range:U+0964-0965,U+0980-09FF,U+200C-200D;src:url(data:font/woff2;base64,{font})}}"
    )


def html_file(document: Document) -> str:
    """It has a script only if something in it can be dragged."""
    body = html(document.blocks)
    script = f'{SCRIPT}fairgap(document.querySelector("main"));' if '<div class="fg-live"' in body else ""
    policy = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
    if script:
        policy += (
            f"; script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
        )
    footer = "".join(f"\\{ord(character):06x}" for character in document.labels[0])  # as CSS escapes
    labels = " ".join(f'<span class="fg-label">{escape(label)}</span>' for label in document.labels)
    return f"""<!doctype html>
<html lang="{current_language()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{escape(document.title)}</title>
<style>{font_face(document.title + labels + body)}{_PAGE.format(fonts=FONTS, footer=footer)}{STYLES}</style>
</head>
<body>
<header><h1>{escape(document.title)}</h1> {labels}</header>
<main class="fg">
{body}
</main>
{f"<script>{script}</script>" if script else ""}
</body>
</html>
"""


def html_fragment(label: str, blocks: Sequence[Block]) -> str:
    body = f'<p><span class="fg-label">{escape(label)}</span></p>{html(blocks)}'
    styles = f"<style>{font_face(body)}{STYLES}</style>"
    return f'{styles}<div class="fg" style="width:100%;max-width:68em">{body}</div>'
