// SPDX-License-Identifier: GPL-2.0
// Builds the report from its data. Text only ever enters the page as text nodes.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
	for (const [name, value] of Object.entries(attributes))
		node.setAttribute(name, value);
	node.append(...children.flat().filter(child => child));
	return node;
}

const html = (tag, attributes, ...children) =>
	fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
	fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const faint = text => html("span", { class: "faint" }, text);

function button(label, action) {
	const node = html("button", {}, label);

	node.onclick = action;
	return node;
}

function section(id, title, remark, controls, ...content) {
	return html("section", { id },
		html("div", { class: "heading" }, html("h2", {}, title), faint(remark), controls),
		content);
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, notation: "compact" });

function amount(number, unit = "", brief = false) {
	if (number === null || number === undefined)
		return "n/a";
	if (unit === "%")
		return `${number.toFixed(1)}%`;

	const size = Math.abs(number);
	const format = brief && size >= 1e5 ? compact : size >= 100 ? whole : rounded;

	return `${format.format(number)} ${unit}`.trim();
}

const seconds = time => Math.abs(time) < 1 ? amount(time * 1000, "ms") : amount(time, "s");
const several = (count, one, many = `${one}s`) => `${amount(count)} ${count === 1 ? one : many}`;
const command = data.command.join(" ");
const recorded = data.values.slice(0, data.nr_series);

function header() {
	const facts = [
		data.chip.toUpperCase(),
		data.clock_hz && amount(data.clock_hz / 1e6, "MHz"),
		data.duration && seconds(data.duration),
		data.jobs.offered && several(data.jobs.offered, "job"),
		several(data.passes, "pass", "passes") + (data.multiplexed ? ", multiplexed" : ""),
		data.repeats > 1 && `mean of ${data.repeats} runs`,
		data.scope && `totals of ${data.scope}`,
	];

	return html("header", {},
		html("h1", {}, data.label || command || "GPU profile"),
		html("p", { class: "faint" }, facts.filter(fact => fact).join(" \u00b7 ")),
		data.modelled && html("p", { class: "note" },
			"These numbers come from the virtual board's model of the GPU, not from hardware."),
		data.warnings && html("p", { class: "note alarm" }, data.warnings.trim()));
}

function verdict() {
	const { bottleneck, headline, detail, advice, evidence, evidence_command } = data.verdict;
	const tile = ({ name, value, unit, description }) =>
		html("div", { title: description },
			html("b", {}, amount(value, unit, true)), faint(name));
	const found = data.blocks.some(block => block.limit);

	return html("section", { id: "verdict", class: found ? "found" : "" },
		html("h2", { "data-bottleneck": bottleneck || "" }, headline),
		detail && html("p", {}, detail),
		advice && html("p", {}, advice),
		evidence_command && html("p", {}, "For more evidence: ", html("code", {}, evidence_command)),
		evidence.length &&
			html("div", { class: "tiles" }, evidence.map(i => tile(data.values[i]))));
}

// Each block's column, row and width, on a grid; and the wires between them.
const GRID = { x: 134, y: 116, width: 116, height: 94 };
const PLACES = {
	CP: [0, 0], PC: [1, 0], VFD: [2, 0], HLSQ: [3, 0], SP: [4, 0], VPC: [5, 0], TSE: [6, 0],
	RAS: [7, 0], RB: [8, 0], TP: [4, 1], VSC: [7, 1], CCU: [8, 1], UCHE: [2, 2, 6], VBIF: [8, 2],
};
const WIRES = "CP-PC PC-VFD VFD-HLSQ HLSQ-SP SP-VPC VPC-TSE TSE-RAS RAS-RB SP-TP RAS-VSC RB-CCU " +
	"VFD-UCHE TP-UCHE VSC-UCHE CCU-VBIF UCHE-VBIF";

function bounds(name) {
	const [column, row, span = 1] = PLACES[name];

	return { x: column * GRID.x, y: row * GRID.y, width: (span - 1) * GRID.x + GRID.width };
}

