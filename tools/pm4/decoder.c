// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#include "pm4/decoder.h"
#include "pm4/meaning.h"

#define RENDER_MODE_RESOLVE 2
/* A shader's length counts groups of 16 instructions, of two words each. */
#define SHADER_LENGTH_WORDS 32

/* The registers that say what a job does. A shader's length follows its start. */
enum slot {
	SLOT_IGNORED,
	SLOT_DIMENSION,
	SLOT_DEPTH_INFO,
	SLOT_BINNING,
	SLOT_SC_CONTROL,
	SLOT_VERTEX,
	SLOT_FRAGMENT = SLOT_VERTEX + 2,
	SLOT_COMPUTE = SLOT_FRAGMENT + 2,
	SLOT_MRT = SLOT_COMPUTE + 2,
	NR_SLOTS = SLOT_MRT + NR_MRTS,
};

static const u8 slots[] = {
	[RB_FRAME_BUFFER_DIMENSION] = SLOT_DIMENSION,
	[RB_DEPTH_INFO] = SLOT_DEPTH_INFO,
	[PC_BINNING_COMMAND] = SLOT_BINNING,
	[GRAS_SC_CONTROL] = SLOT_SC_CONTROL,
	[SP_VS_OBJ_START] = SLOT_VERTEX,
	[SP_VS_LENGTH_REG] = SLOT_VERTEX + 1,
	[SP_FS_OBJ_START] = SLOT_FRAGMENT,
	[SP_FS_LENGTH_REG] = SLOT_FRAGMENT + 1,
	[SP_CS_OBJ_START] = SLOT_COMPUTE,
	[SP_CS_LENGTH_REG] = SLOT_COMPUTE + 1,
	[MRT_BUF_INFO(0)] = SLOT_MRT,
	[MRT_BUF_INFO(1)] = SLOT_MRT + 1,
	[MRT_BUF_INFO(2)] = SLOT_MRT + 2,
	[MRT_BUF_INFO(3)] = SLOT_MRT + 3,
	[MRT_BUF_INFO(4)] = SLOT_MRT + 4,
	[MRT_BUF_INFO(5)] = SLOT_MRT + 5,
	[MRT_BUF_INFO(6)] = SLOT_MRT + 6,
	[MRT_BUF_INFO(7)] = SLOT_MRT + 7,
};

struct decoder {
	struct pm4_job *job;
	struct pm4_memory *memory;
	bool outlines;
	u32 nr_marked; /* draws */
	u32 nr_staged; /* steps */
	bool has_target;
	const u32 *registers[NR_SLOTS];
};

static u32 value_of(const struct decoder *decoder, enum slot slot)
{
	return written_value(decoder->registers[slot]);
}

static struct pm4_range shader_of(const struct decoder *decoder, enum slot slot)
{
	return (struct pm4_range){ value_of(decoder, slot),
				   value_of(decoder, slot + 1) * SHADER_LENGTH_WORDS };
}

/* One packet, or a run of those that mean nothing. */
struct packet {
	const u32 *words;
	u32 nr_words;
	enum meaning meaning;
};

static enum meaning write_registers(struct decoder *decoder, const u32 *values, u32 first, u32 nr)
{
	u32 end = MIN(first + nr, ARRAY_SIZE(slots));

	for (u32 reg = first; reg < end; reg++)
		decoder->registers[slots[reg]] = values++;
	return first == RB_DEPTH_INFO ? MEANS_DEPTH_SETUP : MEANS_NOTHING;
}

/* This loop is most of what a job costs the program, so it calls nothing. */
static struct packet read_packet(struct decoder *decoder, const u32 *words, u32 left)
{
	u32 at = 0;

	do {
		u32 header = words[at], nr_words = pm4_packet_words(header);
		enum meaning meaning = MEANS_UNKNOWN;

		if (nr_words > left - at)
			return (struct packet){ words, left, MEANS_UNKNOWN };

		if (pm4_type(header) == PM4_WRITE_REGISTERS)
			meaning = write_registers(decoder, words + at + 1,
						  pm4_first_register(header), nr_words - 1);
		else if (pm4_type(header) == PM4_COMMAND)
			meaning = command_meaning(words + at, nr_words, pm4_opcode(header));
		else if (pm4_type(header) == PM4_FILLER)
			meaning = MEANS_FILLER;

		if (meaning != MEANS_NOTHING && !at)
			return (struct packet){ words, nr_words, meaning };
		if (meaning != MEANS_NOTHING)
			break;
		at += nr_words;
	} while (at < left);
	return (struct packet){ words, at, MEANS_NOTHING };
}

