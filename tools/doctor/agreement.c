// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "doctor/agreement.h"

/* Below this, a stray count or two is a large share. */
#define TELLING_COUNT 100

bool roughly_equal(double a, double b, double share)
{
	return fabs(a - b) <= share * fmax(a, b);
}

static bool always_near(const struct testimony *counter, u64 value)
{
	for (int i = 0; i < NR_ROUNDS; i++)
		if (!roughly_equal(counter->rounds[i], value, SAME))
			return false;
	return true;
}

static bool always_far(const struct testimony *counter, u64 value)
{
	for (int i = 0; i < NR_ROUNDS; i++)
		if (roughly_equal(counter->rounds[i], value, DIFFERENT) ||
		    (counter->rounds[i] < TELLING_COUNT && value < TELLING_COUNT))
			return false;
	return true;
}

static u32 counters_that(bool (*test)(const struct testimony *counter, u64 value),
			 const struct testimony *counters, unsigned int nr, u64 value)
{
	u32 mask = 0;

	for (unsigned int i = 0; i < nr; i++)
		if (test(&counters[i], value))
			mask |= BIT(i);
	return mask;
}

struct agreement agreement__find(const struct testimony *counters, unsigned int nr)
{
	struct agreement found = {};

	/* Two halves that contradict each other are both in dissent. */
	for (unsigned int i = 0; i < nr; i++) {
		u64 value = counters[i].rounds[0];
		u32 party = counters_that(always_near, counters, nr, value);
		unsigned int size = __builtin_popcount(party);

		if (2 * size < nr)
			continue;
		found.dissent |= counters_that(always_far, counters, nr, value);
		if (size > 1 && value >= TELLING_COUNT)
			found.agree |= party;
	}
	found.agree &= ~found.dissent;
	return found;
}
