/* SPDX-License-Identifier: GPL-2.0 */
/* The pieces of one trace event. */
#ifndef A4XX_VIEW_TRACE_EVENT_H
#define A4XX_VIEW_TRACE_EVENT_H

#include "core/row.h"
#include "util/json_writer.h"

/* The GPU is shown as a process. This is Linux's PID limit, so no real process has it. */
#define GPU_PID (1U << 22)

/* Where a slice lies. Its track is a thread of that process. */
struct slice {
	u64 track;
	u64 start_ns;
	u64 end_ns;
};

void trace_event__begin(struct jsonw *json, const char *phase, const char *name, u64 track);
void trace_event__timestamp(struct jsonw *json, const struct run *run, u64 ns);
/* Begins a whole slice, and opens its arguments. */
void trace_event__begin_slice(struct jsonw *json, const struct run *run, const char *category,
			      const char *name, struct slice slice);
/* Closes the arguments too. */
void trace_event__end(struct jsonw *json);

/* A whole event. @kind is "process_name" or "thread_name". */
void trace_event__name_track(struct jsonw *json, const char *kind, const char *name, u64 track);

#endif
