// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "preload/labels.h"
#include "preload/marker.h"

/* FNV-1a, over words */
#define HASH_START UINT64_C(0xcbf29ce484222325)
#define HASH_PRIME UINT64_C(0x100000001b3)
#define NR_REMEMBERED 251

/* A marker's texts, each sure to end. */
struct label {
	u32 frame;
	char region[REGION_SIZE];
	char shader_name[SHADER_NAME_SIZE];
};

static void read_marker(struct label *label, const u32 *packet)
{
	size_t size = MIN((pm4_packet_words(*packet) - 1) * sizeof(u32), sizeof(struct marker));
	struct marker marker = {};
	size_t len, name_len;

	memcpy(&marker, packet + 1, size);
	len = strnlen(marker.texts, REGION_SIZE - 1);
	name_len = strnlen(marker.texts + len + 1, SHADER_NAME_SIZE - 1);

	label->frame = marker.frame;
	*(char *)mempcpy(label->region, marker.texts, len) = '\0';
	*(char *)mempcpy(label->shader_name, marker.texts + len + 1, name_len) = '\0';
}

static bool ends_group(char c)
{
	return !c || c == GROUP_SEPARATOR;
}

/* Cuts @region back to the innermost group that holds @other too. */
static void keep_common_groups(char *region, const char *other)
{
	size_t common = 0;

	for (size_t i = 0;; i++) {
		if (ends_group(region[i]) && ends_group(other[i]))
			common = i;
		if (!region[i] || region[i] != other[i])
			break;
	}
	region[common] = '\0';
}

void labels__describe_job(struct submit_message *submit, const struct pm4_job *job)
{
	const u32 *previous = NULL;
	struct label label;

	submit->flags |= SUBMIT_DECODED;
	submit->target = job->target;
	submit->nr_draws = job->draws.nr;
	submit->nr_tiles = job->nr_tiles;

	for (u32 i = 0; i < job->draws.nr; i++) {
		const u32 *marker = job->draws.items[i].marker;

		if (!marker || marker == previous)
			continue;
		read_marker(&label, marker);
		if (!previous)
			strcpy(submit->region, label.region);
		else if (label.frame != submit->frame)
			submit->flags |= SUBMIT_SPANS_FRAMES;
		keep_common_groups(submit->region, label.region);
		submit->frame = label.frame;
		submit->flags |= SUBMIT_MARKED;
		previous = marker;
	}
}

/* Code is read from uncached memory, so its hash is remembered, but only within a job. */
struct hasher {
	struct pm4_memory *memory;
	struct {
		struct pm4_range code;
		u64 hash;
	} remembered[NR_REMEMBERED];
};

static u64 mix(u64 hash, u64 value)
{
	hash = (hash ^ value) * HASH_PRIME;
	return hash ^ hash >> 32;
}

static u64 hash_code(struct hasher *hasher, struct pm4_range code)
{
	typeof(*hasher->remembered) *entry = &hasher->remembered[code.address % NR_REMEMBERED];

	if (memcmp(&entry->code, &code, sizeof(code))) {
		const u32 *words = code.address % 4 ? NULL :
						      hasher->memory->map(hasher->memory, code);

		entry->code = code;
		entry->hash = 0;
		for (u32 i = 0; words && i < code.nr_words; i++)
			entry->hash = mix(i ? entry->hash : HASH_START, words[i]);
	}
	return entry->hash;
}

struct texts {
	char *start;
	u32 size;
};

/* Draws that follow one another mostly have the same texts. */
static u32 add_text(struct texts *texts, const char *text, u32 previous)
{
	u32 offset = texts->size;

	if (!*text)
		return 0;
	if (!strcmp(texts->start + previous, text))
		return previous;
	texts->size = stpcpy(texts->start + offset, text) + 1 - texts->start;
	return offset;
}

static void label_draws(struct draw_label *labels, struct texts *texts, const struct pm4_job *job,
			struct pm4_memory *memory)
{
	struct hasher hasher = { memory };
	struct draw_label marked = {};
	struct label label;

	/* Backwards, as a marker is its last draw's. Mesa may have put its own draws before that. */
	for (u32 i = job->draws.nr; i--;) {
		const struct pm4_draw *draw = &job->draws.items[i];

		labels[i].shader = mix(mix(HASH_START, hash_code(&hasher, draw->shaders[0])),
				       hash_code(&hasher, draw->shaders[1]));
		if (!draw->marker)
			continue;
		if (i + 1 == job->draws.nr || draw->marker != draw[1].marker) {
			read_marker(&label, draw->marker);
			marked.shader = labels[i].shader;
			marked.region = add_text(texts, label.region, marked.region);
			marked.shader_name = add_text(texts, label.shader_name, marked.shader_name);
		}
		labels[i].region = marked.region;
		labels[i].shader_name = labels[i].shader == marked.shader ? marked.shader_name : 0;
	}
}

struct counts_message *labels__new_counts(const struct pm4_job *job, struct pm4_memory *memory,
					  const struct pm4_sampling *sampling)
{
	u32 nr_draws = sampling->nr_rows - PM4_ROW_FIRST_DRAW;
	struct counts_layout layout = counts_layout(sampling->nr_registers, nr_draws);
	size_t size = layout.texts + 1;
	struct counts_message *counts;
	struct texts texts;

	for (u32 i = 0; i < nr_draws; i++)
		if (job->draws.items[i].marker)
			size += MIN(pm4_packet_words(*job->draws.items[i].marker) * sizeof(u32),
				    sizeof(struct marker));
	counts = calloc(1, size);
	if (!counts)
		return NULL;

	texts = (struct texts){ (char *)counts + layout.texts, 1 };
	if (nr_draws)
		label_draws((void *)((char *)counts + layout.labels), &texts, job, memory);
	memcpy((char *)counts + layout.registers, sampling->registers,
	       sampling->nr_registers * sizeof(u32));
	counts->header = (struct message){ MESSAGE_COUNTS, layout.texts + texts.size };
	counts->nr_registers = sampling->nr_registers;
	counts->nr_draws = nr_draws;
	return counts;
}
