// SPDX-License-Identifier: GPL-2.0
/*
 * Experiments that add a known amount of work to a scene. The surface is one
 * tile on every chip, so Mesa repeats no draw, and its own draws cancel out.
 */
#include <math.h>

#include "doctor/validate/steps.h"

#define FRAMES 4
#define DRAWS 5
#define VERTICES 300
#define SIZE 128
#define PIXELS (SIZE * SIZE)

/* From a4xx-draw's scenes */
#define SAMPLES_PER_DRAW (PIXELS * 4)
#define OPERATIONS_PER_DRAW (PIXELS * 32 * 4 * 3) /* steps, components; mad, floor, subtract */
#define BYTES_PER_VERTEX 8
#define BYTES_PER_FRAME (PIXELS * 4)

/* The larger load: the base, with more of one thing. */
enum addition {
	FEW_VERTICES,
	MANY_VERTICES, /* more than the cache holds, so every draw fetches them from memory */
	MORE_DRAWS,
	MORE_FRAMES,
};

static const struct load additions[] = {
	[FEW_VERTICES] = { .vertices = 900 },
	[MANY_VERTICES] = { .vertices = 150000 },
	[MORE_DRAWS] = { .draws = 7 },
	[MORE_FRAMES] = { .frames = 4 },
};

struct experiment {
	const char *event;
	const char *scene;
	enum addition addition;
	/* What the event should follow, and how many come with each added vertex, draw or frame */
	const char *things;
	double each;
};

static const struct experiment exact[] = {
	{ "pc_ia_vertices", "triangles", FEW_VERTICES, "vertices", 1 },
	{ "pc_ia_vertices", "indexed", FEW_VERTICES, "indices", 1 },
	{ "vfd_num_vertices_total", "triangles", FEW_VERTICES, "vertices", 1 },
	{ "tse_input_prim", "triangles", FEW_VERTICES, "triangles", 1.0 / 3 },
	{ "pc_live_drawcalls", "triangles", MORE_DRAWS, "draws", 1 },
};

static const struct experiment estimates[] = {
	{ "hlsq_quads", "triangles", MORE_DRAWS, "fragments", PIXELS },
	{ "hlsq_pixels", "triangles", MORE_DRAWS, "fragments", PIXELS },
	{ "rb_z_pass", "overdraw", MORE_DRAWS, "passing fragments", PIXELS },
	{ "sp_fs_stage_full_alu_instructions", "alu", MORE_DRAWS, "scalar operations",
	  OPERATIONS_PER_DRAW },
	{ "sp_alu_working_cycles", "alu", MORE_DRAWS, "scalar operations", OPERATIONS_PER_DRAW },
	{ "sp_fs_stage_tex_instructions", "textured", MORE_DRAWS, "samples", SAMPLES_PER_DRAW },
	{ "tp_l1_requests", "textured", MORE_DRAWS, "samples", SAMPLES_PER_DRAW },
	{ "uche_vbif_read_beats_vfd", "triangles", MANY_VERTICES, "bytes", BYTES_PER_VERTEX },
	{ "axi_read_data_beats_total", "triangles", MANY_VERTICES, "bytes", BYTES_PER_VERTEX },
	{ "axi_write_data_beats_total", "triangles", MORE_FRAMES, "bytes", BYTES_PER_FRAME },
};

/* Quantities that no scene fixes, but that two events give as their ratio. */
static const struct ratio {
	const char *event;
	const char *per;
	const char *scene;
	const char *meaning;
} ratios[] = {
	{ "sp_busy_cycles", "rbbm_any_sp_busy", "alu", "the shader processors that are summed" },
	{ "tp_busy_cycles", "rbbm_any_tpl1_busy", "textured", "the texture pipes that are summed" },
	{ "rb_busy_cycles", "rbbm_any_rb_busy", "blended", "the back ends that are summed" },
	{ "sp_alu_working_cycles", "sp_busy_cycles", "alu", "what saturated ALUs read" },
	{ "uche_vbif_read_beats_tp", "uche_read_requests_tp", "textured",
	  "beats per request, times the miss rate" },
};

struct outcome {
	s64 submitted;
	s64 counted;
};

static int run_experiment(struct rig *rig, const struct experiment *experiment,
			  struct outcome *outcome)
{
	const struct load *add = &additions[experiment->addition];
	struct load less = { experiment->scene, FRAMES, DRAWS, VERTICES, SIZE }, more = less;
	unsigned int added = add->frames + FRAMES * (add->draws + DRAWS * add->vertices);

	more.frames += add->frames;
	more.draws += add->draws;
	more.vertices += add->vertices;
	outcome->submitted = llround(experiment->each * added);
	return rig__difference(rig, experiment->event, &less, &more, &outcome->counted);
}

int step_known_counts(struct validation *validation)
{
	struct rig *rig = &validation->rig;

	for (const struct experiment *test = exact; test < exact + ARRAY_SIZE(exact); test++) {
		struct outcome outcome;
		int err = run_experiment(rig, test, &outcome);
		bool right = !err && outcome.counted == outcome.submitted;

		if (err)
			return err;
		doctor__find(rig->doctor, right ? HEALTH_OK : HEALTH_PROBLEM,
			     right ? NULL : FILE_A_BUG, "%s counted %lld of %lld %s", test->event,
			     (long long)outcome.counted, (long long)outcome.submitted,
			     test->things);
	}
	return 0;
}

static int estimate_unit(struct rig *rig, const struct experiment *test)
{
	struct outcome outcome;
	int err = run_experiment(rig, test, &outcome);

	if (!err && outcome.counted > 0)
		doctor__note(rig->doctor, "%s: %.3f %s a count", test->event,
			     (double)outcome.submitted / outcome.counted, test->things);
	else if (!err)
		doctor__note(rig->doctor, "%s: no estimate, since it did not rise", test->event);
	return err;
}

static int estimate_ratio(struct rig *rig, const struct ratio *ratio)
{
	const struct load loads[] = { { ratio->scene, FRAMES, 10 * DRAWS, 6, SIZE }, {} };
	struct probe probes[] = { { event__known(ratio->event) }, { event__known(ratio->per) } };
	int err;

	if (!event__on_chip(probes[0].event, rig->chip) ||
	    !event__on_chip(probes[1].event, rig->chip))
		return 0;

	err = rig__count(rig, probes, ARRAY_SIZE(probes), loads, 1);
	if (!err && probes[1].value)
		doctor__note(rig->doctor, "%s / %s: %.3f (%s)", ratio->event, ratio->per,
			     (double)probes[0].value / probes[1].value, ratio->meaning);
	else if (!err)
		doctor__note(rig->doctor, "%s: no estimate, since it did not move", ratio->per);
	return err;
}

int step_constants(struct validation *validation)
{
	struct rig *rig = &validation->rig;
	int err = 0;

	doctor__note(
		rig->doctor,
		"the metrics assume 4 fragments a quad, %u bytes a beat, and sums over %u SP, %u TP and %u RB",
		rig->chip->bytes_per_beat, rig->chip->nr_sp, rig->chip->nr_tp, rig->chip->nr_rb);
	for (size_t i = 0; i < ARRAY_SIZE(estimates) && !err; i++)
		if (event__on_chip(event__known(estimates[i].event), rig->chip))
			err = estimate_unit(rig, &estimates[i]);
	for (size_t i = 0; i < ARRAY_SIZE(ratios) && !err; i++)
		err = estimate_ratio(rig, &ratios[i]);
	return err;
}
