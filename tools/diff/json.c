// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "diff/print.h"
#include "diff/wording.h"
#include "util/json_writer.h"
#include "view/values.h"

static void write_change(const struct change *change, struct jsonw *writer)
{
	jsonw__object(writer, change->name);
	for (int side = BEFORE; side < NR_SIDES; side++)
		value__write_json(writer, side_names[side], &change->figures[side].value,
				  change->is_term);
	if (!change->is_term || (*change->unit && strcmp(change->unit, "ns")))
		jsonw__string(writer, "unit", change->unit);

	if (change->reason) {
		jsonw__null(writer, "change");
		jsonw__string(writer, "reason", change->reason);
	} else {
		jsonw__double(writer, "change", change->percent);
	}
	if (change->noise == NOISE_UNKNOWN)
		jsonw__null(writer, "exceeds_noise");
	else
		jsonw__bool(writer, "exceeds_noise", change->noise == NOISE_EXCEEDED);
	if (change->is_per_frame)
		jsonw__bool(writer, "per_frame", true);
	value__write_json_flags(writer, change__flags(change));
	jsonw__end_object(writer);
}

/* Those of @part, or without one those of the whole runs. */
static void write_values(const struct comparison *comparison, const struct part_change *part,
			 bool terms, struct jsonw *writer)
{
	jsonw__object(writer, terms ? "events" : "metrics");
	for (size_t i = 0; i < comparison->nr_changes; i++) {
		struct change change = comparison->changes[i];

		if (change.is_term != terms || change.section == SECTION_FRAMES)
			continue;
		if (part)
			comparison__change_in(comparison, part, i, &change);
		write_change(&change, writer);
	}
	jsonw__end_object(writer);
}

static void write_frames(const struct comparison *comparison, struct jsonw *writer)
{
	jsonw__object(writer, "frames");
	for (size_t i = 0; i < comparison->nr_changes; i++)
		if (comparison->changes[i].section == SECTION_FRAMES)
			write_change(&comparison->changes[i], writer);
	jsonw__end_object(writer);
}

static void write_part(const struct comparison *comparison, const struct part_change *part,
		       struct jsonw *writer)
{
	const struct sample *keys = &part->either->keys;

	jsonw__object(writer, NULL);
	jsonw__string(writer, "kind", kinds[keys->kind].name);
	if (keys->kind != SAMPLE_UNATTRIBUTED)
		sample__write_key(keys, __builtin_ctz(kinds[keys->kind].group_by), writer);
	if (keys->kind == SAMPLE_SHADER)
		sample__write_key(keys, KEY_PROGRAM, writer);
	if (!part->parts[BEFORE] || !part->parts[AFTER])
		jsonw__string(writer, "only", side_names[part->parts[AFTER] ? AFTER : BEFORE]);
	write_change(&part->gpu_time, writer);
	write_values(comparison, part, true, writer);
	write_values(comparison, part, false, writer);
	jsonw__end_object(writer);
}

static void write_parts(const struct comparison *comparison, struct jsonw *writer)
{
	for (enum sample_kind kind = 0; kind < NR_SAMPLE_KINDS; kind++) {
		if (!(comparison->scope.analysis.kinds & BIT(kind)))
			continue;
		jsonw__array(writer, kinds[kind].plural);
		for (size_t i = 0; i < comparison->nr_parts; i++)
			if (comparison->parts[i].either->kind == kind)
				write_part(comparison, &comparison->parts[i], writer);
		jsonw__end_array(writer);
	}
}

void comparison__print_json(const struct comparison *comparison, struct out *out)
{
	struct jsonw writer = { out };

	jsonw__object(&writer, NULL);
	for (int side = BEFORE; side < NR_SIDES; side++) {
		const struct side *from = &comparison->sides[side];

		jsonw__object(&writer, side_names[side]);
		jsonw__string(&writer, "file", from->input.lines.name);
		jsonw__u64(&writer, "repeats", from->nr_repeats);
		jsonw__bool(&writer, "modelled", from->input.run.setup->modelled);
		if (comparison->scope.per_frame)
			jsonw__double(&writer, "frames", from->nr_frames);
		if (from->idleness.is_idle)
			jsonw__bool(&writer, "no_gpu_jobs", true);
		if (from->flaw)
			jsonw__string(&writer, "incomplete", from->flaw);
		jsonw__end_object(&writer);
	}

	jsonw__object(&writer, "header");
	for (size_t i = 0; i < comparison->nr_differences; i++) {
		jsonw__object(&writer, comparison->differences[i].key);
		for (int side = BEFORE; side < NR_SIDES; side++)
			jsonw__string(&writer, side_names[side],
				      comparison->differences[i].texts[side]);
		jsonw__end_object(&writer);
	}
	jsonw__end_object(&writer);

	write_values(comparison, NULL, true, &writer);
	write_values(comparison, NULL, false, &writer);
	if (comparison->scope.per_frame)
		write_frames(comparison, &writer);
	write_parts(comparison, &writer);
	jsonw__end_object(&writer);
	jsonw__end_line(&writer);
}
