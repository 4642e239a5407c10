// SPDX-License-Identifier: GPL-2.0
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cmd/commands.h"
#include "cmd/options.h"
#include "cmd/show.h"
#include "cmd/window.h"
#include "util/file.h"
#include "util/message.h"
#include "util/output_file.h"
#include "view/notes.h"
#include "view/view.h"

enum product_kind {
	PRODUCT_TEXT,
	PRODUCT_TRACE,
	PRODUCT_HTML,
	NR_PRODUCTS,
};

/* One output, with an analysis of its own, since each needs other rows and metrics. */
struct product {
	const char *path; /* NULL if it is not wanted */
	struct output_file file;
	struct display display; /* borrows all but its list of metrics from the input's */
	struct run run;
	struct sink *analysis;
};

/* The sink of the input: it hands each sample to every product. */
struct report {
	struct sink sink;
	struct request request;
	struct view_format format;
	struct window window;
	bool total, intervals, per_job, per_process;
	u64 interval_ms;
	struct input input;
	struct product products[NR_PRODUCTS];
	bool has_samples;
};

static int report__sample(struct sink *sink, const struct sample *sample)
{
	struct report *report = container_of(sink, struct report, sink);
	int err = 0;

	report->has_samples = true;
	for (int i = 0; i < NR_PRODUCTS && !err; i++) {
		struct product *product = &report->products[i];

		if (!product->analysis)
			continue;
		/* An earlier report is replaced only by one that has something in it. */
		output_file__begin(&product->file);
		err = product->analysis->sample(product->analysis, sample);
	}
	return err;
}

static int report__flush(struct sink *sink)
{
	struct report *report = container_of(sink, struct report, sink);
	struct sink *text = report->products[PRODUCT_TEXT].analysis;

	return text ? text->flush(text) : 0;
}

static int choose_breakdown(struct report *report)
{
	struct display *display = &report->input.display;
	const struct run *run = &report->input.run;
	const char *name = report->input.lines.name;
	bool intervals = report->intervals || report->interval_ms;

	if (report->total + intervals + report->per_job + report->per_process > 1)
		return bad_request(
			"give only one of --total, --intervals, --per-job and --per-process");
	if (intervals && !run->plan->interval_ns)
		return bad_request("%s has no intervals: count with -I", name);
	if ((report->per_job || report->per_process) && !run->plan->has_jobs)
		return bad_request("%s has no jobs: record with --per-job or --per-process", name);
	if (report->interval_ms &&
	    2 * report->interval_ms * NSEC_PER_MSEC <= run->plan->interval_ns)
		pr_warn("%s has intervals of %.0f ms, and -I cannot make them shorter", name,
			(double)run->plan->interval_ns / NSEC_PER_MSEC);

	if (report->total)
		display->breakdown = SAMPLE_TOTAL;
	else if (intervals)
		display->breakdown = SAMPLE_INTERVAL;
	else if (report->per_job || report->per_process)
		display->breakdown = report->per_job ? SAMPLE_JOB : SAMPLE_PROCESS;
	return 0;
}

/* Stands before a view that writes a file, so that the warnings still reach the user. */
struct warner {
	struct view view;
	struct view *file;
	const struct run *run;
};

static int warner__row(struct view *view, const struct row *row)
{
	struct warner *warner = container_of(view, struct warner, view);

	if (row->sample->kind == SAMPLE_TOTAL)
		notes__warn(NULL, warner->run, row);
	return warner->file->row(warner->file, row);
}

static int warner__finish(struct view *view)
{
	struct warner *warner = container_of(view, struct warner, view);
	int err = warner->file->finish(warner->file);

	free(warner);
	return err;
}

static struct view *warner__new(const struct run *run, struct view *file)
{
	struct warner *warner = xcalloc(1, sizeof(*warner));

	*warner = (struct warner){ { .row = warner__row, .finish = warner__finish }, file, run };
	return &warner->view;
}

static void copy_display(struct display *copy, const struct run *run)
{
	*copy = *run->display;
	copy->metrics = NULL;
	copy->nr_metrics = 0;
	for (size_t i = 0; i < run->display->nr_metrics; i++)
		*array_push(copy->metrics, copy->nr_metrics) = run->display->metrics[i];
}

static struct view *picture_view__new(struct report *report, enum product_kind kind)
{
	struct product *product = &report->products[kind];
	bool is_first = !report->products[PRODUCT_TEXT].path &&
			(kind == PRODUCT_TRACE || !report->products[PRODUCT_TRACE].path);
	bool has_request = report->request.events.nr || report->request.metrics.nr;
	const struct run *run = &product->run;
	struct view *view;

	/* The page's verdict and pipeline use whatever the events allow. */
	if (!has_request && (kind == PRODUCT_HTML || !run->display->nr_metrics))
		display__add_allowed_metrics(&product->display, run->plan);
	view = kind == PRODUCT_HTML ? html_view__new(run, &product->file.out) :
				      trace_view__new(run, &product->file.out);
	return is_first ? warner__new(run, view) : view;
}

static int check_path(const struct report *report, enum product_kind kind)
{
	const char *path = report->products[kind].path;

	for (unsigned int i = 0; i < kind; i++) {
		const struct product *other = &report->products[i];

		if (other->path &&
		    (!strcmp(path, other->path) ||
		     (other->file.opened && file__is_open_as(path, other->file.out.fd))))
			return bad_request("two outputs cannot both go to %s", path);
	}
	return input__protect(&report->input, &report->request, path);
}

