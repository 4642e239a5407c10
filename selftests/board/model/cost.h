/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_COST_H
#define A4XX_MODEL_COST_H

#include "gpu.h"

#define CYCLES_PER_DRAW 64
#define CYCLES_PER_COPY 20 /* of one register to or from memory */

struct draw {
	uint64_t vertices;
	uint64_t primitives;
	bool indexed;
};

/* A shader's instructions, by the unit that runs them. */
struct shader {
	uint16_t flow, full, half, efu, tex, all;
};

/* What a draw does. Every count and time below derives from this. */
struct work {
	struct draw draw;
	enum a3xx_render_mode mode;
	uint64_t units;
	struct shader vs, fs;
	uint64_t visible, fragments, quads, passed, passed_quads;
	bool tests_depth, writes_depth, blends;
	uint64_t vertex_bytes, texture_requests, texture_misses;
	uint64_t vertex_beats, texture_beats, write_beats;
};

/* Forgets the shaders that have been read, since the CPU may have replaced them. */
void cost_begin_job(void);
/* What @draw does with the drawing state that the registers hold now. */
struct work cost_work_of(struct gpu *gpu, const struct draw *draw);
uint64_t cost_cycles_of(const struct work *work);
/* These two add to @amounts, which has an element for each event. */
void cost_count_draw(const struct gpu *gpu, const struct work *work, uint64_t *amounts);
void cost_count_commands(uint64_t cycles, uint64_t *amounts);

#endif
