// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "view/held_rows.h"

static int compare_costs(const void *first, const void *second)
{
	const struct held_row *a = first, *b = second;

	return COMPARE(b->gpu_ns, a->gpu_ns) ?: COMPARE(a->arrival, b->arrival);
}

static void drop_after(struct held_rows *rows, size_t nr)
{
	while (rows->nr > nr)
		free(rows->items[--rows->nr].text);
}

bool held_rows__cut(struct held_rows *rows)
{
	if (rows->nr_offered <= rows->most)
		return false;

	if (!rows->keeps_first)
		qsort(rows->items, rows->nr, sizeof(*rows->items), compare_costs);
	drop_after(rows, rows->keep);
	if (rows->nr == rows->keep)
		rows->least_ns = rows->keeps_first ? UINT64_MAX : rows->items[rows->nr - 1].gpu_ns;
	return true;
}

bool held_rows__offer(struct held_rows *rows, u64 gpu_ns)
{
	rows->nr_offered++;
	if (rows->nr > 2 * rows->keep)
		held_rows__cut(rows);
	return gpu_ns >= rows->least_ns;
}

void held_rows__add(struct held_rows *rows, u64 gpu_ns, const struct out *text)
{
	*array_push(rows->items, rows->nr) = (struct held_row){ xstrndup(text->data, text->len),
								gpu_ns, rows->nr_offered };
}

void held_rows__exit(struct held_rows *rows)
{
	drop_after(rows, 0);
	free(rows->items);
}
