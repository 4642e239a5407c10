/* SPDX-License-Identifier: GPL-2.0 */
/* The events of a metric: the inputs that are left once its constants are folded. */
#ifndef A4XX_CATALOG_DESCRIBE_H
#define A4XX_CATALOG_DESCRIBE_H

#include "catalog/definition.h"

/* Fills in the events that the metric reads, or why it is unavailable. */
void definition__describe(struct definition *definition, struct catalog *catalog);

#endif