/* Returns the array with room for one more, or NULL. */
static void *grow(void *items, u32 nr, u32 *capacity, size_t size)
{
	if (nr < *capacity)
		return items;

	items = reallocarray(items, 2 * nr + 16, size);
	if (items)
		*capacity = 2 * nr + 16;
	return items;
}

static int add_draw(struct decoder *decoder, struct pm4_draws *draws, const struct packet *packet,
		    u32 end)
{
	struct pm4_draw draw = { end }, *items;

	if (draws->nr == PM4_MAX_DRAWS)
		return -E2BIG;
	items = grow(draws->items, draws->nr, &draws->capacity, sizeof(*items));
	if (!items)
		return -ENOMEM;

	if (packet->meaning == MEANS_DRAW) {
		draw.shaders[0] = shader_of(decoder, SLOT_VERTEX);
		draw.shaders[1] = shader_of(decoder, SLOT_FRAGMENT);
	} else {
		draw.shaders[0] = shader_of(decoder, SLOT_COMPUTE);
	}
	draws->items = items;
	items[draws->nr++] = draw;
	return 0;
}

static int read_ib2(struct decoder *decoder, struct pm4_ib2 *ib2)
{
	struct pm4_draws *draws = ib2->binning ? &decoder->job->binning_draws :
						 &decoder->job->draws;
	struct packet packet;
	const u32 *words;
	int err = map_buffer(decoder->memory, ib2->range, &words);

	ib2->first_draw = draws->nr;
	for (u32 at = 0; !err && at < ib2->range.nr_words; at += packet.nr_words) {
		packet = read_packet(decoder, words + at, ib2->range.nr_words - at);
		if (packet.meaning == MEANS_CALL || packet.meaning == MEANS_UNKNOWN)
			err = -EPROTO;
		else if (packet.meaning == MEANS_DRAW || packet.meaning == MEANS_DISPATCH)
			err = add_draw(decoder, draws, &packet, at + packet.nr_words);
		else if (packet.meaning == MEANS_MARKER && !ib2->binning)
			while (decoder->nr_marked < draws->nr)
				draws->items[decoder->nr_marked++].marker = packet.words;
	}
	ib2->nr_draws = draws->nr - ib2->first_draw;
	return err;
}

static void note_target(struct decoder *decoder)
{
	const u32 **registers = decoder->registers;

	decoder->has_target = true;
	decoder->job->target = written_target(registers[SLOT_DIMENSION], registers[SLOT_DEPTH_INFO],
					      &registers[SLOT_MRT]);
}

static int find_ib2(struct decoder *decoder, struct pm4_range range, const struct pm4_ib2 **found)
{
	bool binning = value_of(decoder, SLOT_BINNING) & 1;
	struct pm4_job *job = decoder->job;
	struct pm4_ib2 *ib2;

	for (ib2 = job->ib2s; ib2 < job->ib2s + job->nr_ib2s; ib2++) {
		*found = ib2;
		if (ib2->range.address == range.address && ib2->range.nr_words == range.nr_words &&
		    ib2->binning == binning)
			return 0;
	}
	if (job->nr_ib2s == PM4_MAX_IB2S)
		return -E2BIG;

	job->nr_ib2s++;
	*found = ib2;
	*ib2 = (struct pm4_ib2){ .range = range, .binning = binning };
	if (!ib2->binning && !decoder->has_target)
		note_target(decoder);
	return decoder->outlines ? 0 : read_ib2(decoder, ib2);
}

/* Setting up comes first, so the stage of a step is known only from what follows it. */
static void end_stage(struct decoder *decoder, enum pm4_stage stage)
{
	while (decoder->nr_staged < decoder->job->nr_steps)
		decoder->job->steps[decoder->nr_staged++].stage = stage;
}

