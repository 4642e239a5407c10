// SPDX-License-Identifier: GPL-2.0
#include <kselftest_harness.h>

#include "source/live/foreign_event.h"

static struct foreign_event event;

static bool parse(const char *name)
{
	return foreign_event__parse(&event, name, "data/pmus");
}

TEST(encodings)
{
	static const struct {
		const char *name;
		u32 type;
		u64 config, config1;
	} cases[] = {
		{ "task-clock", PERF_TYPE_SOFTWARE, 1 },
		{ "CYCLES", PERF_TYPE_HARDWARE, 0 },
		{ "branch-misses", PERF_TYPE_HARDWARE, 5 },
		{ "branch-load-misses", PERF_TYPE_HW_CACHE, 0x10005 },
		{ "llc-stores", PERF_TYPE_HW_CACHE, 0x102 },
		{ "r1a", PERF_TYPE_RAW, 0x1a },
		{ "cpu/stalls/", 8, 0x11, 8 },
		{ "stalls", 8, 0x11, 8 },
		{ "cpu/stalls,long=0/", 8, 0x11, 0 },
		{ "cpu/event=0xabc/", 8, 0xa000000bc },
		{ "cpu/config=7,config1=9/", 8, 7, 9 },
		{ "ddr_reads", 9, 0x300 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		ASSERT_TRUE(parse(cases[i].name));
		EXPECT_EQ(cases[i].type, event.attr.type);
		EXPECT_EQ(cases[i].config, event.attr.config);
		EXPECT_EQ(cases[i].config1, event.attr.config1);
	}
}

TEST(only_a_pmu_with_a_cpumask_has_one)
{
	ASSERT_TRUE(parse("ddr_reads"));
	EXPECT_STREQ("2", event.cpumask);
	ASSERT_TRUE(parse("stalls"));
	EXPECT_STREQ("", event.cpumask);
}

TEST(modifiers)
{
	ASSERT_TRUE(parse("cycles:u"));
	EXPECT_TRUE(event.attr.exclude_kernel && !event.attr.exclude_user);
	ASSERT_TRUE(parse("cpu/stalls/k"));
	EXPECT_TRUE(!event.attr.exclude_kernel && event.attr.exclude_user);
	ASSERT_TRUE(parse("task-clock"));
	EXPECT_FALSE(event.attr.exclude_kernel || event.attr.exclude_user);
}

TEST(refusals)
{
	static const char *const names[] = {
		"",	     "r",	    "rb_z_pas",		 "llc-",	  "k",
		"cpu/",	     "cpu//",	    "cpu/stalls",	 "cpu/stalls/x",  "gone/stalls/",
		"cpu/loop/", "cpu/port=1/", "cpu/event=0x1000/", "cpu/event=-1/", "cpu/event=/",
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		EXPECT_FALSE(parse(names[i]));
}

TEST_HARNESS_MAIN
