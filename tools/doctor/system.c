// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "doctor/system.h"
#include "util/file.h"
#include "util/out.h"

#define MAX_FILE_SIZE (16 << 20)

static char *read_and_close(int fd, size_t *len)
{
	char chunk[4096];
	struct out text;
	ssize_t got;

	out__init(&text, OUT_MEMORY);
	while ((got = read(fd, chunk, sizeof(chunk))) > 0 && text.len < MAX_FILE_SIZE)
		out__bytes(&text, chunk, got);
	close(fd);
	if (got) {
		out__finish(&text);
		return NULL;
	}
	if (len)
		*len = text.len;
	out__char(&text, '\0');
	return text.data;
}

static int open_below(const struct system *system, const char *path)
{
	char *full = xasprintf("%s%s", system->root, path);
	int fd = open(full, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

	free(full);
	return fd;
}

char *system__read(const struct system *system, const char *path, size_t *len)
{
	int fd = open_below(system, path);

	return fd < 0 ? NULL : read_and_close(fd, len);
}

const char *system__line(const struct system *system, const char *path, char *line, size_t size)
{
	char *full = xasprintf("%s%s", system->root, path);

	if (file__read_line(full, line, size) < 0)
		*line = '\0';
	free(full);
	return line;
}

size_t system__glob(const struct system *system, const char *pattern, glob_t *found)
{
	struct out full;

	out__init(&full, OUT_MEMORY);
	for (const char *at = system->root; *at; at++) {
		if (strchr("*?[\\", *at))
			out__char(&full, '\\');
		out__char(&full, *at);
	}
	out__bytes(&full, pattern, strlen(pattern) + 1);

	*found = (glob_t){};
	glob(full.data, 0, NULL, found);
	out__finish(&full);
	return found->gl_pathc;
}

bool system__has(const struct system *system, const char *pattern, ...)
{
	char filled[PATH_MAX];
	va_list args;
	glob_t found;
	bool any;

	va_start(args, pattern);
	vsnprintf(filled, sizeof(filled), pattern, args);
	va_end(args);

	any = system__glob(system, filled, &found);
	globfree(&found);
	return any;
}

/* Every board has gzip, if only busybox's, and that spares us a library. */
static char *gunzip(int input)
{
	posix_spawn_file_actions_t actions;
	int ends[2], status = -1;
	char *text;
	pid_t pid;

	if (pipe2(ends, O_CLOEXEC))
		return NULL;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	if (posix_spawnp(&pid, "gzip", &actions, NULL, (char *[]){ "gzip", "-dc", NULL }, environ))
		pid = 0;
	posix_spawn_file_actions_destroy(&actions);

	close(ends[1]);
	text = read_and_close(ends[0], NULL);
	if (pid && waitpid(pid, &status, 0) == pid && !status)
		return text;
	free(text);
	return NULL;
}

static char *read_config(const struct system *system)
{
	static const char *const places[][2] = {
		{ "/boot/config-", "" },
		{ "/lib/modules/", "/config" },
		{ "/lib/modules/", "/build/.config" },
	};
	int packed = open_below(system, "/proc/config.gz");
	char *config = NULL;

	if (packed >= 0) {
		config = gunzip(packed);
		close(packed);
	}
	for (size_t i = 0; !config && i < ARRAY_SIZE(places); i++) {
		char *path = xasprintf("%s%s%s", places[i][0], system->release, places[i][1]);

		config = system__read(system, path, NULL);
		free(path);
	}
	return config;
}

void system__init(struct system *system, const char *root)
{
	system->root = root;
	system__line(system, "/proc/sys/kernel/osrelease", system->release,
		     sizeof(system->release));
	system->config = read_config(system);
}

void system__exit(struct system *system)
{
	free(system->config);
}

/* What follows @start on the first line that begins with it, or NULL. */
static const char *line_after(const char *text, const char *start)
{
	for (const char *at = text; at && (at = strstr(at, start)); at++)
		if (at == text || at[-1] == '\n')
			return at + strlen(start);
	return NULL;
}

bool system__option(const struct system *system, const char *name)
{
	char *start = xasprintf("CONFIG_%s=", name);
	const char *value = line_after(system->config, start);

	free(start);
	return value && (*value == 'y' || *value == 'm');
}

bool system__capable(const struct system *system, unsigned int capability)
{
	char *status = system__read(system, "/proc/self/status", NULL);
	const char *mask = line_after(status, "CapEff:");
	bool capable = mask && (strtoull(mask, NULL, 16) >> capability & 1);

	free(status);
	return capable;
}
