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
	static const char *const rows[] = {
		"--no-builtin-metrics", "--total",     "-I20",	      "--per-job",
		"--per-process",	"--intervals", "--from=0.01", "--per-frame",
		"--per-region",		"--per-draw",  "--per-stage", "--frames=1:",
		"--sort=gpu_time"
	};
	static const char *const formats[] = { "-j", "-x,", "--no-builtin-metrics" };
	int fd = memfd_create("input", 0), status;
	char path[32];
	const char *args[7] = { "fuzz", "--no-builtin-metrics", "-o/dev/null", path, path };

	if (fd < 0 || write(fd, data, size) != (ssize_t)size)
		abort();
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);

	if (size % 8) {
		args[4] = rows[size % ARRAY_SIZE(rows)];
		args[5] = formats[size % ARRAY_SIZE(formats)];
		status = cmd_report(6, (char **)args);
	} else {
		status = cmd_diff(5, (char **)args);
	}
	if (status != STATUS_OK && status != STATUS_BAD_REQUEST)
		abort();
	close(fd);
}

#endif
