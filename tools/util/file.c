// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/file.h"
#include "util/message.h"
#include "util/out.h"

#define UTF8_BOM "\xef\xbb\xbf"

static int read_all(int fd, const char *path, size_t limit, struct out *content)
{
	char chunk[16384];
	ssize_t len;

	while ((len = read(fd, chunk, sizeof(chunk))) > 0) {
		if (memchr(chunk, '\0', len))
			return bad_request("%s: not a text file; if it is UTF-16, save it as UTF-8",
					   path);
		if (content->len + len > limit)
			return bad_request("%s: larger than the limit of %zu bytes", path, limit);
		out__bytes(content, chunk, len);
	}
	return len ? bad_request("%s: %s", path, strerror(errno)) : 0;
}

int file__read_text(const char *path, size_t limit, char **text)
{
	int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
	size_t bom = strlen(UTF8_BOM);
	struct out content;
	int err;

	if (fd < 0)
		return bad_request("%s: %s", path, strerror(errno));

	out__init(&content, OUT_MEMORY);
	err = read_all(fd, path, limit, &content);
	close(fd);
	out__char(&content, '\0');
	if (!err)
		*text = xstrdup(content.data + (strncmp(content.data, UTF8_BOM, bom) ? 0 : bom));
	out__finish(&content);
	return err;
}

int file__read_line(const char *path, char *line, size_t size)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t len;
	int err;

	if (fd < 0)
		return -errno;

	len = read(fd, line, size - 1);
	err = len < 0 ? -errno : 0;
	close(fd);
	line[len < 0 ? 0 : len] = '\0';
	line[strcspn(line, "\n")] = '\0';
	return err;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool file__is_open_as(const char *path, int fd)
{
	struct stat named, opened;

	return !stat(path, &named) && !fstat(fd, &opened) && is_same_file(&named, &opened);
}

int file__protect(const char *input, const char *output)
{
	struct stat in, out;

	if (!output || !strcmp(output, "-") || stat(output, &out) || !S_ISREG(out.st_mode))
		return 0;
	if (strcmp(input, "-") ? stat(input, &in) : fstat(STDIN_FILENO, &in))
		return 0;
	if (!is_same_file(&in, &out))
		return 0;
	return bad_request("%s is also an input, and writing to it would destroy it", output);
}

const char *file__own_path(void)
{
	static char path[PATH_MAX];
	ssize_t len = readlink("/proc/self/exe", path, sizeof(path) - 1);

	path[len < 0 ? 0 : len] = '\0';
	return path;
}

const char *file__temporary_dir(void)
{
	const char *dir = getenv("TMPDIR");

	return dir && *dir ? dir : "/tmp";
}

int file__temporary(void)
{
	char *path = xasprintf("%s/a4xx-perf.XXXXXX", file__temporary_dir());
	int fd = mkostemp(path, O_CLOEXEC);

	if (fd < 0)
		fd = -errno;
	else
		unlink(path);
	free(path);
	return fd;
}
