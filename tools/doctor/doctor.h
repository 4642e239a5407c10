/* SPDX-License-Identifier: GPL-2.0 */
/* The doctor's findings, which go to the user as they are made and into one report. */
#ifndef A4XX_DOCTOR_DOCTOR_H
#define A4XX_DOCTOR_DOCTOR_H

#include "source/live.h"
#include "util/out.h"

enum health {
	HEALTH_OK,
	HEALTH_NOTE, /* a fact or an estimate, neither good nor bad */
	HEALTH_WARNING, /* something will not work, but counting will */
	HEALTH_PROBLEM,
	NR_HEALTHS,
};

struct doctor {
	bool json;
	bool modelled;
	bool bpf_ruled_out; /* and the user has been told why */
	const char *topic; /* of the findings that follow */
	unsigned int nr[NR_HEALTHS];
	struct out *findings;
	struct out *paragraphs; /* the same, unless the findings are JSON */
	struct out report; /* in memory, and always text */
	/* Counts as live__count() does. The subcommand sets it, because it takes signals. */
	int (*count)(struct setup *setup, const struct plan *plan,
		     const struct live_options *options, struct sink *sink);
};

void doctor__init(struct doctor *doctor, bool json, struct out *findings, struct out *paragraphs);
void doctor__exit(struct doctor *doctor);

/* @remedy may be NULL. A line of it that starts with "$ " is a command to type. */
__printf(4, 5) void doctor__find(struct doctor *doctor, enum health health, const char *remedy,
				 const char *fmt, ...);

#define doctor__ok(doctor, ...) doctor__find(doctor, HEALTH_OK, NULL, __VA_ARGS__)
#define doctor__note(doctor, ...) doctor__find(doctor, HEALTH_NOTE, NULL, __VA_ARGS__)
#define doctor__warn(doctor, ...) doctor__find(doctor, HEALTH_WARNING, __VA_ARGS__)
#define doctor__problem(doctor, ...) doctor__find(doctor, HEALTH_PROBLEM, __VA_ARGS__)

/* A paragraph that is no finding. */
__printf(2, 3) void doctor__say(struct doctor *doctor, const char *fmt, ...);

#endif
