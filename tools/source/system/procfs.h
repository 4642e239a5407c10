/* SPDX-License-Identifier: GPL-2.0 */
/* What /proc says about processes. Nothing here prints. */
#ifndef A4XX_SOURCE_SYSTEM_PROCFS_H
#define A4XX_SOURCE_SYSTEM_PROCFS_H

#include "util/base.h"

struct cpu_time {
	u64 user_ns;
	u64 system_ns;
};

struct process {
	int pid;
	int parent;
	bool in_family;
};

/* Of a process and the children that it has waited for, or of the system for 0. */
struct cpu_time procfs__cpu_time(int pid);

/* The caller frees these arrays. */
int *procfs__threads(int pid, size_t *nr);
/* Every process. The family is @ancestor and its descendants. */
struct process *procfs__processes(int ancestor, size_t *nr);

#endif
