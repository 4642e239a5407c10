// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "catalog/calibration_file.h"
#include "util/file.h"
#include "util/message.h"

#define KEY "calibration"
#define MAX_FILE_SIZE (64 << 10)
#define REMEDY "Run 'a4xx-perf doctor --validate' again, or delete the file."

void calibration__write_json(const struct calibration *calibration, struct jsonw *writer)
{
	if (!calibration->nr)
		return;

	jsonw__object(writer, KEY);
	for (size_t i = 0; i < calibration->nr; i++)
		jsonw__double(writer, calibration->items[i].name, calibration->items[i].value);
	jsonw__end_object(writer);
}

bool catalog__calibrate_from_json(struct catalog *catalog, const json_t *object)
{
	json_t *constants = json_object_get(object, KEY), *value;
	const char *name;

	json_object_foreach(constants, name, value) {
		if (json_number_value(value) <= 0)
			return false;
		catalog__calibrate(catalog, name, json_number_value(value));
	}
	return !constants || json_is_object(constants);
}

const char *calibration_file__path(void)
{
	const char *path = getenv(CALIBRATION_VARIABLE) ?: CALIBRATION_PATH;

	return *path ? path : NULL;
}

/* A system's disk can move to another board. A file that names no board fits any. */
static bool fits(const json_t *file, const char *key, const char *ours)
{
	const char *theirs = json_string_value(json_object_get(file, key));

	return !theirs || !strcmp(theirs, ours);
}

static int apply(struct catalog *catalog, const json_t *file, const char *path)
{
	json_t *constants = json_object_get(file, KEY), *value;
	const char *name;

	if (!constants || !catalog__calibrate_from_json(catalog, file))
		return bad_request("%s: \"" KEY "\" must be an object of positive numbers", path);

	json_object_foreach(constants, name, value) {
		if (!calibration_constant__find(name))
			pr_warn("%s: there is no constant '%s'", path, name);
	}
	return 0;
}

int calibration_file__load(struct catalog *catalog, const struct chip *chip, const char *machine)
{
	const char *path = calibration_file__path();
	json_error_t error;
	json_t *file;
	char *text;
	int err;

	if (!path || (access(path, F_OK) && errno == ENOENT))
		return 0;
	err = file__read_text(path, MAX_FILE_SIZE, &text);
	if (err)
		return err;

	file = json_loads(text, JSON_REJECT_DUPLICATES, &error);
	if (!file)
		err = bad_request("%s:%d: not a calibration: %s", path, error.line, error.text);
	else if (fits(file, "chip", chip->name) && fits(file, "machine", machine))
		err = apply(catalog, file, path);
	else
		pr_warn("%s was made on another board, and is not used", path);
	if (err)
		pr_hint(REMEDY);
	json_decref(file);
	free(text);
	return err;
}

static int write_file(int fd, const struct calibration *calibration, const struct chip *chip,
		      const char *machine)
{
	struct out out;
	struct jsonw writer = { &out };
	int err;

	out__init(&out, fd);
	jsonw__object(&writer, NULL);
	jsonw__string(&writer, "chip", chip->name);
	jsonw__string(&writer, "machine", machine);
	calibration__write_json(calibration, &writer);
	jsonw__end_object(&writer);
	jsonw__end_line(&writer);
	err = out__finish(&out);

	/* Root validates, and every user's runs read the result. */
	if (!err && (fchmod(fd, 0644) || fsync(fd)))
		err = -errno;
	close(fd);
	return err;
}

static void make_parents(const char *path)
{
	char *copy = xstrdup(path), *parent = dirname(copy);

	if (access(parent, F_OK) && errno == ENOENT && strcmp(parent, path) != 0) {
		make_parents(parent);
		if (!mkdir(parent, 0755))
			chmod(parent, 0755);
	}
	free(copy);
}

int calibration_file__save(const struct calibration *calibration, const struct chip *chip,
			   const char *machine)
{
	const char *path = calibration_file__path();
	char *temporary;
	struct stat old;
	int fd, err;

	/* Renaming would replace a device such as /dev/null. */
	if (!stat(path, &old) && !S_ISREG(old.st_mode))
		return -EEXIST;

	make_parents(path);
	temporary = xasprintf("%s.XXXXXX", path);
	fd = mkostemp(temporary, O_CLOEXEC);
	err = fd < 0 ? -errno : write_file(fd, calibration, chip, machine);
	if (!err && rename(temporary, path))
		err = -errno;
	if (err && fd >= 0)
		unlink(temporary);
	free(temporary);
	return err;
}
