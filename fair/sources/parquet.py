"""Reading Parquet, whose columns are already named and typed."""

from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from fair.sources.errors import InputError
from fair.sources.table import Column, FileOptions, Origin, Table, column_names, kept_places, no_rows
from fair.words.language import _


def read_parquet(stream: BinaryIO, options: FileOptions) -> Table:
    try:
        file = pq.ParquetFile(stream)
        names = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
        if options.most_cells and file.metadata.num_rows * len(names) > options.most_cells:
            raise InputError(
                _(
                    "This file holds over {cells} cells. Upload a summary, or use the command.",
                    cells=f"{options.most_cells:,}",
                )
            )
        places = kept_places(column_names(names), options.wanted)
        return typed_table(file.read([names[place] for place in places]), names)
    except (pa.ArrowException, OSError) as error:
        raise InputError(_("This Parquet file is damaged, cut off or encrypted. Export it again.")) from error


def typed_table(cells: pa.Table, all_names: list[str]) -> Table:
    """A table from some of the typed columns named in `all_names`."""
    if not (cells.num_rows and cells.num_columns):
        raise no_rows()
    header = column_names(all_names)
    columns = {}
    for name, column in zip(cells.column_names, cells.columns, strict=True):
        place = all_names.index(name)
        columns[place] = Column.of(header[place], _plain(column))
    return Table(header, columns, np.arange(1, cells.num_rows + 1), Origin())


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(column.type):
        return _plain(column.cast(column.type.value_type))
    if pa.types.is_floating(column.type):  # NaN is how a data frame says "blank"
        return pa.chunked_array([pa.array(column.to_numpy(), from_pandas=True)])
    return column.cast(pa.string()) if pa.types.is_null(column.type) else column
