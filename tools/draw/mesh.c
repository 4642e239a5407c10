// SPDX-License-Identifier: GPL-2.0
/*
 * Any number of triangles, laid out in rows so that they cover the surface
 * exactly once. Vertices and fragments can then be varied independently.
 */
#include <stdlib.h>

#include "draw.h"

struct corner {
	GLfloat x, y;
};

struct mesh {
	struct corner *corners;
	GLushort *indices;
	unsigned int nr_corners;
	unsigned int nr_indices;
};

static GLfloat between_edges(unsigned int step, unsigned int nr_steps)
{
	return 2.0F * step / nr_steps - 1;
}

static void mesh__add_triangle(struct mesh *mesh)
{
	for (unsigned int back = 3; back; back--)
		mesh->indices[mesh->nr_indices++] = mesh->nr_corners - back;
}

/* A zigzag of two or more triangles, with corners on the lower and upper edge in turn. */
static void mesh__add_row(struct mesh *mesh, unsigned int triangles, GLfloat low, GLfloat high)
{
	for (unsigned int i = 0; i < triangles + 2; i++) {
		unsigned int nr_steps = i % 2 ? triangles / 2 : (triangles + 1) / 2;

		mesh->corners[mesh->nr_corners++] = (struct corner){ between_edges(i / 2, nr_steps),
								     i % 2 ? high : low };
		if (i >= 2)
			mesh__add_triangle(mesh);
	}
}

static void mesh__fill(struct mesh *mesh, unsigned int triangles)
{
	unsigned int rows = 1;

	if (triangles == 1) {
		mesh->corners[mesh->nr_corners++] = (struct corner){ -1, -1 };
		mesh->corners[mesh->nr_corners++] = (struct corner){ 3, -1 };
		mesh->corners[mesh->nr_corners++] = (struct corner){ -1, 3 };
		mesh__add_triangle(mesh);
		return;
	}

	while (2 * (rows + 1) * (rows + 1) <= triangles)
		rows++;
	for (unsigned int row = 0; row < rows; row++)
		mesh__add_row(mesh, (triangles + row) / rows, between_edges(row, rows),
			      between_edges(row + 1, rows));
}

/* In place, from the end: no index is greater than its position. */
static void mesh__unshare_corners(struct mesh *mesh)
{
	for (unsigned int i = mesh->nr_indices; i--;)
		mesh->corners[i] = mesh->corners[mesh->indices[i]];
	mesh->nr_corners = mesh->nr_indices;
}

static void mesh__copy_to(const struct mesh *mesh, struct mesh_buffers *buffers)
{
	if (!buffers->corners) {
		glGenBuffers(1, &buffers->corners);
		glGenBuffers(1, &buffers->indices);
	}
	mesh__bind(buffers);
	glBufferData(GL_ARRAY_BUFFER, mesh->nr_corners * sizeof(*mesh->corners), mesh->corners,
		     GL_STATIC_DRAW);
	glBufferData(GL_ELEMENT_ARRAY_BUFFER, mesh->nr_indices * sizeof(*mesh->indices),
		     mesh->indices, GL_STATIC_DRAW);
}

void mesh__bind(const struct mesh_buffers *buffers)
{
	glBindBuffer(GL_ARRAY_BUFFER, buffers->corners);
	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
	glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
	glEnableVertexAttribArray(0);
}

int mesh__upload(struct mesh_buffers *buffers, unsigned int vertices, bool indexed)
{
	struct mesh mesh = {
		.corners = calloc(vertices, sizeof(*mesh.corners)),
		.indices = calloc(vertices, sizeof(*mesh.indices)),
	};
	int err = mesh.corners && mesh.indices ? 0 : draw_error("out of memory");

	if (!err) {
		mesh__fill(&mesh, vertices / 3);
		if (!indexed)
			mesh__unshare_corners(&mesh);
		mesh__copy_to(&mesh, buffers);
	}
	free(mesh.corners);
	free(mesh.indices);
	return err;
}
