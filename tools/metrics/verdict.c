// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "metrics/verdict.h"

/* A stage that waits for memory looks busy, so memory wins within this many points of it. */
#define MEMORY_MARGIN 10

const struct stage stages[NR_STAGES] = {
	{ "command_processor",
	  "command processor",
	  "cp_bound",
	  { "cp_busy_alone", "vertices_per_draw", "draws_per_job" },
	  "Merge or instance small draws, sort them by state, and flush less." },
	{ "geometry",
	  "geometry",
	  "geometry_bound",
	  { "vertex_reuse_rate", "pixels_per_primitive", "vertex_fetch_stall" },
	  "Use coarser meshes, index them in cache order, and shrink attributes.",
	  .waits_for_memory = true },
	{ "shader_alu",
	  "shader ALU",
	  "shader_alu_bound",
	  { "alu_per_fragment", "half_precision_share", "alu_utilisation", "efu_utilisation" },
	  "Use mediump, move work out of the fragment shader, or shade fewer pixels." },
	{ "texture",
	  "texture",
	  "texture_bound",
	  { "texture_stall", "l1_miss_rate", "textures_per_fragment" },
	  "Sample less, and use mipmaps, compressed formats and cheaper filters.",
	  .waits_for_memory = true },
	{ "render_backend",
	  "render backend",
	  "render_backend_bound",
	  { "shader_backend_stall", "blend_rate", "resolve_share", "shaded_per_passed" },
	  "Blend less, draw front to back, and invalidate unneeded attachments.",
	  .waits_for_memory = true },
	{ "memory",
	  "memory",
	  "memory_bound",
	  { "memory_stall", "memory_bandwidth", "texture_bandwidth", "memory_latency" },
	  "Compress textures, shrink render targets, and switch targets less often." },
};

#define MEMORY_STAGE (&stages[NR_STAGES - 1])

int run__metric_index(const struct run *run, const char *name)
{
	for (size_t i = 0; i < run->display->nr_metrics; i++)
		if (!strcasecmp(run->display->metrics[i]->name, name))
			return i;
	return -1;
}

static __printf(3, 4) void conclude(struct verdict *verdict, const char *bottleneck,
				    const char *fmt, ...)
{
	va_list args;

	verdict->bottleneck = bottleneck;
	va_start(args, fmt);
	vsnprintf(verdict->headline, sizeof(verdict->headline), fmt, args);
	va_end(args);
}

/* The metric's value if a verdict may rest on it. Otherwise the headline says why not. */
static const struct value *sound_value(struct verdict *verdict, const struct run *run,
				       const struct row *row, const char *name)
{
	int index = run__metric_index(run, name);
	const struct value *value = index < 0 ? NULL : &row->metrics[index];

	if (!value)
		conclude(verdict, NULL, "No verdict: it needs the metric %s.", name);
	else if (value->reason)
		conclude(verdict, NULL, "No verdict: %s is n/a, as %s.", name, value->reason);
	else if (value->flags & VALUE_IMPOSSIBLE)
		conclude(verdict, NULL, "No verdict: %s is outside 0-100%%.", name);
	else if (value->flags & VALUE_ESTIMATED)
		conclude(verdict, NULL, "No verdict: %s is an estimate from part of the run.",
			 name);
	else if (value->flags & VALUE_SPLIT)
		conclude(verdict, NULL, "No verdict: %s mixes counts of different passes.", name);
	else if (!(value->flags & (VALUE_OVER_THRESHOLD | VALUE_UNDER_THRESHOLD)))
		conclude(verdict, NULL, "No verdict: %s has no threshold.", name);
	else
		return value;
	return NULL;
}

/* One impossible share casts doubt on its neighbours' counts too. */
static bool row_is_sound(struct verdict *verdict, const struct run *run, const struct row *row)
{
	if (row->incomplete || row->disagreement) {
		conclude(verdict, NULL, "No verdict: %s.", row->incomplete ?: row->disagreement);
		return false;
	}
	for (size_t i = 0; i < run->display->nr_metrics; i++) {
		const struct metric *metric = run->display->metrics[i];

		if (!row->metrics[i].reason && (row->metrics[i].flags & VALUE_IMPOSSIBLE) &&
		    (metric__in_group(metric, GROUP_TOPDOWN) ||
		     metric__in_group(metric, GROUP_SUMMARY)))
			return sound_value(verdict, run, row, metric->name);
	}
	return true;
}

static void cite(struct verdict *verdict, const struct run *run, const struct row *row,
		 const char *name)
{
	int index = name ? run__metric_index(run, name) : -1;

	if (index >= 0 && !row->metrics[index].reason)
		verdict->evidence[verdict->nr_evidence++] = index;
}

static void blame_stage(struct verdict *verdict, const struct run *run, const struct row *row)
{
	const struct value *values[NR_STAGES], *memory;
	const struct stage *stage;
	int top = -1;

	for (int i = 0; i < NR_STAGES; i++) {
		values[i] = sound_value(verdict, run, row, stages[i].metric);
		if (!values[i])
			return;
		if ((values[i]->flags & VALUE_OVER_THRESHOLD) &&
		    (top < 0 || values[i]->number > values[top]->number))
			top = i;
	}

	cite(verdict, run, row, METRIC_GPU_BUSY);
	if (top < 0) {
		conclude(verdict, "balanced", "The GPU is the limit, but no one stage stands out.");
		verdict->advice =
			"Lower the resolution, or cull more objects, to relieve every stage.";
		for (int i = 0; i < NR_STAGES; i++)
			cite(verdict, run, row, stages[i].metric);
		return;
	}

	memory = values[MEMORY_STAGE - stages];
	if (stages[top].waits_for_memory && (memory->flags & VALUE_OVER_THRESHOLD) &&
	    memory->number + MEMORY_MARGIN >= values[top]->number)
		top = MEMORY_STAGE - stages;

	stage = &stages[top];
	conclude(verdict, stage->id, "Likely bottleneck: %s, at %.0f%% of the GPU's busy time.",
		 stage->label, values[top]->number);
	verdict->advice = stage->advice;
	cite(verdict, run, row, stage->metric);
	for (size_t i = 0; i < ARRAY_SIZE(stage->evidence); i++)
		cite(verdict, run, row, stage->evidence[i]);
}

void verdict__reach(struct verdict *verdict, const struct run *run, const struct row *row)
{
	const struct value *busy;

	*verdict = (struct verdict){};
	if (!row_is_sound(verdict, run, row))
		return;
	busy = sound_value(verdict, run, row, METRIC_GPU_BUSY);
	if (!busy)
		return;
	if (busy->flags & VALUE_OVER_THRESHOLD) {
		blame_stage(verdict, run, row);
		return;
	}

	conclude(verdict, "not_gpu", "The GPU is not the limit: it was busy %.0f%% of the time.",
		 busy->number);
	verdict->advice = "Profile the CPU, check for vsync, and keep start-up out of the count.";
	cite(verdict, run, row, METRIC_GPU_BUSY);
}
