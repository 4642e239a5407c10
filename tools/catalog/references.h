/* SPDX-License-Identifier: GPL-2.0 */
/* Metrics that use metrics. */
#ifndef A4XX_CATALOG_REFERENCES_H
#define A4XX_CATALOG_REFERENCES_H

#include "catalog/definition.h"

/* Finds cycles and chains that are too long. */
int catalog__check_references(struct catalog *catalog);

#endif
