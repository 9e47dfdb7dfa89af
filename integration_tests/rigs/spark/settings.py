"""Spark's configuration."""

import sysconfig
from pathlib import Path

from rigs.spark.client import HOST
from rigs.spark.rewrites import REGISTRY

MARIADB_DRIVER = Path("/usr/share/java/mariadb-java-client.jar")
REGISTRY_URL = "jdbc:derby:memory:iceberg;create=true"

# On a few rows, compiling code, planning adaptively and starting tasks cost more than the work.
SMALL = {
    "spark.master": "local[2]",
    "spark.driver.memory": "2g",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xms1g",
    "spark.default.parallelism": "1",
    "spark.broadcast.compress": "false",
    "spark.shuffle.compress": "false",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.optimizer.runtime.rowLevelOperationGroupFilter.enabled": "false",
    "spark.sql.shuffle.partitions": "1",
    # Without its native library, Hadoop would start a chmod process for each file that it writes.
    "spark.sql.catalog.spark_catalog.io-impl": "org.apache.iceberg.inmemory.InMemoryFileIO",
}
LARGE = {
    "spark.master": "local[*]",
    "spark.driver.memory": "6g",
    "spark.sql.shuffle.partitions": "8",
}


def settings(directory: Path, *, large: bool) -> dict[str, str]:
    packages = Path(sysconfig.get_path("purelib"))
    jars = [*packages.glob("snowpark_connect_deps_iceberg/jars/iceberg-spark-runtime-3.5_2.12-*.jar")]
    if MARIADB_DRIVER.exists():
        jars.append(MARIADB_DRIVER)

    return {
        "spark.driver.bindAddress": HOST,
        "spark.driver.host": HOST,
        "spark.driver.extraClassPath": ":".join(map(str, jars)),
        "spark.local.dir": str(directory / "scratch"),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.ui.retainedJobs": "10",
        "spark.ui.retainedStages": "10",
        "spark.sql.ui.retainedExecutions": "10",
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.warehouse.dir": str(directory / "warehouse"),
        # As on a Databricks SQL warehouse.
        "spark.sql.ansi.enabled": "true",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.legacy.createHiveTableByDefault": "false",
        "spark.sql.sources.default": "iceberg",
        # Iceberg's SQL extensions stay off: they break views.
        "spark.sql.catalog.spark_catalog": "org.apache.iceberg.spark.SparkSessionCatalog",
        "spark.sql.catalog.spark_catalog.type": "jdbc",
        "spark.sql.catalog.spark_catalog.uri": REGISTRY_URL,
        "spark.sql.catalog.spark_catalog.warehouse": str(directory / "iceberg"),
        "spark.sql.catalog.spark_catalog.cache-enabled": "false",
        f"spark.sql.catalog.{REGISTRY}": "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog",
        f"spark.sql.catalog.{REGISTRY}.url": REGISTRY_URL,
        **(LARGE if large else SMALL),
    }
