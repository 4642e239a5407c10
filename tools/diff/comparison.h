/* SPDX-License-Identifier: GPL-2.0 */
/* The totals of two files, side by side. */
#ifndef A4XX_DIFF_COMPARISON_H
#define A4XX_DIFF_COMPARISON_H

#include "metrics/analysis.h"
#include "source/input.h"
#include "view/view.h"

enum {
	BEFORE,
	AFTER,
	NR_SIDES,
};

/* A value, and how well its repeats agree. */
struct figure {
	struct value value;
	double error; /* the standard error of the mean */
	unsigned int degrees; /* of freedom in @error; 0 without repeats */
};

struct side {
	struct input input;
	struct figure *figures; /* the run's terms, and then its metrics */
	unsigned int nr_repeats;
	char *flaw; /* why a gate must not trust it, or NULL */
};

enum noise {
	NOISE_UNKNOWN,
	NOISE_WITHIN,
	NOISE_EXCEEDED,
};

struct change {
	const char *name;
	const char *unit;
	bool is_term;
	struct figure figures[NR_SIDES];
	const char *reason; /* why @percent is n/a, or NULL */
	double percent;
	enum noise noise;
};

/* One thing that the two headers say differently. */
struct difference {
	char *key;
	char *texts[NR_SIDES]; /* NULL if that side lacks it */
};

struct comparison {
	struct side sides[NR_SIDES];
	struct change *changes;
	size_t nr_changes;
	struct difference *differences;
	size_t nr_differences;
};

/* Reads the total of a side whose run shows what is to be compared. */
int side__measure(struct side *side, const struct analysis_options *options);
void side__exit(struct side *side);

/* Makes each side show what the other does, as far as it knows those names. */
void comparison__align(struct comparison *comparison);
/* These two need both sides measured. */
void comparison__find_changes(struct comparison *comparison);
void comparison__find_differences(struct comparison *comparison);
void comparison__print(const struct comparison *comparison, const struct view_format *format,
		       struct out *out);
/* Frees what the two finders made. */
void comparison__exit(struct comparison *comparison);

#endif
