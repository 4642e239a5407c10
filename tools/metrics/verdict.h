/* SPDX-License-Identifier: GPL-2.0 */
/* The top-down walk: which part of the GPU limits the program, if any does. */
#ifndef A4XX_METRICS_VERDICT_H
#define A4XX_METRICS_VERDICT_H

#include "core/row.h"

/* Over its threshold, the GPU is the limit. */
#define METRIC_GPU_BUSY "gpu_busy"
#define NR_STAGES 6

/* A part of the GPU that can be the bottleneck: one whose metric is over its threshold. */
struct stage {
	const char *id;
	const char *label;
	const char *metric;
	const char *evidence[4];
	const char *advice;
	bool waits_for_memory;
};

/* In the order of the pipeline, memory last. */
extern const struct stage stages[NR_STAGES];

struct verdict {
	/*
	 * "not_gpu", "command_processor", "geometry", "shader_alu", "texture",
	 * "render_backend", "memory" or "balanced"; NULL if the numbers allow none.
	 */
	const char *bottleneck;
	char headline[160]; /* a sentence; without a bottleneck, why there is none */
	const char *advice; /* what to try, or NULL */
	size_t evidence[8]; /* indexes into the run's metrics */
	size_t nr_evidence;
};

void verdict__reach(struct verdict *verdict, const struct run *run, const struct row *row);

/* Where the run shows the metric @name, or -1. */
int run__metric_index(const struct run *run, const char *name);

#endif