function wire(pair) {
	const [from, to] = pair.split("-").map(bounds);
	const across = from.y === to.y;
	const x = across ? to.x : from.x + from.width / 2;
	const y = across ? to.y + GRID.height / 2 : to.y;
	const start = across ? `${from.x + from.width} ${y}` : `${x} ${from.y + GRID.height}`;

	return svg("g", {},
		svg("path", { class: "wire", d: `M${start}L${x} ${y}` }),
		svg("path", { class: "tip", d: `M${x} ${y}${across ? "l-7 -4v8z" : "l-4 -7h8z"}` }));
}

const fraction = metric => Math.min(1, Math.max(0, (metric?.value ?? 0) / 100));

function gauge(kind, metric, y, width) {
	const text = amount(metric?.value, "%") + (metric?.impossible ? " !" : "");

	return svg("g", {},
		svg("title", {}, metric ? `${metric.name}: ${metric.reason || metric.description}` : ""),
		svg("text", { x: 9, y }, kind),
		svg("text", { x: width - 9, y, "text-anchor": "end", "font-weight": 600 }, text),
		svg("rect", { class: "track", x: 9, y: y + 4, width: width - 18, height: 5 }),
		svg("rect", { class: kind, x: 9, y: y + 4, width: (width - 18) * fraction(metric), height: 5 }));
}

function block({ name, role, busy, stall, limit }) {
	const { x, y, width } = bounds(name);
	const shape = { width, height: GRID.height, rx: 7 };
	const [busyMetric, stallMetric] = [data.values[busy], data.values[stall]];
	const counted = [busyMetric, stallMetric].some(metric => metric && !metric.reason);
	const state = limit ? "limit" : counted ? "" : "uncounted";

	return svg("g", { class: `block ${state}`, transform: `translate(${x} ${y})` },
		svg("rect", { ...shape, class: "busy shade", opacity: 0.34 * fraction(busyMetric) }),
		svg("rect", { ...shape, class: "stall shade", opacity: 0.5 * fraction(stallMetric) }),
		svg("rect", { ...shape, class: "box" }),
		svg("text", { class: "name", x: 9, y: 19 }, name),
		svg("text", { class: "role", x: 9, y: 34 }, role),
		counted ? gauge("busy", busyMetric, 53, width) : svg("text", { x: 9, y: 66 }, "not counted"),
		stallMetric && !stallMetric.reason && gauge("stall", stallMetric, 77, width));
}

function pipeline() {
	const present = pair => pair.split("-").every(end => data.blocks.some(b => b.name === end));
	const size = `-2 -2 ${8 * GRID.x + GRID.width + 4} ${2 * GRID.y + GRID.height + 4}`;
	const legend = ["Blue: busy. Orange: stalled.", "Shares are of the time that", "the GPU was busy.",
		data.blocks.some(b => b.limit) ? "Red outline: the likely limit." : ""];

	return section("pipeline", "Pipeline", "", [], html("div", { class: "scroll" },
		svg("svg", { viewBox: size, role: "group" },
			WIRES.split(" ").filter(present).map(wire),
			data.blocks.map(block),
			legend.map((line, i) =>
				svg("text", { class: "role", x: 0, y: 2 * GRID.y + 34 + 18 * i }, line)))));
}

// The runs of consecutive points that have a value, as lists of indexes.
function stretches(numbers) {
	const result = [];

	numbers.forEach((number, i) => {
		if (number === null)
			return;
		if (!i || numbers[i - 1] === null)
			result.push([]);
		result[result.length - 1].push(i);
	});
	return result;
}

