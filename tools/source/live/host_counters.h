/* SPDX-License-Identifier: GPL-2.0 */
/* The events of a pass that are not the GPU's: other PMUs', and times. */
#ifndef A4XX_SOURCE_LIVE_HOST_COUNTERS_H
#define A4XX_SOURCE_LIVE_HOST_COUNTERS_H

#include "source/live/meter.h"
#include "source/live/workload.h"

struct host_counters {
	struct host_column *columns;
	size_t nr_columns;
	const struct workload *workload;
	int pid;
};

/*
 * They count process @pid, which may be the workload before its release, or the
 * whole system for 0. Needs host_counters__exit() after an error too.
 */
int host_counters__start(struct host_counters *host, const struct plan *plan, unsigned int pass,
			 const struct workload *workload, int pid, struct catalog *catalog);
/* Sets the meters of its own columns. */
int host_counters__read(struct host_counters *host, u64 now, struct meter *meters);
void host_counters__exit(struct host_counters *host);

#endif
