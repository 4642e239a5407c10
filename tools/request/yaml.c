// SPDX-License-Identifier: GPL-2.0
#include <jansson.h>
#include <string.h>
#include <yaml.h>

#include "request/yaml.h"
#include "util/message.h"

#define MAX_DEPTH 16
#define MAX_KEYS 256
#define MERGE_KEY "<<"

struct loader {
	const char *path;
	bool has_tabs;
	yaml_parser_t parser;
	yaml_event_t event;
	json_t *anchors;
};

static int load_node(struct loader *loader, unsigned int depth, json_t **node);

static int refuse_at(const struct loader *loader, yaml_mark_t mark, const char *why)
{
	return bad_request("%s:%zu:%zu: %s", loader->path, mark.line + 1, mark.column + 1, why);
}

static int refuse(const struct loader *loader, const char *why)
{
	return refuse_at(loader, loader->event.start_mark, why);
}

static int advance(struct loader *loader)
{
	const yaml_parser_t *parser = &loader->parser;

	yaml_event_delete(&loader->event);
	if (yaml_parser_parse(&loader->parser, &loader->event))
		return 0;
	if (parser->error == YAML_MEMORY_ERROR)
		return failure("out of memory");
	if (parser->error == YAML_READER_ERROR)
		return bad_request("%s: byte %zu: %s", loader->path, parser->problem_offset,
				   parser->problem);
	refuse_at(loader, parser->problem_mark, parser->problem);
	if (loader->has_tabs)
		pr_hint("YAML allows no tabs in indentation.");
	return -EINVAL;
}

static json_t *scalar(const yaml_event_t *event)
{
	const char *text = (const char *)event->data.scalar.value;

	if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
	    (!*text || !strcmp(text, "~") || !strcasecmp(text, "null")))
		return json_null();
	return json_string_nocheck(text);
}

static int load_sequence(struct loader *loader, unsigned int depth, json_t *array)
{
	int err;

	while (!(err = advance(loader)) && loader->event.type != YAML_SEQUENCE_END_EVENT) {
		json_t *item = NULL;

		err = load_node(loader, depth, &item);
		json_array_append_new(array, item);
		if (err)
			break;
	}
	return err;
}

static int add_member(struct loader *loader, json_t *object, const char *key, json_t *value)
{
	if (!key)
		return refuse(loader, "a key must be a word");
	if (json_object_get(object, key))
		return refuse(loader, "this key is there twice");
	if (json_object_size(object) == MAX_KEYS)
		return refuse(loader, "a mapping has too many keys");
	json_object_set_nocheck(object, key, value);
	return 0;
}

/* "<<: *name" takes the keys that a mapping lacks from another. */
static int merge(struct loader *loader, json_t *object)
{
	json_t *base = json_object_get(object, MERGE_KEY);

	if (!base)
		return 0;
	if (!json_is_object(base) || json_object_size(base) > MAX_KEYS)
		return refuse(loader, MERGE_KEY " must name one mapping");
	json_object_update_missing(object, base);
	json_object_del(object, MERGE_KEY);
	return 0;
}

static int load_mapping(struct loader *loader, unsigned int depth, json_t *object)
{
	int err;

	while (!(err = advance(loader)) && loader->event.type != YAML_MAPPING_END_EVENT) {
		json_t *key = NULL, *value = NULL;

		err = load_node(loader, depth, &key);
		err = err ?: advance(loader);
		err = err ?: load_node(loader, depth, &value);
		err = err ?: add_member(loader, object, json_string_value(key), value);
		json_decref(key);
		json_decref(value);
		if (err)
			break;
	}
	return err ?: merge(loader, object);
}

/* Reads the node that the current event starts. The caller releases it, also after an error. */
static int load_node(struct loader *loader, unsigned int depth, json_t **node)
{
	const yaml_event_t *event = &loader->event;
	json_t *anchor;
	int err = 0;

	if (depth == MAX_DEPTH)
		return refuse(loader, "this is nested too deeply for a job file");

	if (event->type == YAML_ALIAS_EVENT) {
		*node = json_incref(json_object_get(loader->anchors,
						    (const char *)event->data.alias.anchor));
		return *node ? 0 :
			       refuse(loader,
				      "no anchor has this name: quote a text that starts with *");
	}

	if (event->type == YAML_SCALAR_EVENT) {
		anchor = json_string((const char *)event->data.scalar.anchor);
		*node = scalar(event);
	} else if (event->type == YAML_SEQUENCE_START_EVENT) {
		anchor = json_string((const char *)event->data.sequence_start.anchor);
		*node = json_array();
		err = load_sequence(loader, depth + 1, *node);
	} else {
		anchor = json_string((const char *)event->data.mapping_start.anchor);
		*node = json_object();
		err = load_mapping(loader, depth + 1, *node);
	}

	/* Only a finished node gets its name, so none can contain itself. */
	if (anchor)
		json_object_set(loader->anchors, json_string_value(anchor), *node);
	json_decref(anchor);
	return err;
}

static int load_stream(struct loader *loader, json_t **document)
{
	int err;

	while (!(err = advance(loader)) && loader->event.type != YAML_STREAM_END_EVENT) {
		json_t *node = NULL;

		if (loader->event.type != YAML_DOCUMENT_START_EVENT)
			continue;
		err = advance(loader) ?: load_node(loader, 0, &node);
		if (!err && *document && !json_is_null(node))
			err = refuse(loader, "a job file is one document, and this ends a second");
		if (*document || json_is_null(node))
			json_decref(node);
		else
			*document = node;
		if (err)
			break;
	}
	return err;
}

int yaml__load(const char *path, const char *text, json_t **document)
{
	struct loader loader = { .path = path, .has_tabs = strstr(text, "\n\t") };
	int err;

	if (!yaml_parser_initialize(&loader.parser))
		return failure("out of memory");

	loader.anchors = json_object();
	yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text, strlen(text));
	err = load_stream(&loader, document);
	yaml_event_delete(&loader.event);
	yaml_parser_delete(&loader.parser);
	json_decref(loader.anchors);
	return err;
}
