/* SPDX-License-Identifier: GPL-2.0 */
/* Splits what a run shows into the fewest passes that the chip's counters allow. */
#ifndef A4XX_PLAN_PLAN_H
#define A4XX_PLAN_PLAN_H

#include "request/request.h"

/*
 * Sets the columns and the number of passes that @display needs. Every pass also
 * gets jobs, gaps and pwr_busy_clock_cycles, which take no counter.
 */
int plan__make(struct plan *plan, const struct display *display, const struct request *request);

struct planned_pass {
	const struct event **events; /* those that the request needs, in its order */
	size_t nr_events;
};

/* A metric or a reduced family whose events cannot share a pass. */
struct split {
	const char *name;
	u8 block; /* one that has too few counters for it */
};

struct schedule {
	struct planned_pass *passes;
	unsigned int nr_passes;
	struct split *splits;
	size_t nr_splits;
	bool proven; /* that no fewer passes will do */
};

/* The passes behind plan__make(), for showing. It needs schedule__exit() after an error too. */
int schedule__init(struct schedule *schedule, const struct display *display,
		   const struct request *request);
void schedule__exit(struct schedule *schedule);

#endif
