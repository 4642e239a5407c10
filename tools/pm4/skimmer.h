/* SPDX-License-Identifier: GPL-2.0 */
/* Labels a job that will not be sampled, and reads as little of it as that takes. */
#ifndef A4XX_PM4_SKIMMER_H
#define A4XX_PM4_SKIMMER_H

#include "pm4/labels.h"

/* Gives what pm4_job__decode() and pm4_job__label() would. Returns -EPROTO, -EFAULT or -E2BIG. */
int pm4__skim(struct pm4_memory *memory, const struct pm4_range *cmds, u32 nr_cmds,
	      struct job_label *label);

#endif
