/* SPDX-License-Identifier: GPL-2.0 */
/* Reads perf's metric JSON. */
#ifndef A4XX_CATALOG_METRIC_FILE_H
#define A4XX_CATALOG_METRIC_FILE_H

#include "catalog/definition.h"

/* Adds the metrics of a JSON text. @origin must last as long as the catalog. */
int catalog__parse(struct catalog *catalog, const char *origin, const char *json, bool shipped);

#endif
