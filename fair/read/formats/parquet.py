"""Reading Parquet, whose columns are already named and typed."""

from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from fair.read.formats.table import FileOptions, Table
from fair.read.formats.typed import typed_table
from fair.words.errors import InputError
from fair.words.language import Text


def read_parquet(stream: BinaryIO, options: FileOptions) -> Table:
    def cells(place: int) -> pa.ChunkedArray:
        namesakes = file.read([names[place]])
        namesakes.validate(full=True)
        copies = namesakes.schema.get_all_field_indices(names[place])
        return namesakes.column(copies[names[:place].count(names[place])])

    try:
        file = pq.ParquetFile(stream)
        names = file.schema_arrow.names
        if options.most_cells and file.metadata.num_rows * len(names) > options.most_cells:
            raise InputError(
                "too_large",
                Text("This file holds over {cells} cells. Upload a summary, or use the command."),
                cells=f"{options.most_cells:,}",
            )
        table = typed_table(names, file.metadata.num_rows, cells, options)
        if any(len(column.codes) != len(table) for column in table.columns.values()):
            raise pa.ArrowInvalid
        return table
    except (pa.ArrowException, OSError, UnicodeError, IndexError) as error:
        raise InputError(
            "damaged",
            Text("This Parquet file is damaged, cut off or encrypted. Export it again."),
        ) from error
