/* SPDX-License-Identifier: GPL-2.0 */
/* The sample: the one type that sources make and every later stage takes. */
#ifndef A4XX_CORE_SAMPLE_H
#define A4XX_CORE_SAMPLE_H

#include "core/run.h"

/*
 * A raw count. Its estimate is value * enabled / running, so the two need only
 * share a unit: ns, or busy cycles in a multiplexed run. With running == 0 it
 * was not counted; with enabled == 0 too, the sample has no such column.
 */
struct count {
	u64 value;
	u64 enabled;
	u64 running;
};

enum sample_kind {
	SAMPLE_INTERVAL, /* what was counted since the interval before */
	SAMPLE_JOB, /* one job that the filters kept */
	SAMPLE_TOTAL, /* all that a pass counted; it follows the pass's other samples */
	/* Only the analysis makes these. */
	SAMPLE_PROCESS,
	SAMPLE_UNATTRIBUTED,
};

#define COMM_SIZE 16

struct sample {
	enum sample_kind kind;
	unsigned int repeat;
	/* The columns of this pass are set; in a multiplexed run it is 0, and all are. */
	unsigned int pass;
	u64 start_ns; /* CLOCK_MONOTONIC */
	u64 end_ns;
	const struct count *counts; /* one for each column of the run */

	/* Jobs and processes */
	u64 job; /* the index among the profiled jobs, before range: and kernel: */
	int pid;
	char comm[COMM_SIZE];
	bool exact;

	/* Totals */
	u64 lost_jobs; /* job records that never arrived */
	int status; /* the command's, as a shell gives it */
	bool interrupted; /* cut short, so not comparable with the other passes */
	const char *incomplete; /* why it is too low, if the source knows */
};

static inline u64 sample__duration(const struct sample *sample)
{
	return sample->end_ns > sample->start_ns ? sample->end_ns - sample->start_ns : 0;
}

/*
 * Where a source sends its samples: the analysis, or a capture. Samples come in
 * order of repeat, then pass, then time, and are valid only during the call. A
 * job whose owner is learnt late may follow the interval in which it ended.
 */
struct sink {
	int (*sample)(struct sink *sink, const struct sample *sample);
	/* A live source calls this at least twice a second, even without samples. May be NULL. */
	int (*flush)(struct sink *sink);
	/* Called once, also after a failure, so that finished passes are kept. Frees the sink. */
	int (*finish)(struct sink *sink);
};

#endif
