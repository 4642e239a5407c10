/* SPDX-License-Identifier: GPL-2.0 */
/* From a source's samples to a view's rows: joins passes and repeats, and adds up. */
#ifndef A4XX_METRICS_ANALYSIS_H
#define A4XX_METRICS_ANALYSIS_H

#include "core/row.h"

struct analysis_options {
	/* Rows of these kinds come before the total. */
	bool intervals;
	bool jobs;
	bool processes;
	/* A time window, from the start of each pass. An end of 0 is open. */
	u64 from_ns;
	u64 to_ns;
	/* Intervals are merged into ones of this length, or with 0 left as they are. */
	u64 interval_ns;
};

/* The rows that the run's breakdown asks for, over the whole run. */
struct analysis_options analysis__defaults(const struct run *run);

/* Finishing the sink finishes @view. */
struct sink *analysis__new(const struct run *run, const struct analysis_options *options,
			   struct view *view);

/* In place of finishing it: the view is finished without the rows that are still due. */
void analysis__abandon(struct sink *sink);

#endif