// Returns the figure, and a function that marks a point in it, or none.
function chart({ name, unit, description }, { mean, least = mean, peak = mean }, times, hover) {
	const [first, last] = [times[0][0], times[times.length - 1][1]];
	const highest = Math.max(...peak.filter(number => number !== null));
	const top = Math.max(highest, unit === "%" ? 100 : 0), bottom = Math.min(0, ...least);
	const x = time => (1000 * (time - first) / (last - first || 1)).toFixed(1);
	const y = number => (100 - 96 * (number - bottom) / (top - bottom || 1)).toFixed(1);
	const steps = (run, numbers) => run.flatMap(i => times[i].map(t => `${x(t)} ${y(numbers[i])}`));
	const path = (kind, outline) => svg("path", {
		class: kind, d: stretches(mean).map(run => `M${outline(run).join("L")}`).join(""),
	});
	const between = (upper, lower) => run => [...steps(run, upper), ...steps(run, lower).reverse()];
	const cursor = svg("line", { class: "cursor", y1: 0, y2: 100 }), reading = faint("");
	const plot = svg("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none" },
		path("area", between(mean, mean.map(() => 0))),
		peak !== mean && path("band", between(peak, least)),
		path("line", run => steps(run, mean)),
		cursor);

	function mark(i) {
		cursor.setAttribute("visibility", i < 0 ? "hidden" : "visible");
		if (i < 0) {
			reading.textContent = `peak ${amount(highest, unit, true)}`;
			return;
		}
		fill(cursor, { x1: x(times[i][0]), x2: x(times[i][0]) }, []);
		reading.textContent = `${amount(mean[i], unit, true)} at ${seconds(times[i][0])}` +
			(peak === mean ? "" : `, peak ${amount(peak[i], "", true)}`);
	}

	plot.onpointerleave = () => hover(-1);
	plot.onpointermove = event => {
		const { left, width } = plot.getBoundingClientRect();
		const time = first + (last - first) * (event.clientX - left) / width;

		hover(times.findIndex(([, end]) => end >= time));
	};
	mark(-1);
	return {
		mark,
		figure: html("figure", {},
			html("figcaption", { title: description }, html("b", {}, name), reading), plot,
			html("div", { class: "axis" }, faint(seconds(first)), faint(seconds(last)))),
	};
}

function timelines() {
	const FIRST_CHARTS = 9;
	const jobTime = { name: "job time", unit: "ms", description: "From a job's start to its end" };
	const sources = [
		{ noun: "interval", values: recorded, ...data.timelines.intervals },
		{ noun: "job", values: [...recorded, jobTime], ...data.timelines.jobs },
	].filter(source => source.samples);

	if (!sources.length)
		return section("timelines", "Timelines", "Record with -I or --per-job to see them.", []);

	let source = sources[0], limit = FIRST_CHARTS;
	const grid = html("div", { class: "charts" }), remark = html("span", {});
	const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
	const more = button("Show all", () => { limit = Infinity; draw(); });
	const tabs = sources.map(each => button(`By ${each.noun}`, () => { source = each; draw(); }));

	function draw() {
		const rank = i => source.values[i] === jobTime ? 3 :
			data.verdict.evidence.includes(i) + Boolean(source.values[i].formula);
		const wanted = [...source.values.keys()]
			.filter(i => source.values[i].name.toLowerCase().includes(filter.value.toLowerCase()))
			.filter(i => source.series[i].mean.some(number => number !== null))
			.sort((a, b) => rank(b) - rank(a));
		const charts = wanted.slice(0, limit).map(i => chart(source.values[i], source.series[i],
			source.times, point => charts.forEach(each => each.mark(point))));

		grid.replaceChildren(...charts.map(each => each.figure));
		more.hidden = wanted.length <= limit;
		tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", sources[i] === source));
		remark.textContent = several(source.samples, source.noun) + (source.per_point === 1 ? "" :
			`, ${amount(source.per_point)} to a point: the line is their mean, the band their range`);
	}

	filter.oninput = draw;
	draw();
	return section("timelines", "Timelines", remark, [...(tabs[1] ? tabs : []), filter, more], grid);
}

