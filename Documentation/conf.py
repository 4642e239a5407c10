# SPDX-License-Identifier: GPL-2.0
"""Sphinx's settings for the manual."""

import re
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
toolchain = (here.parent / "tools/build/toolchain.mk").read_text()
whatis = [line.split(" - ", 1) for line in (here / "man/whatis").read_text().splitlines()]

sys.dont_write_bytecode = True
sys.path.insert(0, str(here / "_ext"))
extensions = ["catalogue"]

project = "a4xx-pmu"
version = release = re.findall(r"^VERSION := (.*)", toolchain, re.MULTILINE)[0]
needs_sphinx = "5.3"
highlight_language = "none"
# Sphinx would turn the two hyphens of a flag into a dash.
smartquotes = False

html_show_copyright = False
html_theme_options = {"page_width": "1100px"}

man_pages: list[tuple[str, str, str, list[str], int]] = [
    (f"man/{name}", name, summary, [], 1)
    for name, summary in whatis
    if (here / f"man/{name}.rst").exists()
]
