// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "capture/reader.h"
#include "source/input.h"
#include "source/perf_stat/perf_stat.h"
#include "util/file.h"
#include "util/message.h"

/* Up to this many of the user's metrics are shown as n/a, so that a typing error is seen. */
#define MAX_LACKING_SHOWN 10

static int refuse_other_formats(const struct lines *lines)
{
	static const struct {
		const char *magic;
		const char *what;
	} formats[] = {
		{ "\xff\xfe", "UTF-16 text: convert it with 'iconv -f UTF-16 -t UTF-8'" },
		{ "\xfe\xff", "UTF-16 text: convert it with 'iconv -f UTF-16 -t UTF-8'" },
		{ "\x1f\x8b", "compressed: pipe it through zcat, and give '-' as the file" },
		{ "\x28\xb5\x2f\xfd",
		  "compressed: pipe it through zstdcat, and give '-' as the file" },
		{ "PERFILE2", "from perf record: this reads captures, and what perf stat prints" },
		{ "{\"kind\":\"total\",\"duration\"",
		  "a4xx-perf's --json result: use 'record' for a file that can be read again" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (!strncmp(lines->text, formats[i].magic, strlen(formats[i].magic)))
			return bad_request("%s is %s", lines->name, formats[i].what);
	if (!lines->terminated && strchr(lines->text, '\r'))
		return bad_request(
			"%s ends its lines with CR alone: convert it with tr '\\r' '\\n'",
			lines->name);
	return 0;
}

static int read_first_line(struct lines *lines)
{
	int ret;

	while ((ret = lines__next(lines)) > 0)
		if (!lines__is_blank(lines))
			return refuse_other_formats(lines);
	return ret ? ret : bad_request("%s is empty", lines->name);
}

static int open_capture(struct input *input, const struct request *request, const struct chip *chip)
{
	struct display *display = &input->display;
	struct setup *setup = &input->setup;
	const char *origin;
	int err = capture_header__read(&input->header, &input->lines, setup, &input->plan,
				       !request->no_builtin_metrics);

	if (err)
		return err;
	if (chip && chip != setup->chip)
		return bad_request("%s was recorded on an %s, so --chip %s does not apply",
				   input->lines.name, setup->chip->name, chip->name);

	display->breakdown = input->header.breakdown;
	display->catalog = input->header.catalog;
	input->header.catalog = NULL;

	/* With files of the request's own, loading those does the check. */
	if (!request->metric_files.nr && catalog__loaded_text(display->catalog, 0, &origin))
		return catalog__check(display->catalog);
	return 0;
}

int input__open(struct input *input, const char *path, const struct request *request)
{
	const struct chip *chip = request->chip ? chip__by_name(request->chip) : NULL;
	int err;

	*input = (struct input){ .path = path, .lines.fd = -1 };
	input->run = (struct run){ &input->setup, &input->plan, &input->display };
	if (request->chip && !chip)
		return -EINVAL;

	err = lines__open(&input->lines, path);
	if (!err)
		err = read_first_line(&input->lines);
	if (err)
		return err;

	if (capture__begins(&input->lines)) {
		err = open_capture(input, request, chip);
	} else {
		input->setup.chip = chip ?: chip__of_driver() ?: chip__default();
		input->setup.chip_assumed = !chip;
		err = perf_stat__open(&input->perf_stat, &input->lines, &input->plan);
		input->display.breakdown = input->plan.interval_ns ? SAMPLE_INTERVAL : SAMPLE_TOTAL;
	}
	input->display.chip = input->setup.chip;
	return err ? err : request__load_metrics(request, &input->display);
}

static bool has_event(const struct event *event, const struct plan *plan)
{
	return plan__column(plan, event, ANY_PASS) >= 0 || !strcmp(event->name, "duration_time");
}

static bool lacks_events(const struct plan *plan, const struct metric *metric)
{
	for (size_t i = 0; i < metric->nr_formula_events; i++)
		if (!has_event(metric->events[i], plan))
			return true;
	return false;
}

static bool is_allowed(const struct plan *plan, const struct metric *metric)
{
	bool has_gpu_event = false;

	for (size_t i = 0; i < metric->nr_formula_events; i++)
		has_gpu_event |= metric->events[i]->kind == EVENT_A4XX;

	/* Ours that read only the time say nothing about another machine's counts. */
	return !metric->unavailable && !lacks_events(plan, metric) &&
	       (has_gpu_event || !metric->shipped);
}

void display__add_allowed_metrics(struct display *display, const struct plan *plan)
{
	const struct metric *metric;

	for (size_t i = 0; (metric = catalog__metric(display->catalog, i)); i++)
		if (is_allowed(plan, metric))
			display__add_metric(display, metric);
}

static void show_all(struct input *input, bool brief)
{
	struct display *display = &input->display;
	const struct plan *plan = &input->plan;
	const struct metric *metric;
	size_t nr_lacking = 0;

	for (size_t i = 0; (metric = catalog__metric(display->catalog, i)); i++)
		nr_lacking += !metric->shipped && !is_allowed(plan, metric);

	if (brief && nr_lacking > MAX_LACKING_SHOWN) {
		pr_warn("%zu metrics cannot be computed from %s, and are left out", nr_lacking,
			input->lines.name);
		pr_hint("-M NAME gives the reason for one, and --json for all.");
		display__add_allowed_metrics(display, plan);
		return;
	}

	for (size_t i = 0; (metric = catalog__metric(display->catalog, i)); i++)
		if (!metric->shipped || is_allowed(plan, metric))
			display__add_metric(display, metric);
}

static int show_as_recorded(struct input *input)
{
	const struct capture_header *header = &input->header;
	struct display *display = &input->display;
	struct term term;

	for (size_t i = 0; i < header->events.nr; i++) {
		if (term__parse(&term, header->events.items[i], display->chip))
			return bad_request("%s: the header is damaged", input->lines.name);
		display__add_term(display, &term);
	}

	display->layout = header->layout;
	for (size_t i = 0; i < header->metrics.nr; i++) {
		const struct metric *metric = catalog__find(display->catalog,
							    header->metrics.items[i]);

		if (metric)
			display__add_metric(display, metric);
		else
			pr_warn("%s was recorded for the metric '%s', which is not known here",
				input->lines.name, header->metrics.items[i]);
	}
	return 0;
}

static void show_columns(struct display *display, const struct plan *plan, size_t nr)
{
	for (size_t i = 0; i < nr; i++) {
		const struct event *event = plan->columns[i].event;

		display__add_term(display,
				  &(struct term){ event->name, REDUCE_NONE, { event }, 1 });
	}
}

static int show_default(struct input *input, bool brief)
{
	if (input->header.events.nr || input->header.metrics.nr)
		return show_as_recorded(input);

	show_columns(&input->display, &input->plan,
		     input->perf_stat ? perf_stat__nr_printed(input->perf_stat) :
					input->plan.nr_columns);
	show_all(input, brief);
	return 0;
}

/* Resolves @request, but with "all" standing for the metrics that this file allows. */
static int show_request(struct input *input, const struct request *request, bool brief)
{
	struct request named = *request;
	struct display *display = &input->display;
	int err = 0;

	named.metrics = (struct words){};
	for (size_t i = 0; i < request->metrics.nr; i++)
		if (strcasecmp(request->metrics.items[i], "all"))
			*array_push(named.metrics.items,
				    named.metrics.nr) = request->metrics.items[i];

	if (named.events.nr || named.metrics.nr || named.topdown)
		err = request__resolve(&named, display,
				       &(struct event_source){ has_event, &input->plan });
	if (!err && named.metrics.nr < request->metrics.nr)
		show_all(input, brief);
	free(named.metrics.items);

	if (!err && !display->nr_terms && !display->nr_metrics)
		return bad_request("the events in %s are not enough for any metric",
				   input->lines.name);
	return err;
}

int input__show(struct input *input, const struct request *request, bool brief)
{
	if (request->events.nr || request->metrics.nr || request->topdown)
		return show_request(input, request, brief);
	return show_default(input, brief);
}

int input__protect(const struct input *input, const struct request *request, const char *output)
{
	return file__protect(input->path, output) ?: request__protect(request, output);
}

static int flush_sink(void *context)
{
	struct sink *sink = context;

	return sink->flush ? sink->flush(sink) : 0;
}

int input__read(struct input *input, struct sink *sink)
{
	input->lines.before_wait = flush_sink;
	input->lines.context = sink;
	if (input->perf_stat)
		return perf_stat__read(input->perf_stat, sink);
	return capture__read_samples(&input->lines, &input->plan, sink);
}

void input__close(struct input *input)
{
	perf_stat__delete(input->perf_stat);
	capture_header__exit(&input->header);
	display__exit(&input->display);
	plan__exit(&input->plan);
	setup__exit(&input->setup);
	lines__close(&input->lines);
}
