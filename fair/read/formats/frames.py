"""A pandas or Polars frame, or an Arrow table, as the table that its file would give."""

import io
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from fair.read.formats.parquet import read_parquet
from fair.read.formats.table import FileOptions, Table


def read_frame(frame: Any, options: FileOptions) -> Table:
    pq.write_table(pa.table(frame), stream := io.BytesIO())
    return read_parquet(stream, options)
