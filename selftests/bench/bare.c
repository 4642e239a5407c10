// SPDX-License-Identifier: GPL-2.0
/*
 * The least that a profiler can do: open one group, read it, print it.
 * usage: bare SAMPLES CONFIG... With 0 samples it counts around "true"; else every 10 ms.
 */
#include <err.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "util/base.h"

#define INTERVAL_NS (10 * NSEC_PER_MSEC)
#define MAX_EVENTS 128

static int open_group(char **configs, int nr)
{
	struct perf_event_attr attr = { .size = sizeof(attr), .read_format = PERF_FORMAT_GROUP };
	FILE *type = fopen("/sys/bus/event_source/devices/a4xx/type", "r");
	int leader = -1;

	if (!type || fscanf(type, "%u", &attr.type) != 1)
		errx(1, "the a4xx PMU is not registered");
	fclose(type);

	for (int i = 0; i < nr; i++) {
		int fd;

		attr.config = strtoul(configs[i], NULL, 0);
		attr.disabled = !i;
		fd = syscall(SYS_perf_event_open, &attr, -1, 0, leader, 0);
		if (fd < 0)
			err(1, "%s", configs[i]);
		if (!i)
			leader = fd;
	}
	ioctl(leader, PERF_EVENT_IOC_ENABLE, 0);
	return leader;
}

static void print_sample(int leader)
{
	unsigned long long values[1 + MAX_EVENTS];

	if (read(leader, values, sizeof(values)) <= 0)
		err(1, "read");
	for (unsigned int i = 1; i <= values[0]; i++)
		printf("%llu%c", values[i], i < values[0] ? ',' : '\n');
}

int main(int argc, char **argv)
{
	struct timespec next;
	int leader, samples;

	if (argc < 3)
		errx(2, "usage: bare SAMPLES CONFIG...");
	samples = atoi(argv[1]);
	leader = open_group(argv + 2, argc - 2);

	if (!samples) {
		if (!fork()) {
			execlp("true", "true", NULL);
			_exit(127);
		}
		wait(NULL);
		print_sample(leader);
	}

	clock_gettime(CLOCK_MONOTONIC, &next);
	while (samples--) {
		next.tv_sec += (next.tv_nsec + INTERVAL_NS) / NSEC_PER_SEC;
		next.tv_nsec = (next.tv_nsec + INTERVAL_NS) % NSEC_PER_SEC;
		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
		print_sample(leader);
	}
	return 0;
}
