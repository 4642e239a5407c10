/* SPDX-License-Identifier: GPL-2.0 */
/* Judges a block's counters by whether they agree about the same event and the same work. */
#ifndef A4XX_DOCTOR_AGREEMENT_H
#define A4XX_DOCTOR_AGREEMENT_H

#include "util/base.h"

/* Counting twice tells a fault, which repeats, from noise, which does not. */
#define NR_ROUNDS 2
/* Counts are the same within the first share, and different beyond the second. */
#define SAME_WITHIN 0.02
#define DIFFERENT_BEYOND 0.10

/* What one counter counted of the event, in each round. */
struct counter_rounds {
	u64 rounds[NR_ROUNDS];
};

/* Bit i stands for counter i. A counter in neither mask has proved nothing. */
struct agreement {
	u32 agree;
	u32 disagree;
};

struct agreement agreement__find(const struct counter_rounds *counters, unsigned int nr);

/* Whether @a and @b differ by at most @share of the larger. */
bool roughly_equal(double a, double b, double share);

#endif
