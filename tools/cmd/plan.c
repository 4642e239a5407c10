// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <linux/a4xx_pmu.h>
#include <string.h>
#include <unistd.h>

#include "cmd/commands.h"
#include "cmd/options.h"
#include "plan/plan.h"
#include "source/live.h"
#include "util/json_writer.h"
#include "util/message.h"

#define LINE_WIDTH 80

/* What is printed: a plan, or with --syntax-only and no @display, the request's own lines. */
struct listing {
	const struct request *request;
	const struct display *display;
	struct schedule schedule;
};

static size_t listing__nr_passes(const struct listing *listing)
{
	return listing->display ? listing->schedule.nr_passes : listing->request->nr_lines;
}

/* The names in a pass, and then NULL. */
static const char *listing__name(const struct listing *listing, size_t index, size_t nth)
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
}

static void write_json(struct out *out, const struct listing *listing)
{
	struct jsonw json = { out };
	const char *name;

	jsonw__object(&json, NULL);
	jsonw__array(&json, "passes");
	for (size_t i = 0; i < listing__nr_passes(listing); i++) {
		jsonw__array(&json, NULL);
		for (size_t j = 0; (name = listing__name(listing, i, j)); j++)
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

static void print_pass(struct out *out, const struct listing *listing, size_t index)
{
	size_t column = LINE_WIDTH;
	const char *name;

	out__printf(out, "\nPass %zu", index + 1);
	if (listing->display)
		print_counters(out, &listing->schedule.passes[index], listing->display->chip);

	for (size_t i = 0; (name = listing__name(listing, index, i)); i++) {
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
}

static void print_text(struct out *out, const struct listing *listing)
{
	size_t nr = listing__nr_passes(listing);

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

static void warn_of_shortfalls(const struct schedule *schedule, const struct display *display)
{
	for (size_t i = 0; i < display->nr_metrics; i++)
		if (display->metrics[i]->unavailable)
			pr_warn("%s will be n/a: %s", display->metrics[i]->name,
				display->metrics[i]->unavailable);

	for (const struct split *split = schedule->splits;
	     split != schedule->splits + schedule->nr_splits; split++)
		pr_warn("%s is split across passes: it needs more than the %u %s counters",
			split->name, chip__counters(display->chip, split->block),
			block__name(split->block));
}

/* A plan may be for another machine, so pmu/event/ is taken on trust. */
static bool may_exist(const struct event *event, const struct plan *plan)
{
#ifdef HAVE_LIBPERF
	if (live_events.has(event, plan))
		return true;
#endif
	return strchr(event->name, '/') != strrchr(event->name, '/');
}

static int make_plan(struct listing *listing, struct display *display)
{
	int err;

	display->chip = options__offline_chip(listing->request);
	if (!display->chip)
		return -EINVAL;

	err = request__load_metrics(listing->request, display);
	if (!err)
		err = request__resolve(listing->request, display,
				       &(struct event_source){ may_exist });
	if (!err)
		err = schedule__init(&listing->schedule, display, listing->request);
	if (!err)
		warn_of_shortfalls(&listing->schedule, display);
	listing->display = display;
	return err;
}

static int print_listing(const struct listing *listing, bool json)
{
	struct out out;
	int err;

	out__init(&out, STDOUT_FILENO);
	(json ? write_json : print_text)(&out, listing);
	err = out__finish(&out);
	return err ? failure("cannot write the plan: %s", strerror(-err)) : 0;
}

static int check_syntax_only(const struct request *request)
{
	if (!request->counter_file || request->events.nr || request->metrics.nr || request->topdown)
		return bad_request(
			"--syntax-only checks a counter file: give -i FILE, and no -e or -M");
	return request->chip && !chip__by_name(request->chip) ? -EINVAL : 0;
}

int cmd_plan(int argc, char **argv)
{
	static const struct usage usage = {
		"plan [FLAGS]",
		"Shows the passes that a request needs. It needs no GPU.",
	};
	bool json = false, syntax_only = false;
	struct request request = {};
	const struct flag flags[] = {
		REQUEST_FLAGS(&request),
		COUNTER_FILE_FLAG(&request),
		CHIP_FLAG(&request),
		{ 0, "syntax-only", FLAG_BOOL, &syntax_only, NULL,
		  "read the counter file, but look up no name" },
		{ 'j', "json", FLAG_BOOL, &json, NULL, "print one JSON object" },
		{},
	};
	struct listing listing = { &request };
	int first = options__parse(argc, argv, &usage, flags);
	int err = first < 0 ? first : 0;
	struct display display = {};

	if (!err && first < argc)
		err = bad_request("plan takes only flags, not '%s'; a counter file follows -i",
				  argv[first]);
	if (!err)
		err = request__read_counter_file(&request);
	if (!err)
		err = syntax_only ? check_syntax_only(&request) : make_plan(&listing, &display);
	if (!err)
		err = print_listing(&listing, json);

	schedule__exit(&listing.schedule);
	display__exit(&display);
	request__exit(&request);
	return status_of(err);
}
