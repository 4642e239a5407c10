// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "metrics/analysis/state.h"

static int analysis__flush(struct sink *sink)
{
	struct analysis *analysis = container_of(sink, struct analysis, sink);

	if (!analysis->view_err && analysis->view->flush)
		analysis->view_err = analysis->view->flush(analysis->view);
	return analysis->view_err;
}

static void analysis__delete(struct analysis *analysis)
{
	for (size_t i = 0; i < analysis->nr_repeats; i++) {
		tally__exit(&analysis->totals[i]);
		tally__exit(&analysis->remainders[i]);
	}
	free(analysis->totals);
	free(analysis->remainders);
	free(analysis->pass.job_estimates);
	free(analysis->gap_columns);
	free(analysis->spans_idle_time);
	tally__exit(&analysis->pass.intervals);
	tally__exit(&analysis->pass.merged);
	tally__exit(&analysis->pass.jobs);
	tally__exit(&analysis->pass.recent_jobs);
	tally__exit(&analysis->scratch);
	spool__exit(&analysis->intervals);
	spool__exit(&analysis->jobs);
	processes__exit(&analysis->processes);
	mean__delete(analysis->mean);
	free(analysis);
}

static int analysis__finish(struct sink *sink)
{
	struct analysis *analysis = container_of(sink, struct analysis, sink);
	int err = analysis__end_samples(analysis), view_err;

	if (!err && analysis->nr_kept)
		err = analysis__closing_rows(analysis);
	view_err = analysis->view->finish(analysis->view);
	analysis__delete(analysis);
	return err < 0 ? err : view_err;
}

void analysis__abandon(struct sink *sink)
{
	struct analysis *analysis = container_of(sink, struct analysis, sink);

	analysis->view->finish(analysis->view);
	analysis__delete(analysis);
}

struct analysis_options analysis__defaults(const struct run *run)
{
	return (struct analysis_options){
		.intervals = run->display->breakdown == SAMPLE_INTERVAL,
		.jobs = run->display->breakdown == SAMPLE_JOB,
		.processes = run->display->breakdown == SAMPLE_PROCESS,
	};
}

static bool counts_on_idle_gpu(const struct event *event)
{
	static const char *const clocks[] = { "cp_always_count", "rbbm_always_on",
					      "pwr_core_clock_cycles" };

	for (size_t i = 0; i < ARRAY_SIZE(clocks); i++)
		if (!strcmp(event->name, clocks[i]))
			return true;
	return event->kind != EVENT_A4XX;
}

static void classify_columns(struct analysis *analysis, const struct run *run)
{
	const struct event *gaps = event__known("gaps");

	analysis->spans_idle_time = xcalloc(run->plan->nr_columns, sizeof(bool));
	for (size_t i = 0; i < run->plan->nr_columns; i++) {
		const struct event *event = run->plan->columns[i].event;

		if (event == gaps)
			*array_push(analysis->gap_columns, analysis->nr_gap_columns) = i;
		analysis->spans_idle_time[i] = run->plan->selects_process &&
					       counts_on_idle_gpu(event);
	}
}

struct sink *analysis__new(const struct run *run, const struct analysis_options *options,
			   struct view *view)
{
	struct analysis *analysis = xcalloc(1, sizeof(*analysis));

	*analysis = (struct analysis){
		.sink = { analysis__sample, analysis__flush, analysis__finish },
		.run = run,
		.options = *options,
		.view = view,
		.passes_per_repeat = plan__passes_per_repeat(run->plan),
		.planned_repeats = run->plan->nr_repeats ? run->plan->nr_repeats : 1,
		.windowed = options->from_ns || options->to_ns,
		.jobs_only = run->plan->selected_jobs_only && !options->jobs && !options->processes,
		.jobs_event = event__known("jobs"),
		.duration_event = event__known("duration_time"),
		.mean = mean__new(run),
	};
	analysis->streaming = analysis->passes_per_repeat == 1 && analysis->planned_repeats == 1;
	classify_columns(analysis, run);

	analysis->pass.job_estimates = xcalloc(run->plan->nr_columns, sizeof(u64));
	tally__init(&analysis->pass.intervals, run->plan);
	tally__init(&analysis->pass.merged, run->plan);
	tally__init(&analysis->pass.jobs, run->plan);
	tally__init(&analysis->pass.recent_jobs, run->plan);
	tally__init(&analysis->scratch, run->plan);
	spool__init(&analysis->intervals, run->plan);
	spool__init(&analysis->jobs, run->plan);
	return &analysis->sink;
}