static int add_step(struct pm4_job *job, const struct packet *packet, const struct pm4_ib2 *ib2)
{
	struct pm4_step *steps = grow(job->steps, job->nr_steps, &job->steps_capacity,
				      sizeof(*steps));

	if (!steps)
		return -ENOMEM;
	job->steps = steps;
	steps[job->nr_steps++] = (struct pm4_step){ packet->words, packet->nr_words, .ib2 = ib2 };
	return 0;
}

static int add_call(struct decoder *decoder, const struct packet *packet)
{
	struct pm4_range range = { packet->words[1], packet->words[2] };
	const struct pm4_ib2 *ib2;
	int err = find_ib2(decoder, range, &ib2);

	if (err)
		return err;
	end_stage(decoder, PM4_OTHER);
	err = add_step(decoder->job, packet, ib2);
	end_stage(decoder, ib2->binning ? PM4_BINNING : PM4_DRAW);
	return err;
}

static int extend_step(struct decoder *decoder, const struct packet *packet, bool starts_cmd)
{
	struct pm4_job *job = decoder->job;
	struct pm4_step *last = starts_cmd ? NULL : &job->steps[job->nr_steps - 1];

	/* The filler after a call stays with it. */
	if (last && (decoder->nr_staged < job->nr_steps ||
		     (last->ib2 && last->nr_words == 3 && packet->meaning == MEANS_FILLER))) {
		last->nr_words += packet->nr_words;
		return 0;
	}
	return add_step(job, packet, NULL);
}

static bool is_resolving(const struct decoder *decoder)
{
	return ((value_of(decoder, SLOT_SC_CONTROL) >> 2) & 3) == RENDER_MODE_RESOLVE;
}

static int add_ib1_packet(struct decoder *decoder, const struct packet *packet, bool starts_cmd)
{
	struct pm4_job *job = decoder->job;
	int err;

	if (packet->meaning == MEANS_UNKNOWN)
		return -EPROTO;
	if (packet->meaning == MEANS_CALL)
		return add_call(decoder, packet);

	/* Each tile starts with this, so what came before the first is no part of its load. */
	if (packet->meaning == MEANS_DEPTH_SETUP && !job->nr_tiles)
		end_stage(decoder, PM4_OTHER);

	err = extend_step(decoder, packet, starts_cmd);
	job->nr_tiles += packet->meaning == MEANS_NEW_TILE;
	if (packet->meaning == MEANS_DRAW)
		end_stage(decoder, is_resolving(decoder) ? PM4_STORE : PM4_LOAD);
	return err;
}

static int read_cmd(struct decoder *decoder, struct pm4_range cmd)
{
	struct packet packet;
	const u32 *words;
	int err = map_buffer(decoder->memory, cmd, &words);

	for (u32 at = 0; !err && at < cmd.nr_words; at += packet.nr_words) {
		packet = read_packet(decoder, words + at, cmd.nr_words - at);
		err = add_ib1_packet(decoder, &packet, !at);
	}
	return err;
}

static int read_job(struct decoder *decoder, const struct pm4_range *cmds, u32 nr_cmds)
{
	struct pm4_job *job = decoder->job;
	int err = 0;

	job->target = (struct pm4_target){};
	job->nr_tiles = 0;
	job->draws.nr = 0;
	job->binning_draws.nr = 0;
	job->nr_ib2s = 0;
	job->nr_steps = 0;

	for (u32 i = 0; i < nr_cmds && !err; i++)
		err = read_cmd(decoder, cmds[i]);
	end_stage(decoder, PM4_OTHER);
	return err;
}

int pm4_job__decode(struct pm4_job *job, struct pm4_memory *memory, const struct pm4_range *cmds,
		    u32 nr_cmds)
{
	return read_job(&(struct decoder){ job, memory }, cmds, nr_cmds);
}

int pm4_job__outline(struct pm4_job *job, struct pm4_memory *memory, const struct pm4_range *cmds,
		     u32 nr_cmds)
{
	return read_job(&(struct decoder){ job, memory, .outlines = true }, cmds, nr_cmds);
}

bool pm4_job__only_sets_up(const struct pm4_job *job)
{
	for (u32 i = 0; i < job->nr_steps; i++)
		if (job->steps[i].stage != PM4_OTHER)
			return false;
	return true;
}

void pm4_job__exit(struct pm4_job *job)
{
	free(job->draws.items);
	free(job->binning_draws.items);
	free(job->steps);
}
