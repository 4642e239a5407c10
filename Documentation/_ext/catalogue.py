# SPDX-License-Identifier: GPL-2.0
"""The directives a4xx-events and a4xx-metrics: references made from the shipped JSON."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes  # type: ignore[import]
from docutils.statemachine import StringList  # type: ignore[import]
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import nested_parse_with_titles

TOP = Path(__file__).resolve().parents[2]
CHIPS = ("a405", "a420", "a430")


def plain(text: str) -> str:
    return re.sub(r"([*`_|\\])", r"\\\1", text)


def heading(title: str, rule: str) -> list[str]:
    return [title, rule * len(title), ""]


def absent_on(event: dict[str, str]) -> list[str]:
    return [chip for chip in CHIPS if not re.fullmatch(event["Compat"], chip)]


class Reference(SphinxDirective):
    def read(self, name: str) -> str:
        self.env.note_dependency(str(TOP / name))
        return (TOP / name).read_text()

    def shipped(self, name: str) -> Any:
        return json.loads(self.read(f"tools/pmu-events/{name}.json"))

    def lines(self) -> Iterator[str]:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        section = nodes.section()
        section.document = self.state.document
        nested_parse_with_titles(self.state, StringList(list(self.lines()), self.name), section)
        return list(section.children)


class Events(Reference):
    def lines(self) -> Iterator[str]:
        header = self.read("uapi/linux/a4xx_pmu.h")
        ids = dict(re.findall(r"A4XX_PMU_BLOCK_(\w+) = (\w+)", header))
        events = self.shipped("events")
        for title, block in re.findall(r"/\* (.*) \*/\nenum a4xx_pmu_(\w+)_(?:select|event)", header):
            yield from heading(f"{block}: {title}", "=")
            yield from (".. list-table::", "   :header-rows: 1", "")
            yield from ("   * - Event", "     - Config", "     - Counts")
            for event in events:
                if int(event["ConfigCode"], 16) >> 8 != int(ids[block.upper()], 16):
                    continue
                remark = "".join(f" (not on {chip})" for chip in absent_on(event))
                yield f"   * - ``{event['EventName']}``"
                yield f"     - {event['ConfigCode']}"
                yield f"     - {plain(event['BriefDescription'])}{remark}"
            yield ""


class Metrics(Reference):
    def lines(self) -> Iterator[str]:
        metrics = self.shipped("metrics")
        absences = {event["EventName"]: absent_on(event) for event in self.shipped("events")}

        yield from heading("Groups", "=")
        for group, description in self.shipped("metricgroups").items():
            names = [m["MetricName"] for m in metrics if group in m["MetricGroup"].split(";")]
            links = ", ".join(f"`{name}`_" for name in names)
            yield from (group, f"    {plain(description)}: {links}.", "")

        yield from heading("Metrics", "=")
        for metric in sorted(metrics, key=lambda m: str(m["MetricName"])):
            words = re.findall(r"\w+", metric["MetricExpr"])
            chips = sorted({chip for word in words for chip in absences.get(word, [])})
            yield from heading(metric["MetricName"], "-")
            yield from (plain(metric["BriefDescription"]) + ".", "")
            yield f":Formula: ``{metric['MetricExpr']}``"
            yield f":Scale and unit: ``{metric['ScaleUnit']}``"
            if "MetricThreshold" in metric:
                yield f":Threshold: ``{metric['MetricThreshold']}``"
            yield f":Basis: {metric['Basis']}"
            if chips:
                yield f":Not on: {', '.join(chips)}"
            yield ""


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("a4xx-events", Events)
    app.add_directive("a4xx-metrics", Metrics)
    return {"parallel_read_safe": True}
