/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Adds jobs up by process. A command has new PIDs in each pass, so passes are
 * joined by name: the nth process of a name to submit a job is the same one.
 */
#ifndef A4XX_METRICS_ANALYSIS_PROCESSES_H
#define A4XX_METRICS_ANALYSIS_PROCESSES_H

#include "metrics/analysis/tally.h"
#include "util/name_table.h"

struct process {
	char comm[COMM_SIZE];
	char key[16 + COMM_SIZE]; /* its PID in this pass, and its name */
	struct tally pass;
	struct tally *repeats;
	size_t nr_repeats;
	u64 nr_jobs; /* in the first pass that had any */
};

/* Starts zeroed. The processes are in order of their first jobs. */
struct processes {
	struct process **items;
	size_t nr;
	size_t nr_earlier; /* how many the passes before this one found */
	struct name_table by_key;
	struct process *last;
};

void processes__add(struct processes *processes, const struct plan *plan, const struct sample *job,
		    struct span span);
/* Joins what was added to each process's tally of @repeat, or without @keep forgets it. */
void processes__end_pass(struct processes *processes, const struct plan *plan, unsigned int repeat,
			 struct span span, bool keep);
void processes__exit(struct processes *processes);

#endif
