/* SPDX-License-Identifier: GPL-2.0 */
/* The file behind -o. What it holds is kept until there is something to put in its place. */
#ifndef A4XX_UTIL_OUTPUT_FILE_H
#define A4XX_UTIL_OUTPUT_FILE_H

#include "util/out.h"

struct output_file {
	struct out out;
	const char *name;
	bool opened;
	bool created;
	bool begun;
};

/* "-" is stdout, and NULL is stderr. Reports a path that cannot be written. */
int output_file__open(struct output_file *file, const char *path);
/* Empties the file, the first time. Call it before @out is flushed. */
void output_file__begin(struct output_file *file);
/* Reports a failed write. A file that was never begun is left as it was found. */
int output_file__close(struct output_file *file);

#endif
