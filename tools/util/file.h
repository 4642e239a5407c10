/* SPDX-License-Identifier: GPL-2.0 */
/* Reading small files whole. */
#ifndef A4XX_UTIL_FILE_H
#define A4XX_UTIL_FILE_H

#include "util/base.h"

/*
 * Reads a file that a user named, "-" being stdin, without its UTF-8 byte order
 * mark. Reports a file that is unreadable, over @limit bytes or not text, as a
 * bad request. The caller frees *@text.
 */
int file__read_text(const char *path, size_t limit, char **text);

/* The first line or string of a sysfs or procfs file, or a negative errno. Prints nothing. */
int file__read_line(const char *path, char *line, size_t size);

bool file__is_open_as(const char *path, int fd);
/* Refuses an @output, which may be NULL, that is the regular file @input under any name. */
int file__protect(const char *input, const char *output);

/* Where the running program is, or "" if /proc does not say. */
const char *file__own_path(void);

/* $TMPDIR, or /tmp. */
const char *file__temporary_dir(void);
/* The descriptor of a nameless file there, or a negative errno. Prints nothing. */
int file__temporary(void);

#endif
