/* SPDX-License-Identifier: GPL-2.0 */
/* The values of #literals in expressions. */
#ifndef A4XX_CATALOG_LITERAL_H
#define A4XX_CATALOG_LITERAL_H

#include "catalog/calibration.h"
#include "catalog/chip.h"

/* The environment variable that overrides literals, as in "smt_on=1,num_cpus=64". */
#define LITERALS_VARIABLE "A4XX_PERF_LITERALS"

/* Names lack their '#', and ignore case. A value that is not known is NaN. */
bool literal__exists(const char *name);
double literal__value(const char *name, const struct chip *chip,
		      const struct calibration *calibration);

#endif
