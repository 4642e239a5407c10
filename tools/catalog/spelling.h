/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of an event's name in perf's syntax, with perf's synonyms made one. */
#ifndef A4XX_CATALOG_SPELLING_H
#define A4XX_CATALOG_SPELLING_H

#include "util/base.h"

struct spelling {
	char *pmu; /* empty if it names none */
	char *event;
	u32 modifiers; /* a bit for each letter */
};

/* Takes "cycles", "cpu-cycles:u", "cpu/cycles/u", "cpu/cycles:u/" or "cpu/event=0x3c/". */
void spelling__parse(struct spelling *spelling, const char *name);
void spelling__exit(struct spelling *spelling);

/* Whether the Unit of a metric means the PMU @pmu, as "iMC" does "uncore_imc_0". */
bool unit__names_pmu(const char *unit, const char *pmu);

#endif
