/* SPDX-License-Identifier: GPL-2.0 */
/* The flags that choose, narrow and order the rows of stat, record and report. */
#ifndef A4XX_CMD_ROW_FLAGS_H
#define A4XX_CMD_ROW_FLAGS_H

#include "cmd/options.h"
#include "core/row.h"

/* Starts zeroed. */
struct row_flags {
	bool per[NR_SAMPLE_KINDS];
	const char *frames;
	const char *sort;
	u64 limit;
	struct flag table[NR_SAMPLE_KINDS + 4];
};

/* For an entry of type FLAG_TABLE. */
struct flag *row_flags__table(struct row_flags *flags);
/* How many kinds of row were asked for. */
int row_flags__count(const struct row_flags *flags);
/* The kind asked for that needs the deepest recording, or SAMPLE_TOTAL. */
enum sample_kind row_flags__deepest(const struct row_flags *flags);

/*
 * Sets the order and the limit of a display that has its breakdown, and adds the value to sort by
 * if it is not shown yet. That must be among the @recorded events, unless @recorded is NULL.
 */
int row_flags__order(const struct row_flags *flags, struct display *display,
		     const struct plan *recorded);

/* Reads the A:B of --frames. A NULL @text is no range. */
int frame_range__parse(struct frame_range *range, const char *text);

#endif
