// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "doctor/agreement.h"

/* Below this, a stray count or two is a large share. */
#define MIN_USEFUL_COUNT 100

bool roughly_equal(double a, double b, double share)
{
	return fabs(a - b) <= share * fmax(a, b);
}

static bool always_near(const struct counter_rounds *counter, u64 value)
{
	for (int i = 0; i < NR_ROUNDS; i++)
		if (!roughly_equal(counter->rounds[i], value, SAME_WITHIN))
			return false;
	return true;
}

static bool always_far(const struct counter_rounds *counter, u64 value)
{
	for (int i = 0; i < NR_ROUNDS; i++)
		if (roughly_equal(counter->rounds[i], value, DIFFERENT_BEYOND) ||
		    (counter->rounds[i] < MIN_USEFUL_COUNT && value < MIN_USEFUL_COUNT))
			return false;
	return true;
}

static u32 counters_that(bool (*test)(const struct counter_rounds *counter, u64 value),
			 const struct counter_rounds *counters, unsigned int nr, u64 value)
{
	u32 mask = 0;

	for (unsigned int i = 0; i < nr; i++)
		if (test(&counters[i], value))
			mask |= BIT(i);
	return mask;
}

struct agreement agreement__find(const struct counter_rounds *counters, unsigned int nr)
{
	struct agreement found = {};

	/* Two halves that contradict each other are both in disagreement. */
	for (unsigned int i = 0; i < nr; i++) {
		u64 value = counters[i].rounds[0];
		u32 group = counters_that(always_near, counters, nr, value);
		unsigned int size = __builtin_popcount(group);

		if (2 * size < nr)
			continue;
		found.disagree |= counters_that(always_far, counters, nr, value);
		if (size > 1 && value >= MIN_USEFUL_COUNT)
			found.agree |= group;
	}
	found.agree &= ~found.disagree;
	return found;
}
