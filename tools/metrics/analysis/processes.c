// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/analysis/processes.h"

static struct process *claim(struct processes *processes, const struct plan *plan, const char *comm)
{
	struct process *process;

	for (size_t i = 0; i < processes->nr_earlier; i++) {
		process = processes->items[i];
		if (!process->pass.nr_added && !strcmp(process->comm, comm))
			return process;
	}

	process = xcalloc(1, sizeof(*process));
	memcpy(process->comm, comm, COMM_SIZE);
	tally__init(&process->pass, plan);
	*array_push(processes->items, processes->nr) = process;
	return process;
}

static struct process *find(struct processes *processes, const struct plan *plan,
			    const struct sample *job)
{
	struct process *process = processes->last;
	char key[sizeof(process->key)];

	if (process && process->pass.sample.pid == job->pid && !strcmp(process->comm, job->comm))
		return process;

	snprintf(key, sizeof(key), "%d %s", job->pid, job->comm);
	process = name_table__get(&processes->by_key, key);
	if (!process) {
		process = claim(processes, plan, job->comm);
		memcpy(process->key, key, sizeof(key));
		name_table__set(&processes->by_key, process->key, process);
	}
	return process;
}

void processes__add(struct processes *processes, const struct plan *plan, const struct sample *job,
		    struct span span)
{
	processes->last = find(processes, plan, job);
	tally__add(&processes->last->pass, job, span);
}

static void process__join(struct process *process, const struct plan *plan, unsigned int repeat,
			  struct span span)
{
	while (process->nr_repeats <= repeat)
		tally__init(array_push(process->repeats, process->nr_repeats), plan);

	if (!process->nr_jobs)
		process->nr_jobs = process->pass.nr_added;
	process->pass.sample.kind = SAMPLE_PROCESS;
	tally__join(&process->repeats[repeat], &process->pass.sample, span);
}

void processes__end_pass(struct processes *processes, const struct plan *plan, unsigned int repeat,
			 struct span span, bool keep)
{
	for (size_t i = 0; i < processes->nr; i++) {
		struct process *process = processes->items[i];

		if (keep && process->pass.nr_added)
			process__join(process, plan, repeat, span);
		tally__clear(&process->pass);
	}
	name_table__exit(&processes->by_key);
	processes->nr_earlier = processes->nr;
	processes->last = NULL;
}

void processes__exit(struct processes *processes)
{
	for (size_t i = 0; i < processes->nr; i++) {
		struct process *process = processes->items[i];

		while (process->nr_repeats)
			tally__exit(&process->repeats[--process->nr_repeats]);
		tally__exit(&process->pass);
		free(process->repeats);
		free(process);
	}
	free(processes->items);
	name_table__exit(&processes->by_key);
}
