// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "util/name_table.h"

#define FIRST_SIZE 16
#define FNV_BASIS 2166136261U
#define FNV_PRIME 16777619U

struct name_slot {
	const char *name;
	void *value;
};

/* The slot that holds @name, or else the empty one where it belongs. */
static struct name_slot *find_slot(const struct name_table *table, const char *name)
{
	u32 hash = FNV_BASIS;

	for (const char *at = name; *at; at++)
		hash = (hash ^ tolower((unsigned char)*at)) * FNV_PRIME;

	for (hash ^= hash >> 16;; hash++) {
		struct name_slot *slot = &table->slots[hash & (table->size - 1)];

		if (!slot->name || !strcasecmp(slot->name, name))
			return slot;
	}
}

static void grow(struct name_table *table)
{
	struct name_table old = *table;

	table->size = old.size ? 2 * old.size : FIRST_SIZE;
	table->slots = xcalloc(table->size, sizeof(*table->slots));
	for (size_t i = 0; i < old.size; i++)
		if (old.slots[i].name)
			*find_slot(table, old.slots[i].name) = old.slots[i];
	free(old.slots);
}

void *name_table__get(const struct name_table *table, const char *name)
{
	return table->nr ? find_slot(table, name)->value : NULL;
}

void name_table__set(struct name_table *table, const char *name, void *value)
{
	struct name_slot *slot;

	if (2 * table->nr >= table->size)
		grow(table);

	slot = find_slot(table, name);
	table->nr += !slot->name;
	*slot = (struct name_slot){ name, value };
}

void name_table__exit(struct name_table *table)
{
	free(table->slots);
	*table = (struct name_table){};
}
