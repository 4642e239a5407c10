/* SPDX-License-Identifier: GPL-2.0 */
/* Every value of a row as text: side by side in a grid if that is narrow enough, else a list. */
#ifndef A4XX_VIEW_VALUE_TABLE_H
#define A4XX_VIEW_VALUE_TABLE_H

#include "core/row.h"

struct value_table {
	const struct run *run;
	size_t nr_values;
	int name_width;
	int unit_width;
	enum sample_kind kind;
	bool is_grid;
	unsigned int used_marks; /* those that the legend must explain */
};

/* They all write to an out in memory. */

void value_table__init(struct value_table *table, const struct run *run);
/* Chooses the form for rows of @kind, and writes a grid's titles. */
void value_table__begin(struct value_table *table, enum sample_kind kind, struct out *out);
void value_table__write_row(struct value_table *table, const struct row *row, struct out *out);
void value_table__write_legend(const struct value_table *table, struct out *out);
/* One value on each line, without a heading. */
void value_table__write_list(const struct value_table *table, const struct row *row,
			     struct out *out);

#endif
