// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/kinds.h"

/* clang-format off */
const struct kind kinds[NR_SAMPLE_KINDS] = {
	[SAMPLE_TOTAL] = { "total", "totals" },
	[SAMPLE_INTERVAL] = { "interval", "intervals", .made_from = SAMPLE_INTERVAL,
			      .has_time = true },
	[SAMPLE_JOB] = {
		"job", "jobs", "per-job", "a row for each GPU job",
		.depth = DEPTH_JOBS,
		.made_from = SAMPLE_JOB,
		.has_time = true,
		.keys = { KEY_JOB, KEY_PID, KEY_COMM, KEY_EXACT, KEY_FRAME, KEY_TARGET, KEY_REGION,
			  KEY_DRAWS },
		.columns = { KEY_JOB, KEY_PID, KEY_COMM, KEY_FRAME, KEY_TARGET, KEY_REGION },
	},
	[SAMPLE_PROCESS] = {
		"process", "processes", "per-process", "a row for each process",
		.depth = DEPTH_JOBS,
		.made_from = SAMPLE_JOB,
		.group_by = BIT(KEY_PID),
		.keys = { KEY_PID, KEY_COMM, KEY_EXACT, KEY_JOBS, KEY_DRAWS },
		.columns = { KEY_JOBS, KEY_PID, KEY_COMM },
	},
	[SAMPLE_FRAME] = {
		"frame", "frames", "per-frame", "a row for each frame of a GL program",
		.depth = DEPTH_FRAMES,
		.made_from = SAMPLE_JOB,
		.group_by = BIT(KEY_PID) | BIT(KEY_FRAME),
		.has_time = true,
		.keys = { KEY_FRAME, KEY_PID, KEY_COMM, KEY_EXACT, KEY_JOBS, KEY_DRAWS },
		.columns = { KEY_FRAME, KEY_PID, KEY_COMM, KEY_JOBS },
	},
	[SAMPLE_TARGET] = {
		"target", "targets", "per-target", "a row for each render target",
		.depth = DEPTH_FRAMES,
		.made_from = SAMPLE_JOB,
		.group_by = BIT(KEY_TARGET),
		.keys = { KEY_TARGET, KEY_EXACT, KEY_JOBS, KEY_DRAWS },
		.columns = { KEY_TARGET, KEY_JOBS },
	},
	[SAMPLE_REGION] = {
		"region", "regions", "per-region", "a row for each KHR_debug group",
		.depth = DEPTH_FRAMES,
		.made_from = SAMPLE_JOB,
		.group_by = BIT(KEY_REGION),
		.keys = { KEY_REGION, KEY_EXACT, KEY_JOBS, KEY_DRAWS },
		.columns = { KEY_REGION, KEY_JOBS },
	},
	[SAMPLE_STAGE] = {
		"stage", "stages", "per-stage", "a row for binning, loads, draws and stores",
		.depth = DEPTH_DRAWS,
		.made_from = SAMPLE_STAGE,
		.group_by = BIT(KEY_STAGE),
		.keys = { KEY_STAGE, KEY_EXACT, KEY_JOBS },
		.columns = { KEY_STAGE, KEY_JOBS },
	},
	[SAMPLE_DRAW] = {
		"draw", "draws", "per-draw", "a row for each draw call",
		.depth = DEPTH_DRAWS,
		.made_from = SAMPLE_DRAW,
		.keys = { KEY_FRAME, KEY_JOB, KEY_DRAW, KEY_PID, KEY_COMM, KEY_EXACT, KEY_REGION,
			  KEY_SHADER, KEY_PROGRAM },
		.columns = { KEY_FRAME, KEY_JOB, KEY_DRAW, KEY_SHADER, KEY_REGION },
	},
	[SAMPLE_SHADER] = {
		"shader", "shaders", "per-shader", "a row for each shader program",
		.depth = DEPTH_DRAWS,
		.made_from = SAMPLE_DRAW,
		.group_by = BIT(KEY_SHADER),
		.keys = { KEY_SHADER, KEY_PROGRAM, KEY_EXACT, KEY_DRAWS },
		.columns = { KEY_SHADER, KEY_PROGRAM },
	},
	[SAMPLE_UNATTRIBUTED] = { "unattributed", "unattributed" },
};

