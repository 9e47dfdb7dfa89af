"""Servers and dbt runners, shared by the tests, the demo and the benchmarks."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools"
