/* SPDX-License-Identifier: GPL-2.0 */
/* Files that are given in place of perf stat's output, and what to do about each. */
#ifndef A4XX_SOURCE_PERF_STAT_LOOKALIKE_H
#define A4XX_SOURCE_PERF_STAT_LOOKALIKE_H

#include "util/base.h"

/* If @line shows that its file is something else, says what and the remedy. Otherwise NULL. */
const char *lookalike__describe(const char *line);

#endif
