/* SPDX-License-Identifier: GPL-2.0 */
/* Lists of words. */
#ifndef A4XX_REQUEST_WORDS_H
#define A4XX_REQUEST_WORDS_H

#include "util/base.h"

/* Starts zeroed, and owns its texts. */
struct words {
	char **items;
	size_t nr;
};

/* Adds the words between blanks and commas. With @events, pmu/term,term/ is one word. */
void words__split(struct words *words, const char *text, bool events);
void words__exit(struct words *words);

#endif
