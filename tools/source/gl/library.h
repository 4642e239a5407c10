/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the preloaded library, and puts it into a child. */
#ifndef A4XX_SOURCE_GL_LIBRARY_H
#define A4XX_SOURCE_GL_LIBRARY_H

#include "source/gl/rings.h"

#define PRELOAD_LIBRARY_REMEDY \
	"Put " PRELOAD_LIBRARY " beside a4xx-perf, or in ../lib/a4xx-perf/ as 'make install' does."

/* Its path, for the caller to free, or NULL. */
char *preload_library__find(void);
/* Why it cannot be used, or NULL if it loads into a program. Prints nothing. */
const char *preload_library__obstacle(const char **remedy);
/* In a new child: makes the program that it executes load @path, and write to @rings. */
void preload_library__enter(const char *path, const struct rings *rings);

#endif
