# SPDX-License-Identifier: GPL-2.0
"""Prints the model's blocks, events and counters as C, from the kernel's a4xx.xml."""

import re
import sys
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

SELECT_ENUM = re.compile(r"a4xx_(?:gras_)?(\w+)_perfcounter_select")


def events(root: ElementTree.Element) -> Iterator[tuple[str, str, int]]:
    for enum in root.findall(".//{*}enum"):
        if match := SELECT_ENUM.fullmatch(enum.attrib["name"]):
            for value in enum.findall("{*}value"):
                yield match[1].upper(), value.attrib["name"], int(value.attrib["value"], 0)


def counters(root: ElementTree.Element) -> Iterator[tuple[object, ...]]:
    """Yields block, index, and the select, enable, LO and HI registers (0 for none)."""
    offsets = {
        register.attrib["name"]: register.attrib["offset"]
        for register in root.findall(".//{*}reg32")
    }
    for name, low in offsets.items():
        if match := re.fullmatch(r"RBBM_PERFCTR_([A-Z]+)_(\d+)_LO", name):
            block, index = match.groups()
            suffix = f"_PERFCTR_{block}_SEL_{index}"
            select = next((offsets[key] for key in offsets if key.endswith(suffix)), 0)
            yield block, index, select, 0, low, offsets[name.removesuffix("LO") + "HI"]
        elif match := re.fullmatch(r"VBIF_PERF_CNT_LOW(\d)", name):
            kinds = ("SEL", "EN", "LOW", "HIGH")
            yield "VBIF", match[1], *(offsets[f"VBIF_PERF_CNT_{k}{match[1]}"] for k in kinds)


def print_list(name: str, rows: Iterable[tuple[object, ...]]) -> None:
    lines = (f"X({', '.join(map(str, row))})" for row in rows)
    print(f"#define {name}(X)", *lines, sep=" \\\n\t")


def main() -> None:
    root = ElementTree.parse(sys.argv[1]).getroot()
    print_list("MODEL_BLOCKS", sorted({event[:1] for event in events(root)}))
    print_list("MODEL_EVENTS", events(root))
    print_list("MODEL_COUNTERS", counters(root))


if __name__ == "__main__":
    main()
