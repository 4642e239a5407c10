/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps samples until the other passes have run: in memory, and past a limit in a file. */
#ifndef A4XX_METRICS_ANALYSIS_SPOOL_H
#define A4XX_METRICS_ANALYSIS_SPOOL_H

#include "metrics/analysis/matcher.h"
#include "metrics/analysis/tally.h"
#include "util/out.h"

struct spool {
	const struct plan *plan;
	struct out out;
	u64 size;
	struct spool_entry *entries;
	size_t nr_entries;
	size_t nr_of_earlier_passes;
	struct tally scratch;
};

/* The samples that share a key. */
struct spooled_row {
	size_t first_entry;
	u64 arrival; /* of the first of them; it rises with time */
	double rank; /* for the caller to sort by */
};

void spool__init(struct spool *spool, const struct plan *plan);
void spool__exit(struct spool *spool);

int spool__put(struct spool *spool, struct join_key key, const struct sample *sample);
/* Without @keep, forgets what was put since the pass before. */
void spool__end_pass(struct spool *spool, bool keep);

/* Ends the writing, and makes the array of its rows, in the order of their keys. */
int spool__list(struct spool *spool, struct spooled_row **rows, size_t *nr);
/* Joins each sample of @row to the tally of its repeat. */
int spool__read(struct spool *spool, const struct spooled_row *row, struct tally *repeats);

#endif
