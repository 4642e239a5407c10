// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "view/trace/event.h"

/* In microseconds, with every digit: a double would lose some after days of uptime. */
static void write_time(struct jsonw *json, const char *key, u64 ns)
{
	out__printf(jsonw__value(json, key), "%" PRIu64 ".%03" PRIu64, ns / NSEC_PER_USEC,
		    ns % NSEC_PER_USEC);
}

/* Samples are on CLOCK_MONOTONIC, and system traces on CLOCK_BOOTTIME. */
void trace_event__timestamp(struct jsonw *json, const struct run *run, u64 ns)
{
	if (run->setup->start_boottime_ns > run->setup->start_ns)
		ns += run->setup->start_boottime_ns - run->setup->start_ns;
	write_time(json, "ts", ns);
}

void trace_event__begin(struct jsonw *json, const char *phase, const char *name, u64 track)
{
	jsonw__object(json, NULL);
	out__char(json->out, '\n');
	jsonw__string(json, "ph", phase);
	jsonw__string(json, "name", name);
	jsonw__u64(json, "pid", GPU_PID);
	jsonw__u64(json, "tid", track);
}

void trace_event__begin_slice(struct jsonw *json, const struct run *run, const char *category,
			      const char *name, struct slice slice)
{
	trace_event__begin(json, "X", name, slice.track);
	jsonw__string(json, "cat", category);
	trace_event__timestamp(json, run, slice.start_ns);
	write_time(json, "dur", slice.end_ns > slice.start_ns ? slice.end_ns - slice.start_ns : 0);
	jsonw__object(json, "args");
}

void trace_event__end(struct jsonw *json)
{
	jsonw__end_object(json);
	jsonw__end_object(json);
}

void trace_event__name_track(struct jsonw *json, const char *kind, const char *name, u64 track)
{
	trace_event__begin(json, "M", kind, track);
	jsonw__object(json, "args");
	jsonw__string(json, "name", name);
	trace_event__end(json);
}
