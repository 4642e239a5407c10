// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <linux/a4xx_pmu.h>
#include <string.h>

#include "util/json_writer.h"
#include "view/plan_listing.h"

#define LINE_WIDTH 80

static size_t nr_passes(const struct plan_listing *listing)
{
	return listing->display ? listing->schedule.nr_passes : listing->request->nr_lines;
}

/* The names in a pass, and then NULL. */
static const char *name_in_pass(const struct plan_listing *listing, size_t index, size_t nth)
{
	const struct words *names;

	if (listing->display) {
		const struct planned_pass *pass = &listing->schedule.passes[index];

		return nth < pass->nr_events ? pass->events[nth]->name : NULL;
	}
	names = &listing->request->lines[index].names;
	return nth < names->nr ? names->items[nth] : NULL;
}

static void write_filter(struct jsonw *json, const struct job_filter *filter)
{
	jsonw__array(json, "gpu");
	for (size_t i = 0; i < filter->nr_gpus; i++)
		jsonw__u64(json, NULL, filter->gpus[i]);
	jsonw__end_array(json);

	if (filter->has_range) {
		jsonw__object(json, "range");
		jsonw__u64(json, "start", filter->start);
		if (filter->end == UINT64_MAX)
			jsonw__null(json, "end");
		else
			jsonw__u64(json, "end", filter->end);
		jsonw__end_object(json);
	} else {
		jsonw__null(json, "range");
	}

	jsonw__array(json, "kernel");
	for (size_t i = 0; i < filter->kernels.nr; i++)
		jsonw__string(json, NULL, filter->kernels.items[i]);
	jsonw__end_array(json);
	if (filter->include.text)
		jsonw__string(json, "kernel_include_regex", filter->include.text);
	if (filter->exclude.text)
		jsonw__string(json, "kernel_exclude_regex", filter->exclude.text);
}

void plan_listing__write_json(struct out *out, const struct plan_listing *listing)
{
	struct jsonw json = { out };
	const char *name;

	jsonw__object(&json, NULL);
	jsonw__array(&json, "passes");
	for (size_t i = 0; i < nr_passes(listing); i++) {
		jsonw__array(&json, NULL);
		for (size_t j = 0; (name = name_in_pass(listing, i, j)); j++)
			jsonw__string(&json, NULL, name);
		jsonw__end_array(&json);
	}
	jsonw__end_array(&json);
	write_filter(&json, &listing->request->filter);

	if (listing->schedule.nr_splits) {
		jsonw__array(&json, "split");
		for (size_t i = 0; i < listing->schedule.nr_splits; i++)
			jsonw__string(&json, NULL, listing->schedule.splits[i].name);
		jsonw__end_array(&json);
	}
	jsonw__end_object(&json);
	jsonw__end_line(&json);
}

static void print_counters(struct out *out, const struct planned_pass *pass,
			   const struct chip *chip)
{
	const char *separator = ": ";
	u8 taken[UINT8_MAX + 1] = {};

	for (size_t i = 0; i < pass->nr_events; i++)
		if (event__needs_counter(pass->events[i]))
			taken[A4XX_PMU_CONFIG_BLOCK(pass->events[i]->config)]++;

	for (size_t block = 0; block < ARRAY_SIZE(taken); block++) {
		if (!taken[block])
			continue;
		out__printf(out, "%s%s %u/%u", separator, block__name(block), taken[block],
			    chip__counters(chip, block));
		separator = ", ";
	}
}

static void print_pass(struct out *out, const struct plan_listing *listing, size_t index)
{
	size_t column = LINE_WIDTH;
	const char *name;

	out__printf(out, "\nPass %zu", index + 1);
	if (listing->display)
		print_counters(out, &listing->schedule.passes[index], listing->display->chip);

	for (size_t i = 0; (name = name_in_pass(listing, index, i)); i++) {
		if (column + 1 + strlen(name) > LINE_WIDTH) {
			out__str(out, "\n ");
			column = 1;
		}
		out__char(out, ' ');
		out__text(out, name);
		column += 1 + strlen(name);
	}
	out__char(out, '\n');
}

static void print_pattern(struct out *out, const char *key, const struct name_pattern *pattern)
{
	if (!pattern->text)
		return;
	out__printf(out, "%s: ", key);
	out__text(out, pattern->text);
	out__char(out, '\n');
}

static void print_filter(struct out *out, const struct job_filter *filter)
{
	if (filter->nr_gpus) {
		out__str(out, "gpu:");
		for (size_t i = 0; i < filter->nr_gpus; i++)
			out__printf(out, " %u", filter->gpus[i]);
		out__char(out, '\n');
	}
	if (filter->has_range && filter->end == UINT64_MAX)
		out__printf(out, "range: job %" PRIu64 " onwards\n", filter->start);
	else if (filter->has_range && filter->end <= filter->start)
		out__str(out, "range: no job\n");
	else if (filter->has_range && filter->end == filter->start + 1)
		out__printf(out, "range: job %" PRIu64 "\n", filter->start);
	else if (filter->has_range)
		out__printf(out, "range: jobs %" PRIu64 " to %" PRIu64 "\n", filter->start,
			    filter->end - 1);
	if (filter->kernels.nr) {
		out__str(out, "kernel:");
		for (size_t i = 0; i < filter->kernels.nr; i++) {
			out__char(out, ' ');
			out__text(out, filter->kernels.items[i]);
		}
		out__char(out, '\n');
	}
	print_pattern(out, "kernel_include_regex", &filter->include);
	print_pattern(out, "kernel_exclude_regex", &filter->exclude);
}

void plan_listing__print(struct out *out, const struct plan_listing *listing)
{
	size_t nr = nr_passes(listing);

	out__printf(out, "%zu %s", nr, nr == 1 ? "pass" : "passes");
	if (listing->display)
		out__printf(out, " on %s%s\n", listing->display->chip->name,
			    listing->schedule.proven ? "" :
						       " (the fewest found, not proven least)");
	else
		out__str(out, " as written; no name was looked up\n");
	print_filter(out, &listing->request->filter);
	for (size_t i = 0; i < nr; i++)
		print_pass(out, listing, i);
}
