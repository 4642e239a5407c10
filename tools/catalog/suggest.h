/* SPDX-License-Identifier: GPL-2.0 */
/* The names closest to one that is unknown. */
#ifndef A4XX_CATALOG_SUGGEST_H
#define A4XX_CATALOG_SUGGEST_H

#include "catalog/catalog.h"

/* After an error about @name: hints at the closest events, metrics and groups, if any. */
void catalog__suggest(struct catalog *catalog, const char *name);

#endif
