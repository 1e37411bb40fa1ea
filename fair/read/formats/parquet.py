"""Reading Parquet, whose columns are already named and typed."""

from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from fair.read.formats.table import Column, FileOptions, Origin, Table, column_names, kept_places, no_rows
from fair.words.errors import InputError
from fair.words.language import Text


def read_parquet(stream: BinaryIO, options: FileOptions) -> Table:
    try:
        file = pq.ParquetFile(stream)
        names = [field.name for field in file.schema_arrow if _is_printable(field.type)]
        if options.most_cells and file.metadata.num_rows * len(names) > options.most_cells:
            raise InputError(
                "too_large",
                Text("This file holds over {cells} cells. Upload a summary, or use the command."),
                cells=f"{options.most_cells:,}",
            )
        if not (file.metadata.num_rows and names):
            raise no_rows()
        header = column_names(names)
        places = kept_places(header, options, file.metadata.num_rows)
        cells = file.read(list(dict.fromkeys(names[place] for place in places)))
        cells.validate(full=True)
        columns = {
            place: Column.of(header[place], _plain(cells.column(cells.column_names.index(names[place]))))
            for place in places
        }
        return Table(header, columns, np.arange(1, cells.num_rows + 1), Origin())
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(
            "damaged",
            Text("This Parquet file is damaged, cut off or encrypted. Export it again."),
        ) from error


def _is_printable(kind: pa.DataType) -> bool:
    """Lists, records and raw bytes are left out: they can be no group, score or outcome."""
    raw = (pa.types.is_nested, pa.types.is_binary, pa.types.is_large_binary, pa.types.is_fixed_size_binary)
    return not (isinstance(kind, pa.BaseExtensionType) or any(test(kind) for test in raw))


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(column.type):
        return _plain(column.cast(column.type.value_type))
    if pa.types.is_floating(column.type):  # NaN is how a data frame says "blank"
        return pa.chunked_array([pa.array(column.to_numpy(), from_pandas=True)])
    return column.cast(pa.string())
