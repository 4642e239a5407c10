// SPDX-License-Identifier: GPL-2.0
/* The program waits for this at every submit. So it keeps nothing, and stops in the first tile. */
#include "pm4/skimmer.h"
#include "pm4/meaning.h"

#define HAS_READ_ENOUGH 1

struct skimmer {
	struct pm4_memory *memory;
	struct job_label *label;
	u32 nr_ib2s;
	u32 nr_marked; /* draws */
	const u32 *binning;
	const u32 *dimension;
	const u32 *depth_info;
	const u32 *mrts[NR_MRTS];
};

static void note_register(const u32 **place, u32 reg, const u32 *values, u32 first, u32 nr)
{
	if (reg - first < nr)
		*place = values + (reg - first);
}

static void note_registers(struct skimmer *skimmer, const u32 *values, u32 first, u32 nr)
{
	if (first <= PC_BINNING_COMMAND) {
		note_register(&skimmer->dimension, RB_FRAME_BUFFER_DIMENSION, values, first, nr);
		note_register(&skimmer->binning, PC_BINNING_COMMAND, values, first, nr);
	}
	if (first > RB_DEPTH_INFO || first + nr <= MRT_BUF_INFO(0))
		return;

	note_register(&skimmer->depth_info, RB_DEPTH_INFO, values, first, nr);
	for (u32 i = first <= MRT_BUF_INFO(0) ? 0 : (first - MRT_BUF_INFO(0) - 1) / MRT_STRIDE + 1;
	     i < NR_MRTS && MRT_BUF_INFO(i) < first + nr; i++)
		skimmer->mrts[i] = values + (MRT_BUF_INFO(i) - first);
}

static int skim_ib2(struct skimmer *skimmer, struct pm4_range range)
{
	struct job_label *label = skimmer->label;
	const u32 *words;
	int err = map_buffer(skimmer->memory, range, &words);

	for (u32 left = range.nr_words, nr_words; !err && left; left -= nr_words) {
		const u32 *packet = words + (range.nr_words - left);
		u32 header = *packet;
		enum meaning meaning;

		nr_words = pm4_packet_words(header);
		if (nr_words > left || pm4_type(header) == PM4_WRITE_TWO_REGISTERS)
			return -EPROTO;
		if (pm4_type(header) != PM4_COMMAND)
			continue;

		meaning = command_meaning(packet, nr_words, pm4_opcode(header));
		if (meaning == MEANS_CALL || meaning == MEANS_UNKNOWN)
			return -EPROTO;
		label->nr_draws += meaning == MEANS_DRAW || meaning == MEANS_DISPATCH;
		if (meaning == MEANS_MARKER && skimmer->nr_marked < label->nr_draws) {
			skimmer->nr_marked = label->nr_draws;
			job_label__add_marker(label, packet);
		}
	}
	return err;
}

static int skim_ib1_command(struct skimmer *skimmer, const u32 *packet, enum meaning meaning)
{
	if (meaning == MEANS_UNKNOWN)
		return -EPROTO;
	/* The first tile is stored, or the second begins. The others only call the same IB2s. */
	if (skimmer->nr_ib2s && (meaning == MEANS_DRAW || meaning == MEANS_NEW_TILE))
		return HAS_READ_ENOUGH;
	if (meaning != MEANS_CALL || written_value(skimmer->binning) & 1)
		return 0;

	if (skimmer->nr_ib2s == PM4_MAX_IB2S)
		return -E2BIG;
	if (!skimmer->nr_ib2s++)
		skimmer->label->target = written_target(skimmer->dimension, skimmer->depth_info,
							skimmer->mrts);
	return skim_ib2(skimmer, (struct pm4_range){ packet[1], packet[2] });
}

static int skim_cmd(struct skimmer *skimmer, struct pm4_range cmd)
{
	const u32 *words;
	int result = map_buffer(skimmer->memory, cmd, &words);

	for (u32 left = cmd.nr_words, nr_words; !result && left; left -= nr_words) {
		const u32 *packet = words + (cmd.nr_words - left);
		u32 header = *packet;

		nr_words = pm4_packet_words(header);
		if (nr_words > left || pm4_type(header) == PM4_WRITE_TWO_REGISTERS)
			return -EPROTO;
		if (pm4_type(header) == PM4_WRITE_REGISTERS)
			note_registers(skimmer, packet + 1, pm4_first_register(header),
				       nr_words - 1);
		else if (pm4_type(header) == PM4_COMMAND)
			result = skim_ib1_command(skimmer, packet,
						  command_meaning(packet, nr_words,
								  pm4_opcode(header)));
	}
	return result;
}

int pm4__skim(struct pm4_memory *memory, const struct pm4_range *cmds, u32 nr_cmds,
	      struct job_label *label)
{
	struct skimmer skimmer = { memory, label };
	int result = 0;

	job_label__init(label);
	for (u32 i = 0; i < nr_cmds && !result; i++)
		result = skim_cmd(&skimmer, cmds[i]);
	return result < 0 ? result : 0;
}
