// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "core/run.h"

void run__show_term(struct run *run, const struct term *term)
{
	for (size_t i = 0; i < run->nr_terms; i++)
		if (!strcmp(run->terms[i].name, term->name))
			return;
	*array_push(run->terms, run->nr_terms) = *term;
}

void run__show_metric(struct run *run, const struct metric *metric)
{
	for (size_t i = 0; i < run->nr_metrics; i++)
		if (run->metrics[i] == metric)
			return;
	*array_push(run->metrics, run->nr_metrics) = metric;
}

int run__column(const struct run *run, const struct event *event, unsigned int pass)
{
	for (size_t i = 0; i < run->nr_columns; i++) {
		const struct column *column = &run->columns[i];

		if (column->event == event && (pass == ANY_PASS || column->pass == pass))
			return i;
	}
	return -1;
}

struct span run__span(const struct run *run, unsigned int pass)
{
	struct span span = { 0, run->nr_columns };

	if (run->multiplexed)
		return span;

	while (span.first < span.end && run->columns[span.first].pass < pass)
		span.first++;
	while (span.first < span.end && run->columns[span.end - 1].pass > pass)
		span.end--;
	return span;
}

bool run__counts_column(const struct run *run, size_t column, unsigned int pass)
{
	return run->multiplexed || run->columns[column].pass == pass;
}

unsigned int run__passes_per_repeat(const struct run *run)
{
	return run->multiplexed || !run->nr_passes ? 1 : run->nr_passes;
}

u64 run__offset(const struct run *run, u64 time_ns)
{
	return time_ns > run->start_ns ? time_ns - run->start_ns : 0;
}

static void free_texts(char **texts, size_t nr)
{
	while (nr--)
		free(texts[nr]);
	free(texts);
}

void run__exit(struct run *run)
{
	free(run->machine);
	free(run->kernel);
	free_texts(run->environment, run->nr_environment);
	free_texts(run->command, run->nr_command);
	free(run->label);
	free(run->columns);
	free(run->terms);
	free(run->metrics);
	catalog__delete(run->catalog);
	*run = (struct run){};
}