// A column is { title, key(row), cell(row), numeric }. Rows without a key sort last.
function table(columns, rows) {
	const style = column => column.numeric ? { class: "number" } : {};
	const lines = rows.map(row => ({
		row,
		node: html("tr", {}, columns.map(column =>
			html("td", style(column), (column.cell || column.key)(row)))),
	}));
	const body = html("tbody", {}, lines.map(line => line.node));
	const heads = columns.map((column, i) =>
		html("th", style(column), button(column.title, () => sort(column, heads[i]))));

	function sort({ key, numeric }, head) {
		const before = head.getAttribute("aria-sort");
		const sign = (before ? before === "ascending" : numeric) ? -1 : 1;

		heads.forEach(each => each.removeAttribute("aria-sort"));
		head.setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
		lines.sort((first, second) => {
			const [a, b] = [key(first.row) ?? null, key(second.row) ?? null];

			return (a === null) - (b === null) || sign * ((a > b) - (a < b));
		});
		body.append(...lines.map(line => line.node));
	}

	return html("div", { class: "scroll" },
		html("table", {}, html("thead", {}, html("tr", {}, heads)), body));
}

function numbers(title, key, format = amount) {
	return { title, key, numeric: true, cell: row => key(row) === undefined ? "" : format(key(row)) };
}

function attribution(id, title, { offered, rows }, leading) {
	const exactness = row => row.incomplete ? `no: ${row.incomplete}` :
		row.comm === undefined ? "" : row.exact ? "yes" : "no";
	const remark = offered > rows.length ?
		`The ${rows.length} longest of ${amount(offered)}; "a4xx-perf report" lists them all.` : "";

	return offered && section(id, title, remark, [], table([
		{ title: "process", key: row => row.comm, cell: row => row.comm ?? faint("unattributed") },
		numbers("pid", row => row.pid, String),
		...leading,
		numbers("job time", row => row.ms, ms => seconds(ms / 1000)),
		{ title: "exact", key: exactness },
		...recorded.map(({ name, unit }, i) =>
			numbers(name, row => row.values[i], number => amount(number, unit))),
	], rows));
}

function result(entry) {
	const remarks = [
		entry.reason,
		entry.stddev && `\u00b1 ${amount(entry.stddev, entry.unit)}`,
		entry.share && `estimated from ${amount(100 * entry.share, "%")} of the run`,
		entry.split && "from different passes",
		entry.impossible && "impossible: outside 0-100%",
		entry.over && "past its threshold",
	].filter(remark => remark);

	return [
		html("b", { class: entry.over || entry.impossible ? "alarm" : "" },
			amount(entry.value, entry.unit)),
		remarks.length && html("small", { class: "faint" }, remarks.join("; ")),
	];
}

function totals(id, title, remark, entries, trailing) {
	return entries.length && section(id, title, remark, [], table([
		{
			title: "name",
			key: entry => entry.name,
			cell: entry => [entry.name, html("div", { class: "faint" }, entry.description)],
		},
		{ title: "value", key: entry => entry.value, cell: result, numeric: true },
		...trailing,
	], entries));
}

function metrics() {
	const formula = entry => [
		html("code", {}, entry.formula),
		entry.threshold && html("div", { class: "faint" }, html("code", {}, `flagged if ${entry.threshold}`)),
	];

	return totals("metrics", "Metrics",
		"Translated from a later Adreno's formula, inferred from event names, or resting on an uncalibrated constant.",
		data.values.filter(entry => entry.formula), [
			{ title: "formula", key: entry => entry.formula, cell: formula },
			{ title: "basis", key: entry => entry.basis },
		]);
}

function setting() {
	const facts = {
		command,
		machine: data.machine,
		kernel: data.kernel,
		started: data.started_ms && new Date(data.started_ms).toUTCString(),
		environment: data.environment.join("\n"),
		"written by": `a4xx-perf ${data.version}`,
	};

	return section("setting", "Run", "", [], html("dl", {}, Object.entries(facts)
		.flatMap(([name, text]) => text ? [html("dt", {}, name), html("dd", {}, text)] : [])));
}

fill(document.body, {}, [
	header(),
	verdict(),
	pipeline(),
	timelines(),
	attribution("processes", "Processes", data.processes, [numbers("jobs", row => row.jobs)]),
	attribution("jobs", "Jobs", data.jobs, [
		numbers("job", row => row.job, String),
		numbers("start", row => row.start, time => `${time.toFixed(4)} s`),
	]),
	metrics(),
	totals("events", "Events", "Their descriptions are read from their names.",
		data.values.filter(entry => !entry.formula), []),
	setting(),
]);
