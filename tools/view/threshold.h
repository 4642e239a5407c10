/* SPDX-License-Identifier: GPL-2.0 */
/* Says what is wrong with a metric that has passed its threshold. */
#ifndef A4XX_VIEW_THRESHOLD_H
#define A4XX_VIEW_THRESHOLD_H

#include "catalog/catalog.h"

struct threshold_mark {
	char sign;
	const char *meaning;
};

#define NR_THRESHOLD_MARKS 3

/* Too high, too low, and one for a threshold that says neither. */
extern const struct threshold_mark threshold_marks[NR_THRESHOLD_MARKS];

const struct threshold_mark *threshold__mark(const struct metric *metric);

#endif
