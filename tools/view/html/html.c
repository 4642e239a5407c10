// SPDX-License-Identifier: GPL-2.0
/* One offline page: a style sheet, the run as JSON, and a script that lays it out. */
#include <stdlib.h>

#include "view/html/numbers.h"
#include "view/html/overview.h"
#include "view/html/shortlist.h"
#include "view/html/timeline.h"
#include "view/view.h"

static const char style[] = {
#include "page.css.h"
};

static const char script[] = {
#include "page.js.h"
};

struct html_view {
	struct view view;
	const struct run *run;
	struct out *out;
	size_t nr_values;
	double *numbers; /* a row's values, and then its length in ms */
	struct timeline *interval_timeline;
	struct timeline *job_timeline;
	struct shortlist *jobs;
	struct shortlist *processes;
};

static void write_data(struct html_view *html, const struct row *total)
{
	struct jsonw json = { html->out };

	jsonw__object(&json, NULL);
	overview__write(&json, html->run, total);
	jsonw__u64(&json, "nr_series", html->nr_values);
	jsonw__object(&json, "timelines");
	timeline__write(html->interval_timeline, &json, "intervals", html->run);
	timeline__write(html->job_timeline, &json, "jobs", html->run);
	jsonw__end_object(&json);
	shortlist__write(html->jobs, &json, "jobs", html->run);
	shortlist__write(html->processes, &json, "processes", html->run);
	jsonw__end_object(&json);
}

static void write_page(struct html_view *html, const struct row *total)
{
	const struct run *run = html->run;
	struct out *out = html->out;

	out__str(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n");
	out__str(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
	out__str(out,
		 "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ");
	out__str(out, "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n");
	out__str(out, "<title>a4xx-perf: ");
	out__html(out, run->setup->label	      ?:
			       run->setup->nr_command ? run->setup->command[0] :
							run->setup->chip->name);
	out__printf(out, "%s</title>\n", run->setup->modelled ? " (modelled)" : "");
	out__printf(out, "<style>\n%s</style>\n</head>\n<body>\n", style);
	out__str(out, "<noscript>This report needs JavaScript, but no network.</noscript>\n");
	out__str(out, "<script id=\"data\" type=\"application/json\">\n");
	write_data(html, total);
	out__printf(out, "\n</script>\n<script>\n%s</script>\n</body>\n</html>\n", script);
}

static int html_view__row(struct view *view, const struct row *row)
{
	struct html_view *html = container_of(view, struct html_view, view);

	for (size_t i = 0; i < html->nr_values; i++)
		html->numbers[i] = value__number(row__value(row, html->run, i));
	html->numbers[html->nr_values] = (double)sample__duration(row->sample) / NSEC_PER_MSEC;

	switch (row->sample->kind) {
	case SAMPLE_INTERVAL:
		timeline__add(html->interval_timeline, row->sample, html->numbers);
		break;
	case SAMPLE_JOB:
		timeline__add(html->job_timeline, row->sample, html->numbers);
		shortlist__offer(html->jobs, row, html->numbers);
		break;
	case SAMPLE_PROCESS:
	case SAMPLE_UNATTRIBUTED:
		shortlist__offer(html->processes, row, html->numbers);
		break;
	case SAMPLE_TOTAL:
		write_page(html, row);
		break;
	default:
		break;
	}
	return html->out->err;
}

static int html_view__finish(struct view *view)
{
	struct html_view *html = container_of(view, struct html_view, view);

	timeline__delete(html->interval_timeline);
	timeline__delete(html->job_timeline);
	shortlist__delete(html->jobs);
	shortlist__delete(html->processes);
	free(html->numbers);
	free(html);
	return 0;
}

struct view *html_view__new(const struct run *run, struct out *out)
{
	struct html_view *html = xcalloc(1, sizeof(*html));
	size_t nr_values = run->display->nr_terms + run->display->nr_metrics;

	*html = (struct html_view){
		.view = { .row = html_view__row, .finish = html_view__finish },
		.run = run,
		.out = out,
		.nr_values = nr_values,
		.numbers = xcalloc(nr_values + 1, sizeof(*html->numbers)),
		.interval_timeline = timeline__new(nr_values),
		.job_timeline = timeline__new(nr_values + 1),
		.jobs = shortlist__new(nr_values),
		.processes = shortlist__new(nr_values),
	};
	return &html->view;
}
