// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "source/system/procfs.h"
#include "util/file.h"

#define STAT_SIZE 512

/* Words of /proc/PID/stat, from the one that ends the name. */
enum {
	STAT_PARENT = 2,
	STAT_USER = 12,
	STAT_SYSTEM,
	STAT_CHILD_USER,
	STAT_CHILD_SYSTEM
};

/* Words of /proc/stat. */
enum {
	CPU_USER = 1,
	CPU_NICE,
	CPU_SYSTEM
};

static u64 number_at(const char *words, unsigned int index)
{
	while (index--) {
		words += strcspn(words, " ");
		words += strspn(words, " ");
	}
	return strtoull(words, NULL, 10);
}

/* Returns the parenthesis that ends the name, which may itself hold any character. */
static char *read_stat(int pid, char *text)
{
	ssize_t len;
	int fd;

	snprintf(text, STAT_SIZE, "/proc/%d/stat", pid);
	fd = open(text, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return NULL;

	len = read(fd, text, STAT_SIZE - 1);
	close(fd);
	text[len < 0 ? 0 : len] = '\0';
	return strrchr(text, ')');
}

struct cpu_time procfs__cpu_time(int pid)
{
	u64 tick_ns = NSEC_PER_SEC / sysconf(_SC_CLK_TCK), user = 0, system = 0;
	char text[STAT_SIZE];
	const char *words = pid ? read_stat(pid, text) : NULL;

	if (words) {
		user = number_at(words, STAT_USER) + number_at(words, STAT_CHILD_USER);
		system = number_at(words, STAT_SYSTEM) + number_at(words, STAT_CHILD_SYSTEM);
	} else if (!pid && !file__read_line("/proc/stat", text, sizeof(text))) {
		user = number_at(text, CPU_USER) + number_at(text, CPU_NICE);
		system = number_at(text, CPU_SYSTEM);
	}
	return (struct cpu_time){ user * tick_ns, system * tick_ns };
}

static int *list_ids(const char *path, size_t *nr)
{
	const struct dirent *entry;
	DIR *dir = opendir(path);
	int *ids = NULL;

	*nr = 0;
	if (!dir)
		return NULL;

	while ((entry = readdir(dir)))
		if (number_at(entry->d_name, 0))
			*array_push(ids, *nr) = number_at(entry->d_name, 0);
	closedir(dir);
	return ids;
}

int *procfs__threads(int pid, size_t *nr)
{
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	return list_ids(path, nr);
}

static void mark_family(struct process *processes, size_t nr, int ancestor)
{
	for (struct process *process = processes; process < processes + nr; process++) {
		if (process->in_family || (process->pid != ancestor && process->parent != ancestor))
			continue;
		process->in_family = true;
		mark_family(processes, nr, process->pid);
	}
}

struct process *procfs__processes(int ancestor, size_t *nr)
{
	size_t nr_pids;
	int *pids = list_ids("/proc", &nr_pids);
	struct process *processes = xcalloc(nr_pids, sizeof(*processes));

	*nr = 0;
	for (size_t i = 0; i < nr_pids; i++) {
		struct process *process = &processes[*nr];
		char text[STAT_SIZE], *words = read_stat(pids[i], text);

		if (!words)
			continue;
		process->pid = pids[i];
		process->parent = number_at(words, STAT_PARENT);
		++*nr;
	}
	free(pids);
	if (ancestor)
		mark_family(processes, *nr, ancestor);
	return processes;
}
