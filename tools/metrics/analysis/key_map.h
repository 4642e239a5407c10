/* SPDX-License-Identifier: GPL-2.0 */
/* A map from a few numbers and a text to an entry that the map allocates. */
#ifndef A4XX_METRICS_ANALYSIS_KEY_MAP_H
#define A4XX_METRICS_ANALYSIS_KEY_MAP_H

#include "util/base.h"

struct map_key {
	u64 process;
	u64 number;
	const char *text; /* may be NULL; it must outlive the map */
};

/* An entry begins with this. */
struct map_entry {
	struct map_key key;
	u64 index; /* how many entries were made before it */
};

/* Starts zeroed. */
struct key_map {
	void *root;
	u64 nr;
};

/* The entry for @key. A new one has @size bytes, and all after its struct map_entry are 0. */
void *key_map__get(struct key_map *map, struct map_key key, size_t size);
/* Leaves it empty. */
void key_map__exit(struct key_map *map);

#endif
