// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>

#include "doctor/validate.h"
#include "doctor/validate/steps.h"
#include "source/live.h"

/* Several tiles, and so a binning pass, on every chip; yet within msm's default 16 MB carveout */
#define SIZE 768

const struct load mixed_scenes[] = {
	{ "overdraw", .frames = 1, .draws = 2, .vertices = 3000, .size = SIZE },
	{ "indexed", .frames = 1, .draws = 2, .vertices = 3000, .size = SIZE },
	{ "textured", .frames = 1, .draws = 2, .vertices = 300, .size = SIZE },
	{ "alu", .frames = 1, .draws = 2, .vertices = 300, .size = SIZE },
	{ "blended", .frames = 1, .draws = 2, .vertices = 300, .size = SIZE },
	{}
};

static int ignore_sample(struct sink *sink, const struct sample *sample)
{
	return 0;
}

void try_counting(struct doctor *doctor)
{
	struct plan plan = { .nr_passes = 1, .nr_repeats = 1 };
	struct setup setup = {};
	const struct live_options briefly = { .timeout_ns = NSEC_PER_MSEC };
	struct sink sink = { .sample = ignore_sample };
	const char *obstacle, *remedy;

	doctor->topic = "trial";
	array_push(plan.columns, plan.nr_columns)->event = event__known("pwr_core_clock_cycles");
	if (live__identify(&setup) || doctor->count(&setup, &plan, &briefly, &sink))
		doctor__problem(doctor, "Follow the advice on stderr.",
				"an event cannot be counted");
	else
		doctor__ok(doctor, "an event was opened and read");
	plan__exit(&plan);
	setup__exit(&setup);

	if (doctor->bpf_ruled_out)
		return;
	obstacle = live__attribution_obstacle(&remedy);
	if (obstacle)
		doctor__warn(doctor, remedy, "no --per-job or --per-process: %s", obstacle);
	else
		doctor__ok(doctor, "the BPF program loads");
}

static int step_start(struct validation *validation)
{
	struct probe jobs = { event__known("jobs") };
	struct rig *rig = &validation->rig;
	int err = rig__start(rig);

	/* Mesa's work for a first frame must not fall into a later step's counts. */
	if (!err)
		err = rig__count(rig, &jobs, 1, mixed_scenes, 1);
	if (err)
		return err;
	if (!jobs.value) {
		doctor__problem(rig->doctor, DMESG_TOO,
				"scenes were drawn, but the module saw no job");
		return -EIO;
	}

	err = rig__count(rig, &jobs, 1, NULL, 0);
	if (err || !jobs.value)
		return err;
	doctor__problem(
		rig->doctor,
		"Stop the compositor and all else that draws, and validate from a console or over ssh.",
		"another program is using the GPU, and would spoil every count");
	return -EBUSY;
}

static const struct step {
	const char *topic;
	int (*run)(struct validation *validation);
	const char *plan;
} steps[] = {
	{ "mesa", step_start,
	  "start a4xx-draw, draw a few frames off screen, and see that nothing else uses the GPU" },
	{ "clock", step_clock,
	  "count clock and busy cycles, idle and at work, and compare them with elapsed time" },
	{ "geometry", step_known_counts,
	  "add known vertices, triangles and draws to a scene, and see them counted exactly" },
	{ "countables", step_survey,
	  "count every countable over mixed scenes, to see which move and scale with the work" },
	{ "wiring", step_wiring,
	  "count the same events on every physical counter of a block, to see that all agree" },
	{ "constants", step_constants,
	  "draw known fragments, operations and bytes, to estimate the uncalibrated constants" },
};

int validate(struct doctor *doctor)
{
	struct validation validation = { .rig = { doctor, chip__of_driver() } };
	int err = 0;

	if (!doctor->modelled)
		doctor__say(doctor,
			    "This drives the counters hard, and a fault could hang the board.\n"
			    "If it does, name the last step below in a bug.");
	for (size_t i = 0; i < ARRAY_SIZE(steps) && !err; i++) {
		doctor__say(doctor, "Step %zu of %zu will %s.", i + 1, ARRAY_SIZE(steps),
			    steps[i].plan);
		doctor->topic = steps[i].topic;
		err = steps[i].run(&validation);
	}

	rig__stop(&validation.rig);
	survey__write_table(&validation);
	free(validation.responses);
	return err ? -ECANCELED : 0;
}
