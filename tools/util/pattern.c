// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <string.h>

#include "util/pattern.h"

#define MAX_COST 4096

/* regcomp() copies what a pattern repeats, so a short one can fill the memory. */
static bool is_cheap_to_compile(const char *pattern)
{
	double cost = strlen(pattern);
	bool in_braces = false;

	for (const char *at = pattern; *at; at++) {
		in_braces = *at == '{' || (in_braces && *at != '}');
		if (*at == '\\' && isalnum((unsigned char)at[1]))
			return false;
		if (strchr("+*?^$", *at))
			cost *= 2;
		else if (in_braces && isdigit((unsigned char)*at))
			cost *= 10;
	}
	return cost <= MAX_COST;
}

bool pattern__compile(regex_t *regex, const char *pattern)
{
	return is_cheap_to_compile(pattern) && !regcomp(regex, pattern, REG_EXTENDED);
}
