/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Errors and warnings. The function that knows the cause reports it, and its
 * callers pass the negative errno up without a word.
 */
#ifndef A4XX_UTIL_MESSAGE_H
#define A4XX_UTIL_MESSAGE_H

#include <errno.h>

#include "util/base.h"

enum status {
	STATUS_OK,
	STATUS_FAILURE,
	STATUS_BAD_REQUEST,
	STATUS_GATE_TRIPPED,
};

/*
 * One line on stderr each, safe for a terminal whatever the arguments hold.
 * pr_hint() continues the message before it, with a remedy or a suggestion.
 */
__printf(1, 2) void pr_err(const char *fmt, ...);
__printf(1, 2) void pr_warn(const char *fmt, ...);
__printf(1, 2) void pr_hint(const char *fmt, ...);

/* -EINVAL is kept for a bad request or input file; any other errno is a failure. */
#define bad_request(...) (pr_err(__VA_ARGS__), -EINVAL)
#define failure(...) (pr_err(__VA_ARGS__), -EIO)

enum status status_of(int err);

#endif
