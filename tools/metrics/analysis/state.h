/* SPDX-License-Identifier: GPL-2.0 */
/* What the two halves of the analysis share: intake.c takes samples, and rows.c gives rows. */
#ifndef A4XX_METRICS_ANALYSIS_STATE_H
#define A4XX_METRICS_ANALYSIS_STATE_H

#include "metrics/analysis.h"
#include "metrics/analysis/mean.h"
#include "metrics/analysis/processes.h"
#include "metrics/analysis/spool.h"

/* The pass whose samples are arriving. */
struct pass {
	bool open;
	unsigned int repeat;
	struct span span;
	u64 origin_ns;
	u64 nr_intervals; /* in the window or not */
	u64 nr_interval_rows;
	struct tally intervals;
	struct tally merged; /* the intervals that will make the next row */
	struct tally jobs;
	u64 *job_estimates; /* for each column, the sum of what the rows of jobs show */
	struct tally recent_jobs; /* since the last interval */
};

struct analysis {
	struct sink sink;
	const struct run *run;
	struct analysis_options options;
	struct view *view;
	int view_err; /* the first answer of the view that was not 0 */

	unsigned int passes_per_repeat;
	unsigned int planned_repeats;
	bool streaming; /* there is nothing to join, so rows leave as their samples arrive */
	bool windowed;
	bool jobs_only; /* totals and intervals are sums of jobs */
	bool totals_from_jobs; /* for that reason, or for want of anything else */

	const struct event *jobs_event;
	const struct event *duration_event;
	bool *spans_idle_time; /* for each column: a selection of jobs leaves it as it is */
	size_t *gap_columns;
	size_t nr_gap_columns;

	struct pass pass;
	struct tally scratch;
	u64 nr_passes; /* that have ended, over all repeats */
	u64 nr_kept;
	u64 last_end_ns;
	const char *incomplete;

	/* One of each for every repeat that has begun. */
	struct tally *totals;
	struct tally *remainders;
	size_t nr_repeats;

	struct spool intervals;
	struct spool jobs;
	struct processes processes;
	struct mean *mean;
};

#define INCOMPLETE_GAP "counts were lost, as in a GPU reset"
#define INCOMPLETE_LOST_JOBS "job records were lost"

int analysis__sample(struct sink *sink, const struct sample *original);
/* Closes a pass whose total never came. */
int analysis__end_samples(struct analysis *analysis);

bool analysis__has_gap(const struct analysis *analysis, const struct sample *sample);
/* For a sample that needs no joining. */
int analysis__stream_row(struct analysis *analysis, const struct sample *sample);
/* Every row that had to wait for the last pass, and then the total. */
int analysis__closing_rows(struct analysis *analysis);

#endif
