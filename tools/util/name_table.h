/* SPDX-License-Identifier: GPL-2.0 */
/* A hash table whose keys are names, compared without case. */
#ifndef A4XX_UTIL_NAME_TABLE_H
#define A4XX_UTIL_NAME_TABLE_H

#include "util/base.h"

/* Starts zeroed. It owns neither its names nor its values. */
struct name_table {
	struct name_slot *slots;
	size_t size;
	size_t nr;
};

void *name_table__get(const struct name_table *table, const char *name);
/* Replaces the entry of an equal name. */
void name_table__set(struct name_table *table, const char *name, void *value);
void name_table__exit(struct name_table *table);

#endif
