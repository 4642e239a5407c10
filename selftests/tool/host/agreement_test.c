// SPDX-License-Identifier: GPL-2.0
#include <kselftest_harness.h>

#include "doctor/agreement.h"

#define judge(...)                                                \
	agreement__find((struct counter_rounds[]){ __VA_ARGS__ }, \
			ARRAY_SIZE(((struct counter_rounds[]){ __VA_ARGS__ })))
/* clang-format off */
#define SAW(first, second) { { first, second } }
/* clang-format on */
#define RIGHT SAW(5000, 5000)

TEST(counters_with_a_little_noise_agree)
{
	struct agreement found = judge(RIGHT, SAW(5020, 4990), SAW(4970, 5000), RIGHT);

	EXPECT_EQ(found.agree, 0xf);
	EXPECT_EQ(found.disagree, 0);
}

TEST(a_faulty_counter_is_found_wherever_it_is)
{
	static const struct counter_rounds faults[] = { SAW(0, 0), SAW(10000, 10000),
							SAW(77, 912345) };
	unsigned int wrong = 0;

	for (unsigned int nr = 3; nr <= 12; nr++) {
		for (unsigned int i = 0; i < nr * ARRAY_SIZE(faults); i++) {
			struct counter_rounds counters[12];
			struct agreement found;

			for (unsigned int j = 0; j < nr; j++)
				counters[j] = (struct counter_rounds)RIGHT;
			counters[i % nr] = faults[i / nr];
			found = agreement__find(counters, nr);
			wrong += found.disagree != BIT(i % nr);
			wrong += found.agree != BIT(nr) - 1 - BIT(i % nr);
		}
	}
	EXPECT_EQ(wrong, 0);
}

TEST(one_disturbed_round_proves_nothing)
{
	struct agreement found = judge(RIGHT, SAW(9000, 5000), RIGHT, RIGHT);

	EXPECT_EQ(found.agree, 0xd);
	EXPECT_EQ(found.disagree, 0);
}

TEST(a_noisy_event_proves_nothing)
{
	struct agreement found = judge(SAW(900, 900), SAW(500, 700), SAW(300, 2000),
				       SAW(1500, 200));

	EXPECT_EQ(found.agree, 0);
	EXPECT_EQ(found.disagree, 0);
}

TEST(a_still_event_finds_only_a_counter_that_runs_by_itself)
{
	EXPECT_EQ(judge(SAW(0, 0), SAW(0, 0), SAW(3, 3)).disagree, 0);
	EXPECT_EQ(judge(SAW(0, 0), SAW(0, 0), SAW(0, 0)).agree, 0);
	EXPECT_EQ(judge(SAW(0, 0), SAW(0, 0), RIGHT).disagree, 0x4);
}

TEST(two_that_contradict_each_other_are_both_suspect)
{
	struct agreement found = judge(RIGHT, SAW(0, 0));

	EXPECT_EQ(found.agree, 0);
	EXPECT_EQ(found.disagree, 0x3);
}

TEST_HARNESS_MAIN
