/* SPDX-License-Identifier: GPL-2.0 */
/* Bin packing with shared items: bundles of events into passes. */
#ifndef A4XX_PLAN_PACKING_H
#define A4XX_PLAN_PACKING_H

#include "catalog/event.h"

/* Distinct events that one pass must count together. Bundles in a pass share counters. */
struct bundle {
	const struct event *const *events;
	size_t nr_events;
	unsigned int pass;
	bool pinned; /* @pass is given */
};

struct packing {
	unsigned int nr_passes;
	bool proven; /* that no fewer will do; false if the search reached its limit first */
};

/* A block of which @bundle needs more counters than @chip has, or -1 if it fits one pass. */
int bundle__full_block(const struct bundle *bundle, const struct chip *chip);

/* Gives a pass to each bundle. Every one must fit. The same input gives the same result. */
struct packing bundles__pack(struct bundle *bundles, size_t nr, const struct chip *chip);

#endif
