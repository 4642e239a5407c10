// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/message.h"

static void (*print)(enum message_kind kind, const char *text);

void message__set_printer(void (*printer)(enum message_kind kind, const char *text))
{
	print = printer;
}

void message__send(enum message_kind kind, const char *text)
{
	int saved_errno = errno;

	if (print)
		print(kind, text);
	errno = saved_errno;
}

void message__printf(enum message_kind kind, const char *fmt, ...)
{
	int saved_errno = errno;
	va_list args;
	char *text;

	va_start(args, fmt);
	if (vasprintf(&text, fmt, args) >= 0) {
		message__send(kind, text);
		free(text);
	}
	va_end(args);
	errno = saved_errno;
}

enum status status_of(int err)
{
	if (!err)
		return STATUS_OK;
	return err == -EINVAL ? STATUS_BAD_REQUEST : STATUS_FAILURE;
}
