// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

#include "source/system/tracefs.h"

#define TRACEFS "/sys/kernel/tracing"

int tracefs__ensure_mounted(void)
{
	if (access(TRACEFS "/events", F_OK) && errno == ENOENT &&
	    mount("tracefs", TRACEFS, "tracefs", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL))
		return -errno;
	return 0;
}

/* The number that follows @before in the event's format file. */
static int format_number(const char *event, const char *before)
{
	char path[PATH_MAX], line[256];
	int number = -ENOENT;
	FILE *format;

	snprintf(path, sizeof(path), TRACEFS "/events/%s/format", event);
	format = fopen(path, "re");
	if (!format)
		return -errno;

	while (number < 0 && fgets(line, sizeof(line), format)) {
		const char *found = strstr(line, before);

		if (found)
			number = strtol(found + strlen(before), NULL, 10);
	}
	fclose(format);
	return number;
}

int tracefs__id(const char *event)
{
	return format_number(event, "ID: ");
}

int tracefs__field_offset(const char *event, const char *field)
{
	char before[64];

	snprintf(before, sizeof(before), " %s;\toffset:", field);
	return format_number(event, before);
}
