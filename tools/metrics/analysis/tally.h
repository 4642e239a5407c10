/* SPDX-License-Identifier: GPL-2.0 */
/* The tally: a sample that owns its counts, and grows by adding samples or joining passes. */
#ifndef A4XX_METRICS_ANALYSIS_TALLY_H
#define A4XX_METRICS_ANALYSIS_TALLY_H

#include "core/sample.h"

struct tally {
	struct sample sample;
	struct count *counts;
	size_t nr_counts;
	u64 nr_added;
	unsigned int nr_joined;
};

#define COUNTED_ZERO ((struct count){ 0, 1, 1 })

/* Returns false if the sum does not fit, and leaves it at the largest value that does. */
static inline bool add_saturating(u64 *sum, u64 more)
{
	if (!__builtin_add_overflow(*sum, more, sum))
		return true;
	*sum = UINT64_MAX;
	return false;
}

/* A count that shows as exactly @estimate, and has about the share of @like. */
struct count count__with_estimate(struct count like, u64 estimate);

void tally__init(struct tally *tally, const struct plan *plan);
void tally__clear(struct tally *tally);
void tally__exit(struct tally *tally);

/*
 * Adds a sample of the same pass. The durations add up too, from the first one's start.
 * A sum past 64 bits makes it incomplete.
 */
void tally__add(struct tally *tally, const struct sample *sample, struct span span);

/* Takes the columns of another pass. The first to be joined gives the time and the process. */
void tally__join(struct tally *tally, const struct sample *sample, struct span span);

#endif
