// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

#include "source/live/tracefs.h"

#define TRACEFS "/sys/kernel/tracing"

static FILE *open_event_file(const char *event, const char *name)
{
	char path[PATH_MAX];

	/* As perf does, mount it where no init system has. */
	if (access(TRACEFS "/events", F_OK) && errno == ENOENT &&
	    mount("tracefs", TRACEFS, "tracefs", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL))
		return NULL;

	snprintf(path, sizeof(path), TRACEFS "/events/%s/%s", event, name);
	return fopen(path, "re");
}

/* The number that follows @before in the event's format file. */
static int format_number(const char *event, const char *before)
{
	FILE *format = open_event_file(event, "format");
	int number = -ENOENT;
	char line[256];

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
