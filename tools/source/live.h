/* SPDX-License-Identifier: GPL-2.0 */
/* Counting on the GPU: the source behind stat, record, top and doctor. */
#ifndef A4XX_SOURCE_LIVE_H
#define A4XX_SOURCE_LIVE_H

#include "core/sample.h"
#include "request/request.h"

struct live_options {
	int pid; /* -p, or 0 */
	bool system_wide; /* the command only says how long */
	u64 timeout_ns;
	u64 interval_count;
	const struct job_filter *filter; /* may be NULL */
	bool command_stdout_to_stderr; /* our stdout carries results */
	bool flush_often; /* ten times a second, whatever there is to flush */
	bool flush_jobs; /* each job gets a row, which should not wait long */
	struct catalog *catalog; /* suggests a name in place of an unknown event's */
};

/* Sets the chip, and the machine that it is in. Reports a missing module, with the remedy. */
int live__identify(struct setup *setup);

/* Notes Mesa's variables: those of process @pid, or ours if it is 0. */
void live__note_environment(struct setup *setup, int pid);

/* Why a run cannot have jobs here, or NULL if it can. Loads BPF to find out; prints nothing. */
const char *live__attribution_obstacle(const char **remedy);

/* For request__resolve(). */
extern const struct event_source live_events;

/*
 * Counts a planned run: once for each repeat and pass, or once in all if it is
 * multiplexed. Without a command, it counts until SIGINT, SIGTERM or a limit in
 * @options. A sink ends it early, and cleanly, by returning a positive number.
 * The sink is flushed as soon as the command has started, and within 100 ms of an
 * interval or 500 ms of a job that gets a row. After a signal that asks us to stop,
 * such signals stay blocked.
 * Sets the start times of @setup before the first sample or flush.
 * Returns the command's status, or a negative errno. Does not finish the sink.
 */
int live__count(struct setup *setup, const struct plan *plan, const struct live_options *options,
		struct sink *sink);

#endif
