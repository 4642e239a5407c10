/* SPDX-License-Identifier: GPL-2.0 */
/* Regular expressions from users' files. */
#ifndef A4XX_UTIL_PATTERN_H
#define A4XX_UTIL_PATTERN_H

/* sparse cannot parse the array parameter that glibc otherwise gives regexec(). */
#define _REGEX_NELTS(n)

#include <regex.h>
#include <stdbool.h>

/* Compiles an extended one, unless it is malformed or too costly. Prints nothing. */
bool pattern__compile(regex_t *regex, const char *pattern);

#endif
