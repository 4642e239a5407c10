// SPDX-License-Identifier: GPL-2.0
// Appended to a report by html_test.sh: uses the page as a reader would, and logs what it saw.
"use strict";

(() => {
	const all = selector => [...document.querySelectorAll(selector)];
	const texts = selector => all(selector).map(node => node.textContent);
	const click = (selector, label) => all(selector).find(b => b.textContent === label)?.click();
	const jobNumbers = () => texts("#jobs td:nth-child(3)").map(Number);
	const seen = {
		title: texts("h1")[0],
		notes: texts(".note"),
		bottleneck: document.querySelector("#verdict h2").dataset.bottleneck,
		blocks: all(".block").length,
		uncounted: all(".block.uncounted").length,
		shades: new Set(all(".block > .busy").map(rect => rect.getAttribute("opacity"))).size,
		processes: texts("#processes td:first-child"),
		formulas: all("#metrics td > code").length,
		bases: [...new Set(texts("#metrics td:last-child"))],
		charts: all("figure").length,
		background: getComputedStyle(document.body).backgroundColor,
		overflows: document.documentElement.scrollWidth > innerWidth,
		jobs: jobNumbers(),
	};

	click("#jobs th button", "job");
	seen.jobs_after_a_click = jobNumbers();
	click("#jobs th button", "job");
	seen.jobs_after_two_clicks = jobNumbers();

	click("#timelines button", "Show all");
	seen.all_charts = all("figure").length;
	click("#timelines button", "By job");
	seen.first_job_chart = texts("figcaption b")[0];
	for (const plot of all("figure svg").slice(0, 1))
		plot.dispatchEvent(new PointerEvent("pointermove",
			{ clientX: plot.getBoundingClientRect().left + 50 }));
	seen.readings = texts("figcaption span");

	seen.broken = /NaN|undefined|Infinity|\[object/.test(
		all("header, section").map(node => node.outerHTML).join());
	seen.injected = all("img, iframe").length;
	console.log(`seen ${btoa(JSON.stringify(seen).replace(/[^ -~]/g, "?"))} end`);
})();
