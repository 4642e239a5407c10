/* SPDX-License-Identifier: GPL-2.0 */
/* For the targets of the two readers: any bytes, through report and diff. */
#ifndef A4XX_FUZZ_REPORT_H
#define A4XX_FUZZ_REPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cmd/commands.h"
#include "util/message.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

/* The size picks the flags, so that a seed stays a file that a user could have. */
static inline void fuzz_report(const u8 *data, size_t size)
{
	static char *const rows[] = {
		"--no-builtin-metrics", "--total",     "-I20",	     "--per-job",
		"--per-process",	"--intervals", "--from=0.01"
	};
	static char *const formats[] = { "-j", "-x,", "--no-builtin-metrics" };
	int fd = memfd_create("input", 0), status;
	char path[32];
	char *report[] = { "report",
			   "--no-builtin-metrics",
			   "-o/dev/null",
			   rows[size % ARRAY_SIZE(rows)],
			   formats[size % ARRAY_SIZE(formats)],
			   path,
			   NULL };
	char *diff[] = { "diff", "--no-builtin-metrics", "-o/dev/null", path, path, NULL };

	if (fd < 0 || write(fd, data, size) != (ssize_t)size)
		abort();
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);

	status = size % 8 ? cmd_report(ARRAY_SIZE(report) - 1, report) :
			    cmd_diff(ARRAY_SIZE(diff) - 1, diff);
	if (status != STATUS_OK && status != STATUS_BAD_REQUEST)
		abort();
	close(fd);
}

#endif
