// SPDX-License-Identifier: GPL-2.0
#include <linux/a4xx_pmu.h>

#include "view/pipeline.h"

#define BLOCK(name, role, bottleneck, busy, stall) \
	{ #name, role, A4XX_PMU_BLOCK_##name, bottleneck, busy, stall }

static const struct pipeline_block blocks[] = {
	BLOCK(CP, "commands", "command_processor", "cp_working", "cp_stall"),
	BLOCK(PC, "primitives", "geometry", "primitive_busy", "vertex_fetch_stall"),
	BLOCK(VFD, "vertex fetch", "geometry", "vertex_fetch_busy", "vertex_memory_stall"),
	BLOCK(HLSQ, "shader dispatch", NULL, "sequencer_busy", "shader_state_stall"),
	BLOCK(SP, "shaders", "shader_alu", "shader_busy", "shader_stall"),
	BLOCK(TP, "textures", "texture", "texture_busy", "texture_memory_stall"),
	BLOCK(VPC, "varyings", "geometry", "varying_cache_busy", "varying_cache_stall"),
	BLOCK(TSE, "triangle setup", "geometry", "setup_busy", "setup_stall"),
	BLOCK(RAS, "rasteriser", NULL, "raster_busy", "raster_backend_stall"),
	BLOCK(VSC, "binning", NULL, "binning_busy", "binning_memory_stall"),
	BLOCK(RB, "render backend", "render_backend", "render_backend_busy",
	      "render_backend_stall"),
	BLOCK(CCU, "colour cache", NULL, "ccu_busy", "ccu_stall"),
	BLOCK(UCHE, "shared cache", NULL, "l2_busy", "memory_stall"),
	BLOCK(VBIF, "memory bus", "memory", "memory_busy", "bus_held_off_rate"),
};

const struct pipeline_block *pipeline__block(const struct chip *chip, size_t index)
{
	for (size_t i = 0; i < ARRAY_SIZE(blocks); i++)
		if (chip__counters(chip, blocks[i].id) && !index--)
			return &blocks[i];
	return NULL;
}
