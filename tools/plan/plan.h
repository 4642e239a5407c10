/* SPDX-License-Identifier: GPL-2.0 */
/* Splits what a run shows into the fewest passes that the chip's counters allow. */
#ifndef A4XX_PLAN_PLAN_H
#define A4XX_PLAN_PLAN_H

#include "request/request.h"

/*
 * Sets the columns and the number of passes of a resolved run. Every pass also
 * gets jobs, gaps and pwr_busy_clock_cycles, which take no counter.
 */
int plan__make(struct run *run, const struct request *request);

#endif
