/* SPDX-License-Identifier: GPL-2.0 */
/* Rows as text, held back until the last has come, so that a long list can be cut short. */
#ifndef A4XX_VIEW_HELD_ROWS_H
#define A4XX_VIEW_HELD_ROWS_H

#include "util/out.h"

struct held_row {
	char *text;
	u64 gpu_ns;
	u64 arrival;
};

/* Set the first three, and zero the rest. */
struct held_rows {
	u64 most; /* a longer list is cut to @keep rows */
	size_t keep;
	bool keeps_first; /* rather than those with the most GPU time */

	struct held_row *items;
	size_t nr;
	u64 nr_offered;
	u64 least_ns; /* of those that the last cut left */
};

/* Counts a row, and says whether it may be among those that are kept. If so, add it. */
bool held_rows__offer(struct held_rows *rows, u64 gpu_ns);
void held_rows__add(struct held_rows *rows, u64 gpu_ns, const struct out *text);
/* Returns whether the list was cut. What is left is then in the order that chose it. */
bool held_rows__cut(struct held_rows *rows);
void held_rows__exit(struct held_rows *rows);

#endif
