// SPDX-License-Identifier: GPL-2.0
/* What can be seen only once after a boot. Its name makes it the first test to run. */
#include "lib/fixtures.h"

ON_MODEL(first_job_of_the_first_program_is_counted)
{
	int passes, jobs, powered;

	if (model_get(CONTROL_ACCESSES))
		SKIP(return, "the DRM device has been opened before");

	passes = event_open("rb_z_pass", NO_GROUP);
	jobs = event_open("jobs", NO_GROUP);
	powered = event_open("powered_ns", NO_GROUP);
	usleep(50000);
	EXPECT_EQ(0, event_value(passes));
	EXPECT_EQ(0, event_value(powered));
	EXPECT_EQ(0, model_get(CONTROL_ACCESSES));

	inject(JOB_OF(0, RB_Z_PASS, 1234), ONCE);
	EXPECT_EQ(1234, event_value(passes));
	EXPECT_EQ(1, event_value(jobs));
	EXPECT_LT(0, event_value(powered));
}

TEST_HARNESS_MAIN
