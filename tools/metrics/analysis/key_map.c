// SPDX-License-Identifier: GPL-2.0
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/analysis/key_map.h"

static int compare_keys(const void *first, const void *second)
{
	const struct map_key *a = first, *b = second;

	if (a->process != b->process)
		return COMPARE(a->process, b->process);
	if (a->number != b->number)
		return COMPARE(a->number, b->number);
	return a->text && b->text ? strcmp(a->text, b->text) : !b->text - !a->text;
}

void *key_map__get(struct key_map *map, struct map_key key, size_t size)
{
	struct map_entry **node = xcheck(tsearch(&key, &map->root, compare_keys));

	/* A new node points at our own copy of the key. */
	if ((void *)*node == &key) {
		*node = xcalloc(1, size);
		**node = (struct map_entry){ key, map->nr++ };
	}
	return *node;
}

void key_map__exit(struct key_map *map)
{
	tdestroy(map->root, free);
	*map = (struct key_map){};
}
