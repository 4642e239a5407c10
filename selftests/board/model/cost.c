// SPDX-License-Identifier: GPL-2.0
/*
 * The cost model: what a draw counts, and how long it takes. Draws, vertices
 * and primitives are exact. The rest follows from the constants below, which are
 * invented, and describe no real chip. Documentation/virtual-board.rst states them.
 */
#include "cost.h"

#include "dma.h"

#define ALU_LANES 32 /* in each shader processor */
#define EFU_LANES 4
#define COUNTS_PER_WORKING_CYCLE 2 /* of an ALU or EFU, as Mesa takes it to be on a6xx */
#define BYTES_PER_BEAT 16
#define BEATS_PER_REQUEST 4
#define MEMORY_LATENCY 100
#define BYTES_PER_PIXEL 4
#define MISS_ONE_IN 8 /* in every cache */
#define Z_FAIL_ONE_IN 4
#define CULL_ONE_IN 2
#define MAX_INSTRUCTIONS 4096
#define NR_KNOWN_SHADERS 61

/* How long each stage works. They overlap, so the draw takes as long as the slowest. */
struct times {
	uint64_t geometry, raster, alu, efu, shader, texture, backend, memory, draw;
};

struct tally {
	uint64_t *amounts;
	const uint16_t *scales;
};

