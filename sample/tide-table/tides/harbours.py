import csv
from dataclasses import dataclass, field
from pathlib import Path

DATA = Path(__file__).parent.parent / "data" / "constituents.csv"


@dataclass
class Harbour:
    mean_level: float = 0.0
    constituents: dict = field(default_factory=dict)


def load(name):
    harbour = Harbour()
    with DATA.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            if row["harbour"] != name:
                continue
            if row["constituent"] == "Z0":
                harbour.mean_level = float(row["amplitude"])
            else:
                harbour.constituents[row["constituent"]] = float(row["amplitude"]), float(row["phase"])
    if not harbour.constituents:
        raise LookupError(f"no harbour is called {name}")
    return harbour
