"""Parses and compiles all macros ahead of time. The caches go by a macro's text, so they can never be stale."""

import importlib
from importlib.util import find_spec
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import jinja2
from dbt import flags, include

from rigs import ROOT


def warm(adapter: str) -> None:
    # It moved to a package of its own after dbt 1.7.
    dbt_jinja = importlib.import_module("dbt_common.clients.jinja" if find_spec("dbt_common") else "dbt.clients.jinja")
    # dbt 1.7 reads this flag as it compiles. Each command sets its own flags later.
    flags.set_flags(SimpleNamespace(**vars(flags.get_flags()), MACRO_DEBUGGING=False))  # type: ignore[no-untyped-call]
    trees: dict[str, Any] = {}
    parse = jinja2.Environment.parse

    def cached_parse(environment: jinja2.Environment, source: str) -> Any:
        if source not in trees:
            trees[source] = parse(environment, source)
        return trees[source]

    patch.object(jinja2.Environment, "parse", cached_parse).start()
    folders = [ROOT / "macros"]
    for package in ["global_project", adapter, *(["spark"] if adapter == "databricks" else [])]:
        folders += [ROOT / base / package for base in include.__path__]
    for file in (file for folder in folders for file in folder.rglob("*.sql")):
        kinds = {"macro", "materialization", "test"}
        for block in dbt_jinja.extract_toplevel_blocks(file.read_text(), kinds, collect_raw_data=False):
            dbt_jinja.parse(block.full_block)
            dbt_jinja.template_cache.get_node_template(SimpleNamespace(macro_sql=block.full_block))
