// SPDX-License-Identifier: GPL-2.0
/* usage: measure FILE COMMAND... Appends wall seconds, CPU seconds and peak KiB to the file. */
#include <err.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
	return time.tv_sec + time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
	double start = now(), wall;
	struct rusage usage;
	FILE *results;
	int status;

	if (argc < 3)
		errx(2, "usage: measure FILE COMMAND...");

	if (!fork()) {
		execvp(argv[2], argv + 2);
		err(127, "%s", argv[2]);
	}
	if (wait4(-1, &status, 0, &usage) < 0 || status)
		errx(1, "%s failed", argv[2]);
	wall = now() - start;

	results = fopen(argv[1], "a");
	if (!results)
		err(1, "%s", argv[1]);
	fprintf(results, "%f %f %ld\n", wall, seconds(usage.ru_utime) + seconds(usage.ru_stime),
		usage.ru_maxrss);
	return !!fclose(results);
}
