/* SPDX-License-Identifier: GPL-2.0 */
/* One line of progress on stderr. Without a terminal there, these do nothing. */
#ifndef A4XX_UTIL_PROGRESS_H
#define A4XX_UTIL_PROGRESS_H

#include "util/base.h"

/* Replaces the line, cut to the terminal's width. */
__printf(1, 2) void progress__show(const char *fmt, ...);

/*
 * For a loop over @total bytes, 0 if unknown. It stays silent during the first
 * half second after @start_ns, and redraws at most ten times a second.
 */
void progress__bytes(const char *what, u64 start_ns, u64 done, u64 total);

/* Call before anything else writes to the terminal. The pr_*() functions do. */
void progress__clear(void);

#endif
