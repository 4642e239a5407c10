// SPDX-License-Identifier: GPL-2.0
/* What this user may do: count, draw, and load the BPF program behind per-job counts. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "doctor/permissions.h"
#include "util/setcap.h"

/* The numbers are ABI, and older headers lack the last two. */
enum {
	SYS_ADMIN = 21,
	PERFMON = 38,
	BPF = 39,
};

static const char *with_setcap(const struct system *system, const char *preface)
{
	return *system->root ? setcap__remedy_elsewhere(preface) : setcap__remedy(preface);
}

static void check_counting(struct doctor *doctor, const struct system *system)
{
	char line[16];
	long level;

	if (!*system__line(system, "/proc/sys/kernel/perf_event_paranoid", line, sizeof(line))) {
		doctor__note(doctor, "not checked on a kernel without perf");
		return;
	}

	level = strtol(line, NULL, 10);
	if (system__capable(system, SYS_ADMIN))
		doctor__ok(doctor, "CAP_SYS_ADMIN may count at perf_event_paranoid %ld", level);
	else if (level <= 0)
		doctor__ok(doctor, "any user may count at perf_event_paranoid %ld", level);
	else if (level > 2)
		doctor__problem(
			doctor,
			with_setcap(
				system,
				"Run as root, or lower the level and give the tool CAP_PERFMON:\n"
				"$ sudo sysctl kernel.perf_event_paranoid=2\n$ "),
			"perf_event_paranoid is %ld, at which counting needs CAP_SYS_ADMIN", level);
	else if (system__capable(system, PERFMON))
		doctor__ok(doctor, "CAP_PERFMON may count at perf_event_paranoid %ld", level);
	else
		doctor__problem(doctor,
				with_setcap(system,
					    "Run as root, or give the tool that capability:\n$ "),
				"perf_event_paranoid is %ld, at which counting needs CAP_PERFMON",
				level);
}

static void check_drawing(struct doctor *doctor, const struct system *system)
{
	glob_t nodes;
	bool denied = system__glob(system, "/dev/dri/renderD*", &nodes);

	for (size_t i = 0; i < nodes.gl_pathc; i++)
		denied &= access(nodes.gl_pathv[i], R_OK | W_OK) != 0;
	if (denied)
		doctor__warn(
			doctor,
			"Join the group that owns it, usually render or video, and log in again.",
			"you may not open %s, so Mesa will draw on the CPU",
			nodes.gl_pathv[0] + strlen(system->root));
	globfree(&nodes);
}

void check_permissions(struct doctor *doctor, const struct system *system)
{
	doctor->topic = "permissions";
	check_counting(doctor, system);
	check_drawing(doctor, system);
}

static const char *missing_bpf_option(const struct system *system)
{
	if (!system->config)
		return system__has(system, "/sys/fs/bpf") ? NULL : "BPF_SYSCALL";
	if (!system__option(system, "BPF_SYSCALL"))
		return "BPF_SYSCALL";
	return system__option(system, "BPF_EVENTS") ? NULL : "BPF_EVENTS";
}

void check_bpf(struct doctor *doctor, const struct system *system)
{
	const char *missing = missing_bpf_option(system);
	unsigned int warnings = doctor->nr[HEALTH_WARNING];

	doctor->topic = "bpf";
	if (missing)
		doctor__warn(
			doctor,
			"Rebuild the kernel with driver/a4xx_pmu.config from our source tree merged into its configuration.",
			"CONFIG_%s is off; --per-job and --per-process need it", missing);
	else if (!system__capable(system, SYS_ADMIN) &&
		 !(system__capable(system, BPF) && system__capable(system, PERFMON)))
		doctor__warn(doctor, with_setcap(system, "Run as root, or give the tool both:\n$ "),
			     "--per-job and --per-process need CAP_BPF and CAP_PERFMON");
	else
		doctor__ok(doctor, "the kernel's options and your capabilities allow it");
	doctor->bpf_ruled_out = doctor->nr[HEALTH_WARNING] > warnings;
}