static int start_product(struct report *report, enum product_kind kind)
{
	struct product *product = &report->products[kind];
	const struct run *run = &report->input.run;
	struct analysis_options options = analysis__defaults(run);
	int err = window__apply(&report->window, &report->input, &options);
	struct view *view;

	if (!err)
		err = check_path(report, kind);
	if (!err)
		err = output_file__open(&product->file, product->path);
	if (err)
		return err;

	copy_display(&product->display, run);
	product->run = (struct run){ run->setup, run->plan, &product->display };
	options.interval_ns = report->interval_ms * NSEC_PER_MSEC;
	if (kind == PRODUCT_TEXT) {
		view = view__new(&product->run, &report->format, &product->file.out);
	} else {
		options.intervals = run->plan->interval_ns;
		options.jobs = run->plan->has_jobs;
		options.processes = run->plan->has_jobs;
		view = picture_view__new(report, kind);
	}
	product->analysis = analysis__new(&product->run, &options, view);
	return 0;
}

static int finish_product(struct product *product, bool abandon)
{
	int err = 0, write_err;

	if (abandon)
		analysis__abandon(product->analysis);
	else
		err = product->analysis->finish(product->analysis);
	write_err = output_file__close(&product->file);
	free(product->display.metrics);
	return write_err ? write_err : err;
}

static void ignore_signal(int number)
{
}

/* Ctrl-C also stops whatever writes to the pipe, and its last lines are still wanted. */
static void outlast_first_interrupt(void)
{
	struct sigaction action = { .sa_handler = ignore_signal,
				    .sa_flags = SA_RESETHAND | SA_RESTART };

	sigaction(SIGINT, &action, NULL);
}

static int read_input(struct report *report)
{
	const struct product *text = &report->products[PRODUCT_TEXT];
	struct lines *lines = &report->input.lines;
	int err;

	/* Rows on the terminal are progress enough, and would tear the line. */
	lines->show_progress = !text->path ||
			       report->input.run.display->breakdown == SAMPLE_TOTAL ||
			       !isatty(text->file.out.fd);
	if (!lines->is_file && !isatty(lines->fd))
		outlast_first_interrupt();

	err = input__read(&report->input, &report->sink);
	if (!err && !report->has_samples)
		pr_warn("%s was cut short before its first sample", lines->name);
	return err;
}

static int produce(struct report *report)
{
	int err = 0;
	bool abandon;

	for (int i = 0; i < NR_PRODUCTS && !err; i++)
		if (report->products[i].path)
			err = start_product(report, i);
	if (!err)
		err = read_input(report);

	abandon = err;
	for (int i = 0; i < NR_PRODUCTS; i++) {
		int product_err = report->products[i].analysis ?
					  finish_product(&report->products[i], abandon) :
					  0;

		err = err ? err : product_err;
	}
	return err;
}

static int run_report(struct report *report, const char *path)
{
	struct product *products = report->products;
	bool is_text = !report->format.json && !report->format.separator;
	int err;

	if (!products[PRODUCT_TEXT].path &&
	    (!is_text || (!products[PRODUCT_TRACE].path && !products[PRODUCT_HTML].path)))
		products[PRODUCT_TEXT].path = "-";

	err = input__open(&report->input, path, &report->request);
	if (!err)
		err = choose_breakdown(report);
	if (!err)
		err = input__show(&report->input, &report->request, is_text);
	if (!err)
		err = produce(report);
	input__close(&report->input);
	return err;
}

int cmd_report(int argc, char **argv)
{
	static const struct usage usage = {
		"report [FLAGS] FILE",
		"Computes metrics from a capture, or from what perf stat printed. FILE may be\n"
		"- for stdin. Without flags, a capture gives what stat would have printed, and\n"
		"perf stat's output gives its events and every metric that they allow.",
	};
	struct report report = { .sink = { report__sample, report__flush } };
	const struct flag flags[] = {
		REQUEST_FLAGS(&report.request),
		CHIP_FLAG(&report.request),
		{ 0, "total", FLAG_BOOL, &report.total, NULL, "one result for the whole run" },
		{ 0, "intervals", FLAG_BOOL, &report.intervals, NULL, "a row for each interval" },
		{ 'I', "interval-print", FLAG_NUMBER, &report.interval_ms, "MS",
		  "the same, merged into intervals this long" },
		{ 0, "per-job", FLAG_BOOL, &report.per_job, NULL, "a row for each GPU job" },
		{ 0, "per-process", FLAG_BOOL, &report.per_process, NULL,
		  "a row for each process" },
		WINDOW_FLAGS(&report.window),
		FORMAT_FLAGS(&report.format),
		{ 'o', "output", FLAG_TEXT, &report.products[PRODUCT_TEXT].path, "FILE",
		  "print there, not on stdout" },
		{ 0, "trace", FLAG_TEXT, &report.products[PRODUCT_TRACE].path, "FILE",
		  "write Trace Event JSON, for Perfetto" },
		{ 0, "html", FLAG_TEXT, &report.products[PRODUCT_HTML].path, "FILE",
		  "write one page that needs no network" },
		{},
	};
	int first = options__parse(argc, argv, &usage, flags);
	int err = first < 0 ? first : view_format__check(&report.format);

	if (!err && first != argc - 1)
		err = bad_request(
			"report takes one file: a capture, perf stat's output, or - for stdin");
	if (!err)
		err = run_report(&report, argv[first]);
	request__exit(&report.request);
	return status_of(err);
}
