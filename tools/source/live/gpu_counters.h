/* SPDX-License-Identifier: GPL-2.0 */
/* The a4xx events of one pass, or of all passes in turn. */
#ifndef A4XX_SOURCE_LIVE_GPU_COUNTERS_H
#define A4XX_SOURCE_LIVE_GPU_COUNTERS_H

#include "source/live/event_group.h"
#include "source/live/meter.h"

struct gpu_counters {
	const struct plan *plan;
	struct gpu_column *columns;
	size_t nr_columns;
	/* Always enabled: the whole pass or, when multiplexing, what needs no counter. */
	struct event_group steady;

	/* Multiplexing */
	struct event_group *passes;
	unsigned int turn;
	u64 turn_start_ns;
	u64 turn_start_busy;
	u64 turn_start_jobs;
	u64 turn_end_ns; /* when gpu_counters__rotate() is due; UINT64_MAX for never */
};

/* Needs gpu_counters__exit() after an error too. */
int gpu_counters__start(struct gpu_counters *gpu, const struct plan *plan, unsigned int pass);
/* Sets the meters of its own columns. */
int gpu_counters__read(struct gpu_counters *gpu, struct meter *meters);
/* Gives the next pass its turn, unless this one needs longer. */
int gpu_counters__rotate(struct gpu_counters *gpu);
void gpu_counters__exit(struct gpu_counters *gpu);

#endif
