"""The manual's examples, so that tests run what readers copy."""

import re

from rigs import ROOT


def example(page, marker):
    """The one fenced block of a page under docs/, or of ../README.md, that holds `marker`."""
    blocks = re.findall(r"^```\w*\n(.*?)^```$", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)
    (block,) = [block for block in blocks if marker in block]
    return block
