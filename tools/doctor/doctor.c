// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "doctor/doctor.h"
#include "util/json_writer.h"
#include "util/progress.h"

#define WIDTH 80
#define HEALTH_WIDTH 9
#define TOPIC_WIDTH 13
#define TEXT_SIZE 1024

static const char *const health_names[NR_HEALTHS] = { "ok", "note", "warning", "problem" };

void doctor__init(struct doctor *doctor, bool json, struct out *findings, struct out *paragraphs)
{
	*doctor = (struct doctor){ .json = json, .findings = findings, .paragraphs = paragraphs };
	out__init(&doctor->report, OUT_MEMORY);
}

void doctor__exit(struct doctor *doctor)
{
	out__finish(&doctor->report);
}

/* Continues a line at column @indent. Commands stay whole, so that they can be pasted. */
static void write_wrapped(struct out *out, int indent, const char *text)
{
	while (*text) {
		size_t len = strcspn(text, "\n"), room = WIDTH - indent;
		char *line;

		if (len > room && strncmp(text, "$ ", 2)) {
			const char *space = memrchr(text, ' ', room + 1);

			len = space ? (size_t)(space - text) : strcspn(text, "\n ");
		}
		line = xstrndup(text, len);
		out__text(out, line);
		free(line);

		text += len + (text[len] != '\0');
		out__printf(out, "\n%*s", *text ? indent : 0, "");
	}
}

static void write_finding(struct out *out, enum health health, const char *topic, const char *text,
			  const char *remedy)
{
	out__printf(out, "%-*s%-*s", HEALTH_WIDTH, health_names[health], TOPIC_WIDTH, topic);
	write_wrapped(out, HEALTH_WIDTH + TOPIC_WIDTH, text);
	if (!remedy)
		return;
	out__printf(out, "%*s%-*s", HEALTH_WIDTH, "", TOPIC_WIDTH, "  remedy");
	write_wrapped(out, HEALTH_WIDTH + TOPIC_WIDTH, remedy);
}

static void write_json(struct doctor *doctor, enum health health, const char *text,
		       const char *remedy)
{
	struct jsonw json = { doctor->findings };

	jsonw__object(&json, NULL);
	jsonw__string(&json, "check", doctor->topic);
	jsonw__string(&json, "status", health_names[health]);
	jsonw__string(&json, "message", text);
	jsonw__string(&json, "remedy", remedy);
	jsonw__bool(&json, "modelled", doctor->modelled);
	jsonw__end_object(&json);
	jsonw__end_line(&json);
}

void doctor__find(struct doctor *doctor, enum health health, const char *remedy, const char *fmt,
		  ...)
{
	char text[TEXT_SIZE];
	va_list args;

	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);

	doctor->nr[health]++;
	write_finding(&doctor->report, health, doctor->topic, text, remedy);
	if (doctor->json)
		write_json(doctor, health, text, remedy);
	else
		write_finding(doctor->findings, health, doctor->topic, text, remedy);
	progress__clear();
	out__flush(doctor->findings);
}

static void write_paragraph(struct out *out, const char *text)
{
	out__char(out, '\n');
	write_wrapped(out, 0, text);
	out__flush(out);
}

void doctor__say(struct doctor *doctor, const char *fmt, ...)
{
	char text[TEXT_SIZE];
	va_list args;

	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);

	progress__clear();
	write_paragraph(&doctor->report, text);
	write_paragraph(doctor->paragraphs, text);
}
