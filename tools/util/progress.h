/* SPDX-License-Identifier: GPL-2.0 */
/* One line of progress, which the next one or any message replaces. */
#ifndef A4XX_UTIL_PROGRESS_H
#define A4XX_UTIL_PROGRESS_H

#include "util/message.h"

#define progress__show(...) message__printf(MESSAGE_PROGRESS, __VA_ARGS__)

/*
 * For a loop over @total bytes, 0 if unknown. It stays silent during the first
 * half second after @start_ns, and redraws at most ten times a second.
 */
void progress__bytes(const char *what, u64 start_ns, u64 done, u64 total);

/* Call before anything but a message is written to the terminal. */
static inline void progress__clear(void)
{
	message__send(MESSAGE_PROGRESS, "");
}

#endif
