// SPDX-License-Identifier: GPL-2.0
/* Trace Event JSON, for Perfetto: a counter track for each value, and a slice for each job. */
#include <inttypes.h>
#include <stdlib.h>

#include "util/json_writer.h"
#include "view/view.h"

/* The GPU is shown as a process. This is Linux's PID limit, so no real process has it. */
#define GPU_PID (1U << 22)

struct trace_view {
	struct view view;
	const struct run *run;
	struct jsonw json;
	bool begun;
	bool has_counters;
	u64 last_job_end_ns;
};

/* In microseconds, with every digit: a double would lose some after days of uptime. */
static void write_time(struct jsonw *json, const char *key, u64 ns)
{
	out__printf(jsonw__value(json, key), "%" PRIu64 ".%03" PRIu64, ns / NSEC_PER_USEC,
		    ns % NSEC_PER_USEC);
}

/* Samples are on CLOCK_MONOTONIC, and system traces on CLOCK_BOOTTIME. */
static void write_timestamp(struct trace_view *trace, u64 ns)
{
	const struct run *run = trace->run;

	if (run->setup->start_boottime_ns > run->setup->start_ns)
		ns += run->setup->start_boottime_ns - run->setup->start_ns;
	write_time(&trace->json, "ts", ns);
}

static void begin_event(struct jsonw *json, const char *phase, const char *name)
{
	jsonw__object(json, NULL);
	out__char(json->out, '\n');
	jsonw__string(json, "ph", phase);
	jsonw__string(json, "name", name);
	jsonw__u64(json, "pid", GPU_PID);
	jsonw__u64(json, "tid", GPU_PID);
}

static void end_args_and_event(struct jsonw *json)
{
	jsonw__end_object(json);
	jsonw__end_object(json);
}

static void write_track_name(struct jsonw *json, const char *kind, const char *name)
{
	begin_event(json, "M", kind);
	jsonw__object(json, "args");
	jsonw__string(json, "name", name);
	end_args_and_event(json);
}

static void begin_trace(struct trace_view *trace)
{
	const struct run *run = trace->run;
	struct jsonw *json = &trace->json;
	char *name = xasprintf("GPU %s%s", run->setup->chip->name,
			       run->setup->modelled ? " (modelled)" : "");

	jsonw__object(json, NULL);
	jsonw__string(json, "displayTimeUnit", "ns");
	jsonw__object(json, "otherData");
	jsonw__string(json, "chip", run->setup->chip->name);
	jsonw__bool(json, "modelled", run->setup->modelled);
	jsonw__string(json, "label", run->setup->label);
	jsonw__string(json, "clock", run->setup->start_boottime_ns ? "CLOCK_BOOTTIME" : "unknown");
	jsonw__end_object(json);

	jsonw__array(json, "traceEvents");
	write_track_name(json, "process_name", name);
	write_track_name(json, "thread_name", "jobs");
	free(name);
	trace->begun = true;
}

static void write_value(struct jsonw *json, const char *key, const struct value *value)
{
	if (value->reason)
		jsonw__null(json, key);
	else if (value->flags & VALUE_INTEGER)
		jsonw__u64(json, key, value->integer);
	else
		jsonw__double(json, key, value->number);
}

/* A track holds each point until the next, so the point is at the start of its sample. */
static void write_counters(struct trace_view *trace, const struct row *row)
{
	struct jsonw *json = &trace->json;

	for (size_t i = 0; i < trace->run->display->nr_terms + trace->run->display->nr_metrics;
	     i++) {
		const struct value *value = row__value(row, trace->run, i);

		if (value->reason)
			continue;
		begin_event(json, "C", run__name(trace->run, i));
		write_timestamp(trace, row->sample->start_ns);
		jsonw__object(json, "args");
		write_value(json, "value", value);
		end_args_and_event(json);
	}
	trace->has_counters = true;
}

static void write_job(struct trace_view *trace, const struct row *row)
{
	const struct sample *job = row->sample;
	struct jsonw *json = &trace->json;
	u64 start_ns = job->start_ns;

	/* Perfetto drops a slice that partly overlaps another, as the means of repeats can. */
	if (start_ns < trace->last_job_end_ns && trace->last_job_end_ns <= job->end_ns)
		start_ns = trace->last_job_end_ns;
	trace->last_job_end_ns = job->end_ns;

	begin_event(json, "X", job->comm);
	jsonw__string(json, "cat", "job");
	write_timestamp(trace, start_ns);
	write_time(json, "dur", job->end_ns > start_ns ? job->end_ns - start_ns : 0);
	jsonw__object(json, "args");
	jsonw__u64(json, "job", job->job);
	jsonw__u64(json, "pid", job->pid);
	jsonw__bool(json, "exact", job->exact);
	if (row->incomplete)
		jsonw__string(json, "incomplete", row->incomplete);
	jsonw__object(json, "values");
	for (size_t i = 0; i < trace->run->display->nr_terms + trace->run->display->nr_metrics; i++)
		write_value(json, run__name(trace->run, i), row__value(row, trace->run, i));
	jsonw__end_object(json);
	end_args_and_event(json);
}

/* Also gives the last point of each track its width. */
static void write_end(struct trace_view *trace, const struct row *total)
{
	struct jsonw *json = &trace->json;

	begin_event(json, "i",
		    total->incomplete ? "counting ended (incomplete)" : "counting ended");
	jsonw__string(json, "s", "p");
	write_timestamp(trace, total->sample->end_ns);
	jsonw__object(json, "args");
	if (total->incomplete)
		jsonw__string(json, "incomplete", total->incomplete);
	end_args_and_event(json);
}

static int trace_view__row(struct view *view, const struct row *row)
{
	struct trace_view *trace = container_of(view, struct trace_view, view);
	enum sample_kind kind = row->sample->kind;

	if (!trace->begun)
		begin_trace(trace);

	/* The tracks follow the intervals; without them the jobs; without those the total. */
	if (kind == SAMPLE_INTERVAL || (kind == SAMPLE_JOB && !trace->run->plan->interval_ns) ||
	    (kind == SAMPLE_TOTAL && !trace->has_counters))
		write_counters(trace, row);
	if (kind == SAMPLE_JOB)
		write_job(trace, row);
	if (kind == SAMPLE_TOTAL)
		write_end(trace, row);
	return trace->json.out->err;
}

static int trace_view__finish(struct view *view)
{
	struct trace_view *trace = container_of(view, struct trace_view, view);

	if (!trace->begun)
		begin_trace(trace);
	jsonw__end_array(&trace->json);
	jsonw__end_object(&trace->json);
	jsonw__end_line(&trace->json);
	free(trace);
	return 0;
}

struct view *trace_view__new(const struct run *run, struct out *out)
{
	struct trace_view *trace = xcalloc(1, sizeof(*trace));

	trace->view = (struct view){ .row = trace_view__row, .finish = trace_view__finish };
	trace->run = run;
	trace->json.out = out;
	return &trace->view;
}
