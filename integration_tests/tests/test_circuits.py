"""The circuits example, through its demo."""

import csv
from datetime import UTC, datetime

from rigs import circuits_demo

DATA = circuits_demo.EXAMPLE / "data"


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def today():
    return datetime.now(UTC).strftime("%Y%m%d")


def test_the_dimension_after_the_import_and_one_run(tmp_path, capfd):
    source = {row["circuitId"]: row for row in read(DATA / "circuits.csv")}
    # As a spreadsheet might save it: a byte order mark, semicolons, padding and an empty row.
    saved = tmp_path / "saved.csv"
    with saved.open("w", encoding="utf-8-sig", newline="") as file:
        padded = [[f"{value} " for value in row.values()] for row in source.values()]
        csv.writer(file, delimiter=";").writerows([list(source["1"]), *padded, [""] * 6])

    days = {today()}
    circuits_demo.main(tmp_path / "work", saved)
    days.add(today())
    rows = read(tmp_path / "work" / "dim_circuits.csv")
    day = max(row["ValidFrom"] for row in rows)
    assert day in days

    old = {row["DimKey"]: row for row in read(DATA / "dim_circuits.csv")}
    ended = {"ValidTo": day, "IsCurrent": "0"}
    opened = {"ValidFrom": day, "ValidTo": "99991231", "IsCurrent": "1"}
    assert rows == [
        # Untouched, and closed.
        old["1"],
        old["2"],
        old["7"],
        # A new location.
        old["3"] | ended,
        source["3"] | opened | {"DimKey": "9"},
        # A new url alone, then with a new name.
        old["4"] | {"url": source["4"]["url"]},
        old["5"] | ended | {"url": source["5"]["url"]},
        source["5"] | opened | {"DimKey": "10"},
        # Absent from the source, and untouched with a first start of its own.
        old["6"],
        old["8"],
        # New.
        source["8"] | opened | {"DimKey": "11", "ValidFrom": "19000101"},
    ]
    assert list(rows[0]) == list(old["1"])
    assert (tmp_path / "work" / "dim_circuits.csv").read_text() in capfd.readouterr().out
