// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "request/words.h"

#define BLANKS " \t\r\n"

void words__split(struct words *words, const char *text, bool events)
{
	while (*(text += strspn(text, BLANKS ","))) {
		const char *start = text;
		bool in_terms = false;

		for (; *text && !strchr(in_terms ? BLANKS : BLANKS ",", *text); text++)
			in_terms ^= events && *text == '/';
		*array_push(words->items, words->nr) = xstrndup(start, text - start);
	}
}

void words__exit(struct words *words)
{
	while (words->nr)
		free(words->items[--words->nr]);
	free(words->items);
	words->items = NULL;
}
