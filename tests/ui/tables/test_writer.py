import numpy as np

from occamlab.ui.tables.reader import read
from occamlab.ui.tables.writer import csv_bytes


def test_excel_gets_a_bom_and_no_formula():
    written = csv_bytes(
        {"=名称": ["=A1", "+a", "@b", "-1.5", 'x,"y"'], "n": [-2, None, np.nan, np.float64(0.1)]}
    )
    assert written.decode() == '\ufeff\'=名称,n\r\n\'=A1,-2\r\n\'+a,\r\n\'@b,\r\n-1.5,0.1\r\n"x,""y""",\r\n'


def test_what_is_written_reads_back_exactly():
    values = np.random.default_rng(0).normal(size=20)
    found = read(csv_bytes({"序号": np.arange(20), "值": values}), "out.csv")
    assert found["值"].values.tolist() == values.tolist()
