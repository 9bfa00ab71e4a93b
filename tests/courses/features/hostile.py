from typing import Literal

from pycore.lab import Bars, Readout, Table

TEXT = "</script><b id=x>\"'&lt;"


def echo(choice: Literal[TEXT] = TEXT):
    return {
        TEXT: Readout(choice, note=TEXT),
        "bars": Bars([TEXT], {TEXT: [1]}, x_label=TEXT, y_rules={TEXT: 1}),
        "table": Table({TEXT: [TEXT]}),
    }
