/* SPDX-License-Identifier: GPL-2.0 */
/* The test rig: one a4xx-draw, started once, and counts of what it draws on request. */
#ifndef A4XX_DOCTOR_VALIDATE_RIG_H
#define A4XX_DOCTOR_VALIDATE_RIG_H

#include <stdio.h>

#include "core/run.h"
#include "doctor/doctor.h"

#define DMESG_TOO "File a bug, with the report and the output of dmesg."

/* a4xx-draw's flags. A list of loads ends with one that has no scene. */
struct load {
	const char *scene;
	unsigned int frames;
	unsigned int draws;
	unsigned int vertices;
	unsigned int size;
};

struct probe {
	const struct event *event;
	unsigned int pass;
	u64 value;
	u64 ns;
};

struct rig {
	struct doctor *doctor;
	const struct chip *chip;
	int pid;
	int requests;
	FILE *replies;
};

/* What keeps these from working is a finding, as well as a negative errno. */
int rig__start(struct rig *rig);
void rig__stop(struct rig *rig);

/*
 * Counts @probes, which are in order of pass, while @loads are drawn @times
 * over; or while nothing is, if @loads is NULL. The probes of a block take its
 * counters in their order.
 */
int rig__count(struct rig *rig, struct probe *probes, size_t nr, const struct load *loads,
	       unsigned int times);

/* How much more @name counts for @more than for @less. Mesa's own draws cancel out. */
int rig__difference(struct rig *rig, const char *name, const struct load *less,
		    const struct load *more, s64 *difference);

#endif
