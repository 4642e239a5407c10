// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <string.h>

#include "view/threshold.h"

enum {
	TOO_HIGH,
	TOO_LOW,
	UNCLEAR
};

const struct threshold_mark threshold_marks[NR_THRESHOLD_MARKS] = {
	[TOO_HIGH] = { '*', "too high" },
	[TOO_LOW] = { '<', "too low" },
	[UNCLEAR] = { '*', "past its threshold" },
};

/* Only "NAME > ..." and "NAME < ..." are clear, and only without an alternative. */
const struct threshold_mark *threshold__mark(const struct metric *metric)
{
	const char *text = metric->threshold + strspn(metric->threshold, " ");
	size_t len = strlen(metric->name);
	char sign[2];

	if (strncasecmp(text, metric->name, len) || strchr(text, '|') ||
	    sscanf(text + len, " %1[<>]", sign) != 1)
		return &threshold_marks[UNCLEAR];
	return &threshold_marks[*sign == '>' ? TOO_HIGH : TOO_LOW];
}
