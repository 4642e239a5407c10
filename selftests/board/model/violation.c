// SPDX-License-Identifier: GPL-2.0
#include "violation.h"

/* The board's script fails the run if it finds these lines. */
void report_violation(struct gpu *gpu, enum violation kind, const char *fmt, ...)
{
	va_list args;

	gpu->control[CONTROL_VIOLATIONS + kind]++;
	if (gpu->control[CONTROL_TOLERATE] & BIT(kind))
		return;

	va_start(args, fmt);
	fprintf(stderr,
		"a4xx model: violation at %.6f s: ", qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) / 1e9);
	vfprintf(stderr, fmt, args);
	fputc('\n', stderr);
	va_end(args);
}
