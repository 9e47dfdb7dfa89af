"""Each reading macro against a brute-force answer."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import pytest

from histories import DAY, END_OF_TIME, OURS, PLAIN, THEIRS, TICK, days, type_6, yyyymmdd
from scenario import LOCAL, bag, cases, selected

FAST = ("duckdb", "mysql")
HISTORIES = [PLAIN, OURS, THEIRS]
WEST = timedelta(hours=-7, minutes=-30)


@dataclass
class View:
    table: str
    call: str
    rows: object
    names: str | None = None
    engines: tuple = FAST


def timed_dimension(history):
    for key in history.keys:
        for place, v in enumerate(history.of(key), 1):
            yield [v.number if history.numbered else v.id, *key, *v.values, place, v.start, v.end, v.end is None]


def kimball():
    for key in PLAIN.keys:
        for place, (v, start, end) in enumerate(days(PLAIN, key)):
            first = 19000101 if place == 0 and v.number > 20 else yyyymmdd(start)
            yield [v.number, *key, v.values[0], first, yyyymmdd(end) or 99991231, int(end is None)]
    yield [-1, None, "it's unknown", 19000101, 99991231, 1]


def western():
    for key in OURS.keys:
        for place, (v, start, end) in enumerate(days(OURS, key, WEST), 1):
            yield [v.id, *key, *v.values, place, start, end - DAY if end else date(2999, 12, 31), end is None]
    yield ["-1", None, None, None, None, 1, None, date(2999, 12, 31), True]


def closed_intervals():
    for *row, place, start, end, current in timed_dimension(PLAIN):
        yield [*row, place, datetime(1900, 1, 1) if place == 1 else start, end - TICK if end else END_OF_TIME, current]


META = "is_current is_deleted dbt_scd_id dbt_updated_at dbt_valid_from dbt_valid_to"
VIEWS = [
    View("six", "scd_type_6(ref('plain'), 'id')", type_6(PLAIN), f"id row_v current_v row_n current_n {META}", LOCAL),
    View("six_chosen", "scd_type_6(ref('plain'), 'ID', ['N'])", type_6(PLAIN, positions=[1])),
    View(
        "six_previous",
        "scd_type_6(ref('theirs'), ['a', 'b'], previous=true, on_delete='last')",
        type_6(THEIRS, True, "last"),
        f"a b row_v current_v previous_v row_n current_n previous_n {META}",
        LOCAL,
    ),
    *(
        View(f"six_{h.name}_{mode}", f"scd_type_6({h.ref}, on_delete='{mode}')", type_6(h, on_delete=mode))
        for h in (OURS, THEIRS)
        for mode in ("row", "last", "null")
    ),
    View(
        "dim",
        "dimension(ref('theirs'))",
        timed_dimension(THEIRS),
        "surrogate_key a b v n version_number valid_from valid_to is_current",
    ),
    View(
        "dim_closed",
        "dimension(ref('plain'), inclusive_ends=true, first_start='1900-01-01', open_end='9999-12-31')",
        closed_intervals(),
        "sk id v n version_number valid_from valid_to is_current",
    ),
    View(
        "dim_kimball",
        """dimension(ref('plain'), columns=['v'], time_format='yyyymmdd', flag_format='integer',
            first_start=19000101, first_start_when='sk > 20', open_end=99991231, unknown_member={'Label': "it's unknown"},
            names={'surrogate_key': 'DimKey', 'id': 'Code', 'v': 'Label', 'version_number': none,
                'valid_from': 'ValidFrom', 'valid_to': 'ValidTo', 'is_current': 'IsCurrent'})""",
        kimball(),
        "DimKey Code Label ValidFrom ValidTo IsCurrent",
        LOCAL,
    ),
    View(
        "dim_west",
        """dimension(ref('ours'), time_format='date', time_zone='-07:30', inclusive_ends=true, open_end='2999-12-31',
            unknown_member=true)""",
        western(),
        engines=LOCAL,
    ),
]
for view in VIEWS:
    view.rows = list(view.rows)


@pytest.fixture(scope="module")
def built(shared_project, request):
    for history in HISTORIES:
        history.declare(shared_project)
        history.load(shared_project.db)
    for view in VIEWS:
        shared_project.model(view.table, f"{{{{ scd.{view.call} }}}}")
    return shared_project.dbt("run", "-s", *(f"+{view.table}" for view in selected(request)), check=False)


@cases(VIEWS)
def test_view(shared_project, built, scenario):
    assert scenario.table in built.results, built.output
    assert built.succeeded(scenario.table), built.message(scenario.table)
    records = shared_project.db.records(scenario.table)
    assert len(scenario.rows) > 5
    assert bag(record.values() for record in records) == bag(scenario.rows)
    if scenario.names:
        assert list(records[0]) == scenario.names.split()
