// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "diff/comparison.h"

static void show_as_in(struct display *display, const struct display *other)
{
	for (size_t i = 0; i < other->nr_terms; i++) {
		struct term term;
		char *why;

		if (!term__lookup(&term, other->terms[i].name, display->chip, &why))
			display__add_term(display, &term);
		free(why);
	}

	for (size_t i = 0; i < other->nr_metrics; i++) {
		const struct metric *metric = catalog__find(display->catalog,
							    other->metrics[i]->name);

		if (metric)
			display__add_metric(display, metric);
	}
}

void comparison__align(struct comparison *comparison)
{
	struct display *before = &comparison->sides[BEFORE].input.display;
	struct display *after = &comparison->sides[AFTER].input.display;

	show_as_in(before, after);
	show_as_in(after, before);
}

/* Student's t for 95%, two-sided. Past the table, the formula is within 0.3%. */
static double critical_t(double degrees)
{
	static const double table[] = { 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306 };
	/* Rounding down errs towards calling a change noise. */
	size_t whole = fmin(fmax(degrees + 0.000001, 1), 1e6);

	return whole <= ARRAY_SIZE(table) ? table[whole - 1] : 1.96 + 2.4 / (whole - 1.0);
}

/* Welch's test. A single run is taken to scatter as the other side's runs do. */
static enum noise judge_noise(const struct figure *a, const struct figure *b)
{
	double step = fabs(b->value.number - a->value.number);
	double va = a->error * a->error, vb = b->error * b->error, degrees;

	if (!a->degrees && !b->degrees)
		return NOISE_UNKNOWN;
	if (va + vb == 0)
		return step > 0 ? NOISE_EXCEEDED : NOISE_WITHIN;

	if (a->degrees && b->degrees) {
		degrees = (va + vb) * (va + vb) / (va * va / a->degrees + vb * vb / b->degrees);
	} else {
		degrees = a->degrees + b->degrees;
		va *= degrees + 2;
		vb *= degrees + 2;
	}
	return step > critical_t(degrees) * sqrt(va + vb) ? NOISE_EXCEEDED : NOISE_WITHIN;
}

/* Large counts that differ by little would be equal as doubles. */
static double step_between(const struct value *before, const struct value *after)
{
	if (!(before->flags & after->flags & VALUE_INTEGER))
		return after->number - before->number;
	return after->integer >= before->integer ? (double)(after->integer - before->integer) :
						   -(double)(before->integer - after->integer);
}

static void change__compute(struct change *change)
{
	const struct value *before = &change->figures[BEFORE].value;
	const struct value *after = &change->figures[AFTER].value;
	double step = step_between(before, after);

	change->reason = before->reason ? before->reason : after->reason;
	if (change->reason)
		return;

	change->noise = judge_noise(&change->figures[BEFORE], &change->figures[AFTER]);
	change->percent = step == 0 ? 0 : 100 * step / fabs(before->number);
	if (!isfinite(change->percent))
		change->reason = "it was zero before";
}

static struct change *find_or_add(struct comparison *comparison, const struct run *run, size_t i)
{
	static const struct figure unknown = { .value.reason = "only one file knows this name" };
	bool is_term = i < run->display->nr_terms;
	struct change *change;

	for (size_t j = 0; j < comparison->nr_changes; j++) {
		change = &comparison->changes[j];
		if (change->is_term == is_term && !strcasecmp(change->name, run__name(run, i)))
			return change;
	}

	change = array_push(comparison->changes, comparison->nr_changes);
	*change = (struct change){ run__name(run, i),
				   run__unit(run, i),
				   is_term,
				   { unknown, unknown } };
	return change;
}

void comparison__find_changes(struct comparison *comparison)
{
	for (int which = BEFORE; which < NR_SIDES; which++) {
		const struct side *side = &comparison->sides[which];
		const struct run *run = &side->input.run;

		for (size_t i = 0; i < run->display->nr_terms + run->display->nr_metrics; i++)
			find_or_add(comparison, run, i)->figures[which] = side->figures[i];
	}
	for (size_t i = 0; i < comparison->nr_changes; i++)
		change__compute(&comparison->changes[i]);
}

void comparison__exit(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->nr_differences; i++) {
		free(comparison->differences[i].key);
		free(comparison->differences[i].texts[BEFORE]);
		free(comparison->differences[i].texts[AFTER]);
	}
	free(comparison->differences);
	free(comparison->changes);
}
