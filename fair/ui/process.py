"""Settings of the server's process that Streamlit has no option for."""

import gc

from starlette.formparsers import MultiPartParser

from fair.sources.files import MOST_UPLOAD_MEGABYTES

_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # Python's own 700 is passed several times in one rerun


def keep_uploads_in_memory() -> None:
    """Starlette would spool an upload of over 1 MB to a temporary file on its way in."""
    MultiPartParser.spool_max_size = 2 * MOST_UPLOAD_MEGABYTES * 2**20


def shorten_collections() -> None:
    """Every viewer waits while garbage is collected, and most of that wait went on the libraries' objects."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
