/* SPDX-License-Identifier: GPL-2.0 */
/* What was counted, where and how, and what to show of it. A capture's header holds one. */
#ifndef A4XX_CORE_RUN_H
#define A4XX_CORE_RUN_H

#include "catalog/catalog.h"

/* One event in one pass. An event that several passes count has a column in each. */
struct column {
	const struct event *event;
	unsigned int pass;
	/*
	 * 0 for raw counts. perf stat prints estimates, which must not be scaled up again:
	 * the estimate is then value * @scale, and running / enabled is only its share.
	 */
	double scale;
	double noise; /* from perf stat -r: the standard error, as a share of the value */
};

enum breakdown {
	BY_RUN,
	BY_INTERVAL,
	BY_JOB,
	BY_PROCESS,
};

enum layout {
	LAYOUT_LIST, /* the events and metrics asked for */
	LAYOUT_SUMMARY, /* nothing was asked for: the Summary group, on one screen */
	LAYOUT_TOPDOWN, /* the Topdown group, as a walk to a verdict */
};

/* The run owns every array and text but the catalog's and the events. Texts may be NULL. */
struct run {
	const struct chip *chip;
	struct catalog *catalog;

	/* Where */
	bool modelled; /* by the virtual board, which every view must say */
	bool chip_assumed; /* perf stat's output does not name it */
	char *machine;
	char *kernel;
	u64 clock_hz; /* 0 if unknown */
	char **environment; /* Mesa's variables, as NAME=VALUE */
	size_t nr_environment;

	/* What */
	char **command;
	size_t nr_command;
	char *label;
	u64 start_ns; /* CLOCK_MONOTONIC */
	u64 start_boottime_ns; /* the same moment on CLOCK_BOOTTIME, a system trace's clock */
	u64 start_realtime_ns;

	/* How. Columns are ordered by pass. */
	struct column *columns;
	size_t nr_columns;
	unsigned int nr_passes;
	unsigned int nr_repeats;
	bool multiplexed; /* the passes took turns in one run of the command */
	bool filtered; /* job samples are those of a command, a process or a filter, not all */
	u64 interval_ns; /* 0 if there are no interval samples */
	bool has_jobs;
	/*
	 * A filter selects jobs. The total, and each interval, is then the sum of the job
	 * samples; beside rows of jobs or processes, the rest is unattributed instead.
	 */
	bool selected_jobs_only;
	/*
	 * The filter is only a process (-p), which was there between its jobs too. So the times,
	 * other PMUs' events and the clocks that tick on an idle GPU are then the source's
	 * own, not sums of jobs: else its busy share would always be 100%.
	 */
	bool selects_process;

	/* What to show */
	enum breakdown breakdown;
	enum layout layout;
	struct term *terms;
	size_t nr_terms;
	const struct metric **metrics;
	size_t nr_metrics;
};

/* These ignore what the run shows already. */
void run__show_term(struct run *run, const struct term *term);
void run__show_metric(struct run *run, const struct metric *metric);

#define ANY_PASS (~0U)

/* The first column of @event in @pass, or -1. */
int run__column(const struct run *run, const struct event *event, unsigned int pass);

/* Columns from @first up to, but not including, @end. */
struct span {
	size_t first;
	size_t end;
};

/* The columns that a sample of @pass sets. */
struct span run__span(const struct run *run, unsigned int pass);
/* Whether @column lies in that span. */
bool run__counts_column(const struct run *run, size_t column, unsigned int pass);
/* How many totals make one repeat: one for each pass, or one in all if it is multiplexed. */
unsigned int run__passes_per_repeat(const struct run *run);
/* How long after the start of the run @time_ns is; 0 if it is earlier. */
u64 run__offset(const struct run *run, u64 time_ns);
void run__exit(struct run *run);

#endif