/* clang-format on */

const struct key_format key_formats[NR_KEYS] = {
	[KEY_STAGE] = { "stage", -8, "stage ", ", " },
	[KEY_DRAW] = { "draw", 5, "draw ", " of " },
	[KEY_JOB] = { "job", 8, "job ", " of " },
	[KEY_FRAME] = { "frame", 6, "frame ", " of " },
	[KEY_COMM] = { "comm", -15, "", ", " },
	[KEY_PID] = { "pid", 7, "pid ", ", " },
	[KEY_TARGET] = { "target", -24, "target ", ", " },
	[KEY_REGION] = { "region", -24, "region ", ", " },
	[KEY_SHADER] = { "shader", -16, "shader ", ", " },
	[KEY_PROGRAM] = { "program", -16, "", ", " },
	[KEY_JOBS] = { "jobs", 8, "", " jobs, " },
	[KEY_DRAWS] = { "draws", 7, "", " draws, " },
	[KEY_EXACT] = { "exact", 5, "", "" },
};

const char *const tiler_stage_names[NR_TILER_STAGES] = {
	[TILER_BINNING] = "binning", [TILER_LOAD] = "load",   [TILER_DRAW] = "draw",
	[TILER_STORE] = "store",     [TILER_OTHER] = "other",
};

enum sample_kind kind__by_name(const char *name)
{
	enum sample_kind kind = 0;

	while (kind < NR_SAMPLE_KINDS && strcmp(kinds[kind].name, name))
		kind++;
	return kind;
}

enum depth plan__depth(const struct plan *plan)
{
	if (plan->has_frames)
		return plan->has_draws ? DEPTH_DRAWS : DEPTH_FRAMES;
	return plan->has_jobs ? DEPTH_JOBS : DEPTH_TIME;
}

static struct key_value number(u64 value)
{
	return (struct key_value){ KEY_IS_NUMBER, value };
}

static struct key_value text(const char *value)
{
	return (struct key_value){ value ? KEY_IS_TEXT : KEY_IS_UNKNOWN, .text = value };
}

struct key_value sample__key(const struct sample *sample, enum key key)
{
	if (BIT(key) & OPTIONAL_KEYS & ~sample->known)
		return (struct key_value){};

	switch (key) {
	case KEY_STAGE:
		return text(tiler_stage_names[sample->stage]);
	case KEY_DRAW:
		return number(sample->draw);
	case KEY_JOB:
		return number(sample->job);
	case KEY_FRAME:
		return number(sample->frame);
	case KEY_COMM:
		return text(sample->comm);
	case KEY_PID:
		return number(sample->pid);
	case KEY_TARGET:
		return (struct key_value){ KEY_IS_TARGET,
					   (u64)sample->target.width << 32 | sample->target.height,
					   sample->target.format };
	case KEY_REGION:
		return sample->region ? text(sample->region) : (struct key_value){ KEY_IS_NULL };
	case KEY_SHADER:
		return text(sample->shader);
	case KEY_PROGRAM:
		return text(sample->program);
	case KEY_JOBS:
		return number(sample->nr_jobs);
	case KEY_DRAWS:
		return number(sample->nr_draws);
	case KEY_EXACT:
		return (struct key_value){ KEY_IS_BOOL, sample->exact };
	default:
		return (struct key_value){};
	}
}

const char *sample__key_text(const struct sample *sample, enum key key, char buffer[KEY_TEXT_SIZE])
{
	struct key_value value = sample__key(sample, key);

	switch (value.type) {
	case KEY_IS_NUMBER:
		snprintf(buffer, KEY_TEXT_SIZE, "%" PRIu64, value.number);
		return buffer;
	case KEY_IS_BOOL:
		return value.number ? "true" : "false";
	case KEY_IS_TARGET:
		snprintf(buffer, KEY_TEXT_SIZE, "%ux%u%s%s", sample->target.width,
			 sample->target.height, value.text ? " " : "", value.text ?: "");
		return buffer;
	default:
		return value.text;
	}
}
