"""dbt's own snapshot tests, from dbt-tests-adapter, with our strategies in place of theirs."""

import re
import shutil

import pytest
from dbt.tests.adapter.simple_snapshot import (
    new_record_check_mode,
    new_record_dbt_valid_to_current,
    new_record_timestamp_mode,
    test_ephemeral_snapshot_hard_deletes,
    test_snapshot,
    test_various_configs,
)
from dbt.tests.fixtures.project import *  # noqa: F403

from rigs import ROOT
from rigs.project import TEMPLATE


class WithOurStrategies:
    @pytest.fixture(scope="class")
    def dbt_profile_target(self, tmp_path_factory):
        return {"type": "duckdb", "path": str(tmp_path_factory.mktemp("suite") / "suite.duckdb")}

    @pytest.fixture(scope="class")
    def packages(self):
        return {"packages": [{"local": str(ROOT)}]}

    @pytest.fixture(scope="class")
    def project_files(self, project_root, project_files):
        shutil.copytree(TEMPLATE / "macros", project_root / "macros", dirs_exist_ok=True)
        (project_root / "dbt_packages").ensure_dir().join("scd").mksymlinkto(ROOT)
        swapped = 0
        for file in project_root.visit(
            lambda path: path.ext in (".sql", ".yml"), lambda path: path.basename != "dbt_packages"
        ):
            text, count = re.subn(r"(strategy(?:: |='))(check|timestamp)", r"\1scd.\2", file.read())
            file.write(text)
            swapped += count
        assert swapped


class TestTimestamp(WithOurStrategies, test_snapshot.BaseSimpleSnapshot): ...


class TestCheck(WithOurStrategies, test_snapshot.BaseSnapshotCheck): ...


class TestColumnNames(WithOurStrategies, test_various_configs.BaseSnapshotColumnNames): ...


class TestColumnNamesFromProject(WithOurStrategies, test_various_configs.BaseSnapshotColumnNamesFromDbtProject): ...


class TestInvalidColumnNames(WithOurStrategies, test_various_configs.BaseSnapshotInvalidColumnNames): ...


class TestValidToCurrent(WithOurStrategies, test_various_configs.BaseSnapshotDbtValidToCurrent): ...


class TestCompositeKey(WithOurStrategies, test_various_configs.BaseSnapshotMultiUniqueKey): ...


class TestTombstonesByTimestamp(WithOurStrategies, new_record_timestamp_mode.BaseSnapshotNewRecordTimestampMode): ...


class TestTombstonesByCheck(WithOurStrategies, new_record_check_mode.BaseSnapshotNewRecordCheckMode): ...


class TestTombstonesWithSentinel(
    WithOurStrategies, new_record_dbt_valid_to_current.BaseSnapshotNewRecordDbtValidToCurrent
): ...


class TestEphemeral(WithOurStrategies, test_ephemeral_snapshot_hard_deletes.BaseSnapshotEphemeralHardDeletes): ...


class TestNewColumnByTimestamp(
    WithOurStrategies, test_ephemeral_snapshot_hard_deletes.BaseSnapshotNewColumnTimestampStrategy
): ...


class TestNewCheckedColumn(
    WithOurStrategies, test_ephemeral_snapshot_hard_deletes.BaseSnapshotNewColumnSpecificCheckCols
): ...


class TestNewColumnWithDeletes(
    WithOurStrategies, test_ephemeral_snapshot_hard_deletes.BaseSnapshotNewColumnWithDeletes
): ...
