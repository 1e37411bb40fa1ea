import io

import pytest

from fair.read.columns.build import build_dataset
from fair.read.formats.files import read_table
from fair.analysis.roles import Roles
from fair.read.formats.table import FileOptions

ROWS = """site,sex,score,band,hired,good,name
Secretville,f,0.30000000000000004,low,no,yes,
Secretville,m,0.3,low,no,no,
secretville,f,0.7,high,yes,,
ঢাকা,f,1e-7,low,no,no,
ঢাকা,m,-2.5,mid,yes,yes,
,m,0.9,high,yes,yes,
ঢাকা,m,,,,no,{long}
""".format(long="x" * 6000)


@pytest.fixture
def own():
    """An upload with an intersection, a blank group, an unknown outcome, two spellings and a skipped row."""

    def read(**roles):
        table = read_table(io.BytesIO(ROWS.encode()), FileOptions())
        roles = {"groups": ("site", "sex"), "outcome": "good", "score": "score"} | roles
        return build_dataset(table, Roles(**roles), "private.csv")

    return read
