// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "source/system/refusal.h"
#include "util/file.h"
#include "util/message.h"
#include "util/setcap.h"

/* From this level, Debian's and Ubuntu's kernels take nothing less than CAP_SYS_ADMIN. */
#define PARANOID_ADMIN_ONLY 3

static int report_denial(const char *event_name)
{
	char text[16] = "unknown";
	long level;

	file__read_line("/proc/sys/kernel/perf_event_paranoid", text, sizeof(text));
	level = strtol(text, NULL, 10);

	pr_err("no permission to count %s: perf_event_paranoid is %s", event_name, text);
	if (level <= 0) {
		pr_hint("So a container or a security module forbids perf_event_open().");
		return -EACCES;
	}

	pr_hint("The counters show what every user draws, so at this level they need %s.",
		level >= PARANOID_ADMIN_ONLY ? "CAP_SYS_ADMIN" : "CAP_PERFMON");
	pr_hint("Run as root, or allow every user:");
	pr_hint("  sudo sysctl kernel.perf_event_paranoid=0");
	pr_hint("or allow this program:");
	if (level >= PARANOID_ADMIN_ONLY)
		pr_hint("  sudo sysctl kernel.perf_event_paranoid=2");
	pr_hint("%s", setcap__remedy("  "));
	return -EACCES;
}

int refusal__report(const char *event_name, int err)
{
	if (err == -EACCES || err == -EPERM)
		return report_denial(event_name);

	pr_err("cannot count %s: %s", event_name, strerror(-err));
	if (err == -EMFILE)
		pr_hint("Each event takes a file descriptor: raise 'ulimit -n'.");
	else
		pr_hint("See 'a4xx-perf doctor'.");
	return -EIO;
}
