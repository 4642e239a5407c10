/* SPDX-License-Identifier: GPL-2.0 */
/* The top-down walk: which part of the GPU limits the program, if any does. */
#ifndef A4XX_METRICS_VERDICT_H
#define A4XX_METRICS_VERDICT_H

#include "core/row.h"

/* Each of these groups fits one pass on every chip, and is enough for a verdict. */
#define GROUP_SUMMARY "Summary"
#define GROUP_TOPDOWN "Topdown"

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

#endif
