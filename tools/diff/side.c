// SPDX-License-Identifier: GPL-2.0
/* Reads one file's total, and the noise in each of its values. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "diff/comparison.h"
#include "metrics/evaluator.h"
#include "util/message.h"
#include "view/warnings.h"

/* perf stat's CSV and JSON do not say how many runs they are of. This assumes five. */
#define PERF_STAT_DEGREES 4

struct collector {
	struct view view;
	struct side *side;
};

static size_t nr_values(const struct run *run)
{
	return run->display->nr_terms + run->display->nr_metrics;
}

/* perf stat -r gives only each event's error, so move each event by it and see what follows. */
static void propagate_noise(struct side *side, const struct sample *total)
{
	const struct run *run = &side->input.run;
	struct count *counts = xcalloc(run->plan->nr_columns, sizeof(*counts));
	struct value *moved = xcalloc(nr_values(run), sizeof(*moved));
	struct evaluator *evaluator = evaluator__new(run);
	struct sample sample = *total;

	memcpy(counts, total->counts, run->plan->nr_columns * sizeof(*counts));
	sample.counts = counts;
	for (size_t column = 0; column < run->plan->nr_columns; column++) {
		double noise = run->plan->columns[column].noise;

		if (noise <= 0)
			continue;
		counts[column].value += fmin(ceil(counts[column].value * noise), 0x1p62);
		evaluator__run(evaluator, &sample, moved, moved + run->display->nr_terms);
		counts[column] = total->counts[column];

		for (size_t i = 0; i < nr_values(run); i++) {
			struct figure *figure = &side->figures[i];

			figure->degrees = PERF_STAT_DEGREES;
			if (!moved[i].reason)
				figure->error = hypot(figure->error,
						      moved[i].number - figure->value.number);
		}
	}
	evaluator__delete(evaluator);
	free(moved);
	free(counts);
}

static char *find_flaw(const struct row *total)
{
	if (total->incomplete)
		return xasprintf("it is incomplete: %s", total->incomplete);
	if (total->sample->interrupted)
		return xstrdup("it was interrupted");
	if (total->sample->status)
		return xasprintf("its command ended with status %d", total->sample->status);
	return NULL;
}

static int collector__row(struct view *view, const struct row *total)
{
	struct side *side = container_of(view, struct collector, view)->side;
	const struct run *run = &side->input.run;

	warnings__report(side->input.lines.name, run, total);
	side->flaw = find_flaw(total);
	if (side->flaw && !total->incomplete)
		pr_warn("%s: %s", side->input.lines.name, side->flaw);

	side->nr_repeats = total->nr_repeats;
	side->figures = xcalloc(nr_values(run), sizeof(*side->figures));
	for (size_t i = 0; i < nr_values(run); i++) {
		struct figure *figure = &side->figures[i];

		figure->value = *row__value(total, run, i);
		figure->error = figure->value.stddev / sqrt(total->nr_repeats);
		figure->degrees = total->nr_repeats - 1;
		/* The evaluator's text ends with the analysis. */
		if (figure->value.reason)
			figure->value.reason = xstrdup(figure->value.reason);
	}
	if (side->input.perf_stat)
		propagate_noise(side, total->sample);
	return 0;
}

static int collector__finish(struct view *view)
{
	return 0;
}

int side__measure(struct side *side, const struct analysis_options *options)
{
	struct collector collector = { { .row = collector__row, .finish = collector__finish },
				       side };
	struct sink *sink = analysis__new(&side->input.run, options, &collector.view);
	int err;

	side->input.lines.show_progress = true;
	err = input__read(&side->input, sink);
	if (err) {
		analysis__abandon(sink);
		return err;
	}

	err = sink->finish(sink);
	if (!err && !side->figures)
		return bad_request("%s is incomplete: it was cut short before its first sample",
				   side->input.lines.name);
	return err;
}

void side__exit(struct side *side)
{
	for (size_t i = 0; side->figures && i < nr_values(&side->input.run); i++)
		free((char *)side->figures[i].value.reason);
	free(side->figures);
	free(side->flaw);
	input__close(&side->input);
}