#define COUNT(event, amount) \
	(tally->amounts[EV_##event] += (uint64_t)(amount) * tally->scales[EV_##event] / 100)

/* A job runs the same few shaders for many draws and tiles. */
static struct known_shader {
	uint32_t start, length;
	struct shader shader;
} known_shaders[NR_KNOWN_SHADERS];

/* An ir3 instruction is two words, with its category in the top three bits. */
static struct shader read_shader(struct gpu *gpu, uint32_t start, uint32_t length)
{
	static uint32_t words[2 * MAX_INSTRUCTIONS];
	size_t nr = MIN(16 * (uint64_t)length, MAX_INSTRUCTIONS);
	struct shader shader = {};

	if (!start || !gpu_fetch(gpu, start, words, 2 * nr))
		return shader;

	for (size_t i = 0; i < nr; i++) {
		uint32_t high = words[2 * i + 1], category = high >> 29;

		if (category == 0)
			shader.flow += !!extract32(high, 23, 4); /* opcode 0 is a nop */
		else if (category == 2 && !extract32(high, 20, 1))
			shader.half++;
		else if (category == 4)
			shader.efu++;
		else if (category == 5)
			shader.tex++;
		else
			shader.full++;
	}
	shader.all = shader.flow + shader.full + shader.half + shader.efu + shader.tex;
	return shader;
}

static struct shader shader_in(struct gpu *gpu, uint32_t start_reg, uint32_t length_reg)
{
	uint32_t start = gpu->regs[start_reg], length = gpu->regs[length_reg];
	struct known_shader *known = &known_shaders[start % NR_KNOWN_SHADERS];

	if (known->start != start || known->length != length)
		*known = (struct known_shader){ start, length, read_shader(gpu, start, length) };
	return known->shader;
}

void cost_begin_job(void)
{
	memset(known_shaders, 0, sizeof(known_shaders));
}

/* The overlap of the screen and window scissors along one axis. */
static uint64_t scissor_extent(const uint32_t *regs, int shift)
{
	int first = MAX(extract32(regs[REG_A4XX_GRAS_SC_SCREEN_SCISSOR_TL], shift, 15),
			extract32(regs[REG_A4XX_GRAS_SC_WINDOW_SCISSOR_TL], shift, 15));
	int last = MIN(extract32(regs[REG_A4XX_GRAS_SC_SCREEN_SCISSOR_BR], shift, 15),
		       extract32(regs[REG_A4XX_GRAS_SC_WINDOW_SCISSOR_BR], shift, 15));

	return MAX(last - first + 1, 0);
}

static uint64_t depth_failures(uint32_t control, uint64_t fragments)
{
	uint32_t function = XML_FIELD(control, A4XX_RB_DEPTH_CONTROL_ZFUNC);

	if (!(control & A4XX_RB_DEPTH_CONTROL_Z_TEST_ENABLE) || function == FUNC_ALWAYS)
		return 0;
	return function == FUNC_NEVER ? fragments : fragments / Z_FAIL_ONE_IN;
}

struct work cost_work_of(struct gpu *gpu, const struct draw *draw)
{
	const uint32_t *regs = gpu->regs;
	uint32_t depth = regs[REG_A4XX_RB_DEPTH_CONTROL];
	bool culls = regs[REG_A4XX_GRAS_SU_MODE_CONTROL] &
		     (A4XX_GRAS_SU_MODE_CONTROL_CULL_FRONT | A4XX_GRAS_SU_MODE_CONTROL_CULL_BACK);
	uint64_t components = XML_FIELD(regs[REG_A4XX_VFD_CONTROL_0],
					A4XX_VFD_CONTROL_0_TOTALATTRTOVS);
	uint64_t area = scissor_extent(regs, 0) * scissor_extent(regs, 16);
	struct work work = {
		.draw = *draw,
		.mode = XML_FIELD(regs[REG_A4XX_GRAS_SC_CONTROL], A4XX_GRAS_SC_CONTROL_RENDER_MODE),
		.units = gpu->chip == 405 ? 1 : 4,
		.vs = shader_in(gpu, REG_A4XX_SP_VS_OBJ_START, REG_A4XX_SP_VS_LENGTH_REG),
		.visible = draw->primitives - (culls ? draw->primitives / CULL_ONE_IN : 0),
		.tests_depth = depth & A4XX_RB_DEPTH_CONTROL_Z_TEST_ENABLE,
		.writes_depth = depth & A4XX_RB_DEPTH_CONTROL_Z_WRITE_ENABLE,
		.blends = regs[REG_A4XX_RB_MRT_CONTROL(0)] & A4XX_RB_MRT_CONTROL_BLEND,
		.vertex_bytes = draw->vertices * components * sizeof(float),
	};

	/* Nothing is rasterised: a draw covers its scissor once. */
	if (work.mode == RB_RESOLVE_PASS) {
		work.write_beats = DIV_ROUND_UP(area * BYTES_PER_PIXEL, BYTES_PER_BEAT);
	} else if (work.mode == RB_RENDERING_PASS && work.visible) {
		work.fs = shader_in(gpu, REG_A4XX_SP_FS_OBJ_START, REG_A4XX_SP_FS_LENGTH_REG);
		work.fragments = area;
	}
	work.quads = DIV_ROUND_UP(work.fragments, 4);
	work.passed = work.fragments - depth_failures(depth, work.fragments);
	work.passed_quads = DIV_ROUND_UP(work.passed, 4);
	work.texture_requests = work.quads * work.fs.tex;
	work.texture_misses = work.texture_requests / MISS_ONE_IN;
	work.vertex_beats = DIV_ROUND_UP(work.vertex_bytes, BYTES_PER_BEAT);
	work.texture_beats = work.texture_misses / MISS_ONE_IN * BEATS_PER_REQUEST;
	return work;
}

#define EXECUTED(work, kind) \
	((work)->vs.kind * (work)->draw.vertices + (work)->fs.kind * (work)->fragments)

static struct times times_of(const struct work *work)
{
	uint64_t alu = EXECUTED(work, full) + EXECUTED(work, half) / 2;
	struct times times = {
		.geometry = work->draw.vertices + work->draw.primitives,
		.raster = work->quads / 4,
		.alu = alu / (ALU_LANES * work->units),
		.efu = EXECUTED(work, efu) / (EFU_LANES * work->units),
		.texture = 4 * work->texture_requests / work->units,
		.backend =
			(work->quads + 2 * work->blends * work->passed_quads + work->write_beats) /
			work->units,
		.memory = work->vertex_beats + work->texture_beats + work->write_beats,
	};

	times.shader = MAX(times.alu, times.efu);
	times.draw = MAX(MAX(times.geometry, times.raster), MAX(times.shader, times.texture));
	times.draw = MAX(times.draw, MAX(times.backend, times.memory));
	return times;
}

/* A stage stalls for as long as a stage that it waits for outlasts it. */
static uint64_t stall(uint64_t own, uint64_t other)
{
	return own && other > own ? other - own : 0;
}

static void count_geometry(struct tally *tally, const struct work *work, const struct times *times)
{
	const struct draw *draw = &work->draw;
	/* Indexed draws reuse every other vertex, but the exact events count them all. */
	uint64_t misses = draw->indexed ? DIV_ROUND_UP(draw->vertices, 2) : draw->vertices;
	uint64_t busy = times->geometry;

	COUNT(PC_LIVE_DRAWCALLS, 1);
	COUNT(PC_IA_VERTICES, draw->vertices);
	COUNT(VFD_NUM_VERTICES_TOTAL, draw->vertices);
	COUNT(HLSQ_VERTICES, draw->vertices);
	COUNT(PC_LIVE_PRIM, draw->primitives);
	COUNT(PC_VPC_PRIMITIVES, draw->primitives);
	COUNT(TSE_INPUT_PRIM, draw->primitives);

	COUNT(PC_VERTEX_MISSES, misses);
	COUNT(VFD_UCHE_BYTE_FETCHED, work->vertex_bytes);
	COUNT(TSE_FACENESS_CULLED_PRIM, draw->primitives - work->visible);
	COUNT(TSE_OUTPUT_VISIBLE_PRIM, work->visible);
	COUNT(PC_BUSY_CYCLES, busy);
	COUNT(PC_WORKING_CYCLES, busy);
	COUNT(RBBM_PC_DCALL_BUSY, busy);
	COUNT(PC_STALL_CYCLES_VFD, MIN(busy, work->vertex_beats / MISS_ONE_IN));
	COUNT(VFD_BUSY_CYCLES, draw->vertices);
	COUNT(RBBM_VFD_BUSY, draw->vertices);
	COUNT(VFD_STALL_CYCLES_UCHE, MIN(draw->vertices, work->vertex_beats / MISS_ONE_IN));
	COUNT(VPC_BUSY_CYCLES, draw->vertices);
	COUNT(VPC_WORKING_CYCLES, draw->vertices);
	COUNT(RBBM_VPC_BUSY, draw->vertices);
	COUNT(TSE_BUSY_CYCLES, draw->primitives);
	COUNT(RBBM_TSE_BUSY, draw->primitives);
	COUNT(RAS_BUSY_CYCLES, times->raster);
	COUNT(RBBM_RAS_BUSY, times->raster);
	COUNT(RAS_4X4_TILES, work->fragments / 16);
	COUNT(RAS_8X8_TILES, work->fragments / 64);
	if (work->mode == RB_TILING_PASS) {
		COUNT(VSC_BUSY_CYCLES, draw->primitives);
		COUNT(VSC_WORKING_CYCLES, draw->primitives);
		COUNT(RBBM_VSC_BUSY, draw->primitives);
	}
}

static void count_shaders(struct tally *tally, const struct work *work, const struct times *times)
{
	uint64_t vertices = work->draw.vertices, fragments = work->fragments, units = work->units;
	uint64_t texture_stall = stall(times->shader, times->texture);
	uint64_t backend_stall = stall(times->shader + texture_stall, times->backend);
	uint64_t busy = times->shader + texture_stall + backend_stall;
	uint64_t fetches = EXECUTED(work, all) / ALU_LANES;

	COUNT(HLSQ_PIXELS, fragments);
	COUNT(HLSQ_QUADS, work->quads);
	COUNT(HLSQ_BUSY_CYCLES, busy);
	COUNT(RBBM_HLSQ_BUSY, busy);
	COUNT(SP_VS_INSTRUCTIONS, work->vs.all * vertices);
	COUNT(SP_VS_STAGE_CFLOW_INSTRUCTIONS, work->vs.flow * vertices);
	COUNT(SP_VS_STAGE_FULL_ALU_INSTRUCTIONS, work->vs.full * vertices);
	COUNT(SP_VS_STAGE_HALF_ALU_INSTRUCTIONS, work->vs.half * vertices);
	COUNT(SP_VS_STAGE_EFU_INSTRUCTIONS, work->vs.efu * vertices);
	COUNT(SP_VS_STAGE_TEX_INSTRUCTIONS, work->vs.tex * vertices);
	COUNT(SP_FS_INSTRUCTIONS, work->fs.all * fragments);
	COUNT(SP_FS_STAGE_CFLOW_INSTRUCTIONS, work->fs.flow * fragments);
	COUNT(SP_FS_STAGE_FULL_ALU_INSTRUCTIONS, work->fs.full * fragments);
	COUNT(SP_FS_STAGE_HALF_ALU_INSTRUCTIONS, work->fs.half * fragments);
	COUNT(SP_FS_STAGE_EFU_INSTRUCTIONS, work->fs.efu * fragments);
	COUNT(SP_FS_STAGE_TEX_INSTRUCTIONS, work->fs.tex * fragments);
	COUNT(SP_ICL0_REQUESTS, fetches);
	COUNT(SP_ICL0_MISSES, fetches / MISS_ONE_IN);
	COUNT(SP_ICL1_REQUESTS, fetches / MISS_ONE_IN);
	COUNT(SP_ICL1_MISSES, fetches / MISS_ONE_IN / MISS_ONE_IN);
	COUNT(SP_ALU_WORKING_CYCLES, COUNTS_PER_WORKING_CYCLE * units * times->alu);
	COUNT(SP_EFU_WORKING_CYCLES, COUNTS_PER_WORKING_CYCLE * units * times->efu);
	COUNT(SP_STALL_CYCLES_BY_TP, units * texture_stall);
	COUNT(SP_STALL_CYCLES_BY_RB, units * backend_stall);
	COUNT(SP_BUSY_CYCLES, units * busy);
	COUNT(RBBM_ANY_SP_BUSY, busy);

	COUNT(TP_L1_REQUESTS, work->texture_requests);
	COUNT(TP_L1_MISSES, work->texture_misses);
	COUNT(TP_QUADS_1D2D, work->texture_requests);
	COUNT(TP_BUSY_CYCLES, units * times->texture);
	COUNT(RBBM_ANY_TPL1_BUSY, times->texture);
}

static void count_backend(struct tally *tally, const struct work *work, const struct times *times)
{
	uint64_t busy = work->units * times->backend;
	uint64_t depth_quads = work->tests_depth ? work->quads : 0;

	COUNT(RB_Z_PASS, work->passed);
	COUNT(RB_Z_FAIL, work->fragments - work->passed);
	COUNT(RB_TOTAL_PASS, work->passed);
	COUNT(RB_SP_RB_QUAD, work->quads);
	COUNT(RB_RAS_RB_Z_QUADS, depth_quads);
	COUNT(RB_Z_READ, depth_quads);
	COUNT(RB_Z_WRITE, work->writes_depth ? work->passed_quads : 0);
	COUNT(RB_C_READ, work->blends ? work->passed_quads : 0);
	COUNT(RB_C_WRITE, work->passed_quads);
	COUNT(RB_BUSY_CYCLES, busy);
	COUNT(RBBM_ANY_RB_BUSY, times->backend);
	if (work->mode == RB_RESOLVE_PASS)
		COUNT(RB_BUSY_CYCLES_RESOLVE, busy);
	else
		COUNT(RB_BUSY_CYCLES_RENDERING, busy);

	COUNT(CCU_BUSY_CYCLES, busy);
	COUNT(RBBM_ANY_CCU_BUSY, times->backend);
	COUNT(CCU_COLOR_BLOCKS, work->passed_quads);
	COUNT(CCU_COLOR_BLOCK_HIT, work->passed_quads - work->passed_quads / MISS_ONE_IN);
	COUNT(CCU_DEPTH_BLOCKS, depth_quads);
	COUNT(CCU_DEPTH_BLOCK_HIT, depth_quads - depth_quads / MISS_ONE_IN);
}

static void count_memory(struct tally *tally, const struct work *work, const struct times *times)
{
	uint64_t read_beats = work->vertex_beats + work->texture_beats;
	uint64_t reads = DIV_ROUND_UP(read_beats, BEATS_PER_REQUEST);
	uint64_t writes = DIV_ROUND_UP(work->write_beats, BEATS_PER_REQUEST);

	COUNT(UCHE_READ_REQUESTS_VFD, DIV_ROUND_UP(work->vertex_beats, BEATS_PER_REQUEST));
	COUNT(UCHE_VBIF_READ_BEATS_VFD, work->vertex_beats);
	COUNT(UCHE_READ_REQUESTS_TP, work->texture_misses);
	COUNT(UCHE_VBIF_READ_BEATS_TP, work->texture_beats);
	COUNT(UCHE_VBIF_LATENCY_SAMPLES, reads);
	COUNT(UCHE_VBIF_LATENCY_CYCLES, reads * MEMORY_LATENCY);
	COUNT(UCHE_STALL_BY_VBIF, reads);
	COUNT(UCHE_BUSY_CYCLES, read_beats);
	COUNT(RBBM_UCHE_BUSY, read_beats);
	COUNT(AXI_READ_REQUESTS_TOTAL, reads);
	COUNT(AXI_WRITE_REQUESTS_TOTAL, writes);
	COUNT(AXI_TOTAL_REQUESTS, reads + writes);
	COUNT(AXI_READ_DATA_BEATS_TOTAL, read_beats);
	COUNT(AXI_WRITE_DATA_BEATS_TOTAL, work->write_beats);
	COUNT(AXI_DATA_BEATS_TOTAL, times->memory);
	COUNT(RBBM_VBIF_BUSY, times->memory);
}

void cost_count_commands(uint64_t cycles, uint64_t *amounts)
{
	amounts[EV_CP_PFP_BUSY_WORKING] += cycles;
	amounts[EV_CP_ME_BUSY_WORKING] += cycles;
	amounts[EV_RBBM_CP_BUSY_GFX_CORE_IDLE] += cycles;
}

uint64_t cost_cycles_of(const struct work *work)
{
	return times_of(work).draw;
}

void cost_count_draw(const struct gpu *gpu, const struct work *work, uint64_t *amounts)
{
	struct tally tally = { amounts, gpu->scales };
	struct times times = times_of(work);

	count_geometry(&tally, work, &times);
	count_shaders(&tally, work, &times);
	count_backend(&tally, work, &times);
	count_memory(&tally, work, &times);
}
