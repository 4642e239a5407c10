/* SPDX-License-Identifier: GPL-2.0 */
/* Rows of one kind in a few columns: their keys, GPU time, its share, draws and bottleneck. */
#ifndef A4XX_VIEW_COST_TABLE_H
#define A4XX_VIEW_COST_TABLE_H

#include "core/row.h"
#include "view/held_rows.h"

/* Set @run and what @rows asks for, and zero the rest. */
struct cost_table {
	const struct run *run;
	struct held_rows rows;
	bool is_brief; /* for a summary: no process, and no value that the rows are sorted by */
	enum sample_kind kind;
	struct out line; /* the row in hand */
	char *rest; /* the unattributed row */
	u64 rest_ns;
};

void cost_table__add(struct cost_table *table, const struct row *row);
/* Cut its rows first. A share is of @total_ns. */
void cost_table__write(const struct cost_table *table, struct out *out, u64 total_ns);
void cost_table__exit(struct cost_table *table);

/* The costliest @nr rows that a summary is given. */
#define COSTLIEST(of_run, nr) ((struct cost_table){ (of_run), { .keep = (nr) }, .is_brief = true })

#endif
