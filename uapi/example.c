// SPDX-License-Identifier: GPL-2.0
/* Counts the fragments that pass the depth test while a command runs. */
#include <err.h>
#include <linux/a4xx_pmu.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int read_number(const char *path)
{
	FILE *file = fopen(path, "r");
	int number;

	if (!file || fscanf(file, "%d", &number) != 1)
		err(1, "%s", path);
	fclose(file);
	return number;
}

int main(int argc, char **argv)
{
	int cpu = read_number("/sys/bus/event_source/devices/a4xx/cpumask");
	struct perf_event_attr attr = {
		.type = read_number("/sys/bus/event_source/devices/a4xx/type"),
		.size = sizeof(attr),
		.config = A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_RB, A4XX_PMU_RB_Z_PASS),
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
	int fd = syscall(SYS_perf_event_open, &attr, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	struct {
		__u64 value, enabled, running;
	} count;

	if (fd < 0)
		err(1, "perf_event_open");

	if (argc > 1 && !fork()) {
		execvp(argv[1], argv + 1);
		err(127, "%s", argv[1]);
	}
	wait(NULL);

	if (read(fd, &count, sizeof(count)) != sizeof(count))
		err(1, "read");
	printf("%llu fragments passed in %llu of %llu ns\n", count.value, count.running,
	       count.enabled);
	return 0;
}
