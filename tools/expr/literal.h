/* SPDX-License-Identifier: GPL-2.0 */
/* What an expression can ask of the chip, and of the machine that evaluates it. */
#ifndef A4XX_EXPR_LITERAL_H
#define A4XX_EXPR_LITERAL_H

#include "catalog/chip.h"

/* The environment variable that overrides literals, as in "smt_on=1,num_cpus=64". */
#define LITERALS_VARIABLE "A4XX_PERF_LITERALS"

/* Names lack their '#', and ignore case. A value that this machine does not tell is NaN. */
bool literal__exists(const char *name);
double literal__value(const char *name, const struct chip *chip);

/* strcmp_cpuid_str(): 1 if this machine's CPU, or $PERF_CPUID, is @id; else 0, or NaN. */
double literal__is_cpu(const char *id);

#endif
