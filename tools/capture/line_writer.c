// SPDX-License-Identifier: GPL-2.0
/* Writes the lines of a capture after its header. */
#include "capture/format.h"
#include "util/json_writer.h"

/* A group shares its times, so a line gives them once: those of its first whole count. */
static u64 usual_enabled(const struct count *counts, struct span span)
{
	for (size_t i = span.first; i < span.end; i++)
		if (counts[i].enabled && counts[i].running == counts[i].enabled)
			return counts[i].enabled;
	return 1;
}

static void write_count(struct jsonw *writer, const struct count *count, u64 enabled)
{
	if (count->enabled == enabled && count->running == enabled) {
		jsonw__u64(writer, NULL, count->value);
	} else if (!count->value && !count->enabled && !count->running) {
		jsonw__null(writer, NULL);
	} else {
		jsonw__array(writer, NULL);
		jsonw__u64(writer, NULL, count->value);
		jsonw__u64(writer, NULL, count->enabled);
		jsonw__u64(writer, NULL, count->running);
		jsonw__end_array(writer);
	}
}

/* The kernel cuts a name at 15 bytes, even inside a character, and JSON holds only UTF-8. */
static void write_comm(struct jsonw *writer, const char *comm)
{
	char hex[2 * COMM_SIZE] = "";
	bool ascii = true;

	for (size_t i = 0; i < COMM_SIZE - 1 && comm[i]; i++) {
		hex[2 * i] = "0123456789abcdef"[(u8)comm[i] >> 4];
		hex[2 * i + 1] = "0123456789abcdef"[comm[i] & 0xf];
		ascii &= (u8)comm[i] < 0x80;
	}
	jsonw__string(writer, "comm", comm);
	if (!ascii)
		jsonw__string(writer, "comm_hex", hex);
}

static void write_keys(struct jsonw *writer, const struct sample *sample)
{
	struct sample known = *sample;

	/* These two always have theirs. */
	if (sample->kind == SAMPLE_FRAME || sample->kind == SAMPLE_DRAW)
		known.known = BIT(KEY_FRAME) | BIT(KEY_REGION);

	for_each_key(key, kinds[sample->kind].recorded) {
		if (*key == KEY_COMM)
			write_comm(writer, sample->comm);
		else
			sample__write_key(&known, *key, writer);
	}
	if (sample->kind == SAMPLE_JOB && sample->sampling_ns)
		jsonw__u64(writer, "sampling_ns", sample->sampling_ns);
}

static void write_ending(struct jsonw *writer, const struct sample *total)
{
	const struct drawing *drawing = &total->drawing;

	jsonw__u64(writer, "status", total->status);
	jsonw__bool(writer, "interrupted", total->interrupted);
	jsonw__u64(writer, "lost_jobs", total->lost_jobs);
	if (drawing->end_ns) {
		jsonw__object(writer, "drawing");
		jsonw__u64(writer, "start_ns", drawing->start_ns);
		jsonw__u64(writer, "end_ns", drawing->end_ns);
		jsonw__u64(writer, "busy_ns", drawing->busy_ns);
		jsonw__u64(writer, "held_ns", drawing->held_ns);
		jsonw__end_object(writer);
	}
	if (total->gl_renderer)
		jsonw__string(writer, "gl_renderer", total->gl_renderer);
	if (total->gl_version)
		jsonw__string(writer, "gl_version", total->gl_version);
}

static void write_counts(struct jsonw *writer, const struct count *counts, struct span span)
{
	u64 enabled = usual_enabled(counts, span);

	jsonw__u64(writer, "enabled", enabled);
	jsonw__array(writer, "counts");
	for (size_t i = span.first; i < span.end; i++)
		write_count(writer, &counts[i], enabled);
	jsonw__end_array(writer);
}

void capture_sample__write(struct out *out, const struct sample *sample, struct span span)
{
	struct jsonw writer = { out };

	jsonw__object(&writer, NULL);
	jsonw__string(&writer, "kind", kinds[sample->kind].name);
	write_keys(&writer, sample);
	if (sample->kind == SAMPLE_TOTAL)
		write_ending(&writer, sample);
	if (sample->incomplete)
		jsonw__string(&writer, "incomplete", sample->incomplete);
	if (sample->repeat)
		jsonw__u64(&writer, "repeat", sample->repeat);
	if (sample->pass)
		jsonw__u64(&writer, "pass", sample->pass);
	jsonw__u64(&writer, "start_ns", sample->start_ns);
	jsonw__u64(&writer, "end_ns", sample->end_ns);
	if (sample->kind != SAMPLE_FRAME)
		write_counts(&writer, sample->counts, span);
	jsonw__end_object(&writer);
	jsonw__end_line(&writer);
}
