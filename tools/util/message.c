// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/message.h"
#include "util/out.h"
#include "util/progress.h"

static __printf(2, 0) void print_line(const char *prefix, const char *fmt, va_list args)
{
	int saved_errno = errno;
	struct out out;
	char *text;

	if (vasprintf(&text, fmt, args) < 0)
		return;

	progress__clear();
	out__init(&out, STDERR_FILENO);
	out__str(&out, prefix);
	out__text(&out, text);
	out__char(&out, '\n');
	out__finish(&out);
	free(text);
	errno = saved_errno;
}

void pr_err(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	print_line("a4xx-perf: ", fmt, args);
	va_end(args);
}

void pr_warn(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	print_line("a4xx-perf: warning: ", fmt, args);
	va_end(args);
}

void pr_hint(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	print_line("  ", fmt, args);
	va_end(args);
}

enum status status_of(int err)
{
	if (!err)
		return STATUS_OK;
	return err == -EINVAL ? STATUS_BAD_REQUEST : STATUS_FAILURE;
}
