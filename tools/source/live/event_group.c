// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <linux/perf_event.h>
#include <perf/cpumap.h>
#include <perf/evlist.h>
#include <perf/evsel.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "source/live/event_group.h"
#include "source/live/refusal.h"
#include "util/file.h"
#include "util/message.h"

size_t event_group__add(struct event_group *group, const struct event *event)
{
	for (size_t i = 0; i < group->nr_events; i++)
		if (group->events[i] == event)
			return i;

	*array_push(group->events, group->nr_events) = event;
	return group->nr_events - 1;
}

static size_t reading_size(const struct event_group *group)
{
	return sizeof(*group->reading) + group->nr_events * sizeof(*group->reading->values);
}

static int make_evlist(struct event_group *group, u32 type, bool pinned)
{
	group->evlist = perf_evlist__new();
	if (!group->evlist)
		return -ENOMEM;

	for (size_t i = 0; i < group->nr_events; i++) {
		struct perf_event_attr attr = {
			.type = type,
			.size = sizeof(attr),
			.config = group->events[i]->config,
			.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
				       PERF_FORMAT_TOTAL_TIME_RUNNING,
			.disabled = !i,
			.pinned = !i && pinned,
		};
		struct perf_evsel *evsel = perf_evsel__new(&attr);

		if (!evsel)
			return -ENOMEM;
		perf_evlist__add(group->evlist, evsel);
	}
	perf_evlist__set_leader(group->evlist);
	group->leader = perf_evlist__next(group->evlist, NULL);
	return 0;
}

/*
 * libperf reads only the leader of a group, and keeps the descriptor to itself.
 * But a new descriptor is always the lowest free one, and we have one thread.
 */
static int next_descriptor(void)
{
	int fd = open("/", O_PATH | O_CLOEXEC);

	if (fd >= 0)
		close(fd);
	return fd;
}

static int report_refusal(const struct event *event, int err)
{
	if (err != -EINVAL && err != -ENOENT)
		return refusal__report(event->name, err);

	pr_err("the driver refuses %s", event->name);
	if (event__known(event->name))
		pr_hint("The module and a4xx-perf may be of different versions.");
	else
		pr_hint("An unlisted countable needs the module parameter allow_unlisted=1.");
	return -EINVAL;
}

static int open_events(struct event_group *group, struct perf_cpu_map *cpu)
{
	struct perf_evsel *evsel;
	size_t i = 0;

	group->fd = next_descriptor();
	perf_evlist__for_each_evsel(group->evlist, evsel) {
		int err = perf_evsel__open(evsel, cpu, NULL);

		if (err)
			return report_refusal(group->events[i], err);
		i++;
	}
	return 0;
}

int event_group__open(struct event_group *group, bool pinned)
{
	char type[16], cpumask[16];
	struct perf_cpu_map *cpu;
	int err;

	err = file__read_line(PMU_SYSFS "/type", type, sizeof(type));
	if (!err)
		err = file__read_line(PMU_SYSFS "/cpumask", cpumask, sizeof(cpumask));
	if (!err)
		err = make_evlist(group, strtoul(type, NULL, 10), pinned);
	if (err)
		return failure("%s: %s", PMU_SYSFS, strerror(-err));

	cpu = perf_cpu_map__new(cpumask);
	if (!cpu)
		return failure("%s/cpumask: '%s' is no CPU", PMU_SYSFS, cpumask);

	group->reading = xcalloc(1, reading_size(group));
	err = open_events(group, cpu);
	perf_cpu_map__put(cpu);
	return err;
}

int event_group__enable(struct event_group *group)
{
	if (perf_evsel__enable(group->leader))
		return failure("cannot start the counters: %s", strerror(errno));
	return 0;
}

int event_group__disable(struct event_group *group)
{
	if (perf_evsel__disable(group->leader))
		return failure("cannot stop the counters: %s", strerror(errno));
	return 0;
}

int event_group__read(struct event_group *group)
{
	ssize_t len = read(group->fd, group->reading, reading_size(group));

	if (len == (ssize_t)reading_size(group))
		return 0;
	return failure("cannot read the counters: %s",
		       len < 0 ? strerror(errno) : "the kernel has taken their group apart");
}

void event_group__exit(struct event_group *group)
{
	perf_evlist__delete(group->evlist);
	free(group->reading);
	free(group->events);
	*group = (struct event_group){};
}
