/* SPDX-License-Identifier: GPL-2.0 */
/* What perf's metrics can ask of the machine that evaluates them. */
#ifndef A4XX_CATALOG_HOST_H
#define A4XX_CATALOG_HOST_H

#include "util/base.h"

/* Facts have the names of perf's literals. One that this machine does not tell is NaN. */
bool host__has_fact(const char *name);
double host__fact(const char *name);

/* Whether @pmu counts on one kind of this machine's cores. */
bool host__is_core_pmu(const char *pmu);

/* strcmp_cpuid_str(): 1 if this machine's CPU, or $PERF_CPUID, is @id; else 0, or NaN. */
double host__is_cpu(const char *id);

#endif
