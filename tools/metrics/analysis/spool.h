/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps samples until the other passes have run: in memory, and past a limit in a file. */
#ifndef A4XX_METRICS_ANALYSIS_SPOOL_H
#define A4XX_METRICS_ANALYSIS_SPOOL_H

#include "metrics/analysis/tally.h"
#include "util/out.h"

/* The samples of one pass, and how far they have been read back. */
struct reel {
	unsigned int repeat;
	struct span span;
	u64 offset;
	u64 end;
	struct sample next; /* valid while @offset < @end */
};

struct spool {
	struct out out;
	u64 size;
	struct reel *reels;
	size_t nr_reels;
	struct tally scratch;
};

void spool__init(struct spool *spool, const struct plan *plan);
void spool__exit(struct spool *spool);

/* Starts a reel, in order of repeat and pass. */
void spool__begin(struct spool *spool, unsigned int repeat, struct span span);
/* Samples with the same @job are joined, and it must rise within a reel. */
int spool__put(struct spool *spool, const struct sample *sample);
/* Forgets the last reel. */
void spool__drop(struct spool *spool);

/* Ends the writing. */
int spool__rewind(struct spool *spool);
/*
 * Joins the samples with the lowest @job that is left, into the tally of each one's
 * repeat. Returns 1, or 0 if none is left, or a negative errno.
 */
int spool__take(struct spool *spool, struct tally *repeats);

#endif
