// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/wrap.h"

void out__paragraph(struct out *out, int indent, const char *fmt, ...)
{
	char *text, *rest, *word;
	size_t column = 0;
	va_list args;
	int len;

	va_start(args, fmt);
	len = vasprintf(&text, fmt, args);
	va_end(args);
	if (len < 0)
		return;

	for (rest = text; (word = strsep(&rest, " \t\n"));) {
		if (!*word)
			continue;
		if (column && column + 1 + strlen(word) > WRAP_WIDTH) {
			out__char(out, '\n');
			column = 0;
		}
		out__printf(out, "%*s", column ? 1 : indent, "");
		out__text(out, word);
		column += (column ? 1 : indent) + strlen(word);
	}
	if (column)
		out__char(out, '\n');
	free(text);
}
