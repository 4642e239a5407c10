// SPDX-License-Identifier: GPL-2.0
/* Turns what the analysis kept into rows, and says of each what it lacks. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "metrics/analysis/state.h"

/* The same jobs take somewhat more or fewer cycles as caches and memory traffic vary. */
#define BUSY_TOLERANCE 0.05
#define TEXT_SIZE 160

bool analysis__has_gap(const struct analysis *analysis, const struct sample *sample)
{
	for (size_t i = 0; i < analysis->nr_gap_columns; i++)
		if (sample->counts[analysis->gap_columns[i]].value)
			return true;
	return false;
}

static bool is_selected(const struct analysis *analysis, enum sample_kind kind)
{
	bool filtered = analysis->run->plan->filtered || analysis->run->plan->selected_jobs_only;

	switch (kind) {
	case SAMPLE_INTERVAL:
		return analysis->jobs_only;
	case SAMPLE_TOTAL:
		return analysis->totals_from_jobs && filtered;
	case SAMPLE_UNATTRIBUTED:
		return false;
	default:
		return filtered;
	}
}

static void add_repeat(struct analysis *analysis, const struct sample *sample, struct row *row)
{
	if (!row->incomplete && analysis__has_gap(analysis, sample))
		row->incomplete = INCOMPLETE_GAP;
	mean__add(analysis->mean, sample);
}

static int emit(struct analysis *analysis, struct row *row)
{
	mean__take(analysis->mean, row);
	row->selected = is_selected(analysis, row->sample->kind);
	if (!analysis->view_err)
		analysis->view_err = analysis->view->row(analysis->view, row);
	return analysis->view_err;
}

int analysis__stream_row(struct analysis *analysis, const struct sample *sample)
{
	struct row row = {};

	add_repeat(analysis, sample, &row);
	return emit(analysis, &row);
}

/* A repeat that lacks a pass counts only if it is the first, and so the best that there is. */
static bool is_usable(const struct analysis *analysis, size_t repeat)
{
	return !repeat || analysis->totals[repeat].nr_joined == analysis->passes_per_repeat;
}

/* One row from the first @nr of its tallies, one for each repeat; none if they are all empty. */
static int emit_joined(struct analysis *analysis, const struct tally *repeats, size_t nr,
		       struct row row)
{
	bool found = false;

	for (size_t i = 0; i < analysis->nr_repeats; i++) {
		unsigned int nr_joined = i < nr ? repeats[i].nr_joined : 0;

		if (!is_usable(analysis, i))
			continue;
		if (!row.incomplete && nr_joined < analysis->totals[i].nr_joined)
			row.incomplete = "not every pass had this row";
		if (!nr_joined)
			continue;
		if (!row.incomplete)
			row.incomplete = repeats[i].incomplete;
		add_repeat(analysis, &repeats[i].sample, &row);
		found = true;
	}
	return found ? emit(analysis, &row) : 0;
}

static int emit_spool(struct analysis *analysis, struct spool *spool, const char *incomplete)
{
	struct tally *repeats = xcalloc(analysis->nr_repeats, sizeof(*repeats));
	int ret = spool__rewind(spool);

	for (size_t i = 0; i < analysis->nr_repeats; i++)
		tally__init(&repeats[i], analysis->run->plan);

	while (!ret && (ret = spool__take(spool, repeats)) > 0) {
		ret = emit_joined(analysis, repeats, analysis->nr_repeats,
				  (struct row){ .incomplete = incomplete });
		for (size_t i = 0; i < analysis->nr_repeats; i++)
			tally__clear(&repeats[i]);
	}

	for (size_t i = 0; i < analysis->nr_repeats; i++)
		tally__exit(&repeats[i]);
	free(repeats);
	return ret;
}

static int emit_attribution(struct analysis *analysis, const char *incomplete)
{
	const char *lost = NULL;
	int err = 0;

	for (size_t i = 0; i < analysis->nr_repeats; i++) {
		analysis->remainders[i].sample.lost_jobs = analysis->totals[i].sample.lost_jobs;
		if (analysis->totals[i].sample.lost_jobs)
			lost = INCOMPLETE_LOST_JOBS;
	}

	for (size_t i = 0; i < analysis->processes.nr && !err; i++) {
		const struct process *process = analysis->processes.items[i];

		err = emit_joined(analysis, process->repeats, process->nr_repeats,
				  (struct row){ .nr_jobs = process->nr_jobs,
						.incomplete = incomplete ? incomplete : lost });
	}
	return err ? err :
		     emit_joined(analysis, analysis->remainders, analysis->nr_repeats,
				 (struct row){ .incomplete = incomplete });
}

/* Describes in @text how far the passes of @total differ in an event, if by over @tolerance. */
static bool passes_differ(const struct run *run, const struct tally *total, const char *name,
			  const char *noun, double tolerance, char *text)
{
	const struct event *event = event__known(name);
	u64 least = UINT64_MAX, most = 0;

	for (size_t i = 0; i < run->plan->nr_columns; i++) {
		const struct count *count = &total->counts[i];

		if (run->plan->columns[i].event != event || !count->running)
			continue;
		least = count->value < least ? count->value : least;
		most = count->value > most ? count->value : most;
	}
	if (least >= most || most - least <= tolerance * most)
		return false;

	snprintf(text, TEXT_SIZE,
		 "the passes disagree: they saw from %" PRIu64 " to %" PRIu64 " %s", least, most,
		 noun);
	return true;
}

static const char *find_disagreement(const struct analysis *analysis, char *text)
{
	for (size_t i = 0; i < analysis->nr_repeats && analysis->passes_per_repeat > 1; i++) {
		const struct tally *total = &analysis->totals[i];

		if (!is_usable(analysis, i))
			continue;
		if (passes_differ(analysis->run, total, "jobs", "jobs", 0, text) ||
		    passes_differ(analysis->run, total, "pwr_busy_clock_cycles", "busy cycles",
				  BUSY_TOLERANCE, text))
			return text;
	}
	return NULL;
}

static const char *find_unfinished(const struct analysis *analysis, char *text)
{
	u64 planned = (u64)analysis->passes_per_repeat * analysis->planned_repeats;
	u64 finished = analysis->nr_kept;

	if (finished >= planned)
		return NULL;

	/* An only pass is shown even if it was interrupted. */
	if (finished == 1 && analysis->totals[0].sample.interrupted)
		finished = 0;
	snprintf(text, TEXT_SIZE, "only %" PRIu64 " of %" PRIu64 " %s finished", finished, planned,
		 analysis->passes_per_repeat > 1 ? "passes" : "repeats");
	return text;
}

int analysis__closing_rows(struct analysis *analysis)
{
	char unfinished_text[TEXT_SIZE], disagreement[TEXT_SIZE];
	const char *unfinished = find_unfinished(analysis, unfinished_text);
	struct row total = {
		.incomplete = analysis->incomplete ? analysis->incomplete : unfinished,
		.disagreement = find_disagreement(analysis, disagreement),
	};
	int err = emit_spool(analysis, &analysis->intervals, unfinished);

	if (!err)
		err = emit_spool(analysis, &analysis->jobs, unfinished);
	if (!err && (analysis->options.jobs || analysis->options.processes))
		err = emit_attribution(analysis, total.incomplete);
	return err ? err : emit_joined(analysis, analysis->totals, analysis->nr_repeats, total);
}
