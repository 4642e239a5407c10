/* SPDX-License-Identifier: GPL-2.0 */
/* The time window of report and diff. */
#ifndef A4XX_CMD_WINDOW_H
#define A4XX_CMD_WINDOW_H

#include "metrics/analysis.h"
#include "source/input.h"

struct window {
	const char *from;
	const char *to;
};

/* clang-format off */
#define WINDOW_FLAGS(window)								\
	{ 0, "from", FLAG_TEXT, &(window)->from, "SECONDS",				\
	  "leave out what comes before this time" },					\
	{ 0, "to", FLAG_TEXT, &(window)->to, "SECONDS", "leave out what comes after this time" }
/* clang-format on */

/* Sets the window of @options. Reports one that is malformed, or that @input cannot give. */
int window__apply(const struct window *window, const struct input *input,
		  struct analysis_options *options);

#endif
