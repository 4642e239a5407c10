// SPDX-License-Identifier: GPL-2.0
/* The scenes. They differ in GL state and fragment shader; each draw fills the surface. */
#include <stdlib.h>

#include "draw.h"

#define TEXTURE_SIZE 512
#define FRAGMENT_SHADER(body) "precision highp float; varying vec2 at;\n" body

static const char vertex_shader[] = "attribute vec2 corner; uniform float depth; varying vec2 at;\n"
				    "void main() {\n"
				    "  at = corner * 0.5 + 0.5;\n"
				    "  gl_Position = vec4(corner, depth, 1.0);\n"
				    "}";

static const char gradient[] = FRAGMENT_SHADER("void main() {\n"
					       "  gl_FragColor = vec4(at, gl_FragCoord.z, 1.0);\n"
					       "}");

static const char one_step[] = FRAGMENT_SHADER("void main() {\n"
					       "  gl_FragColor = vec4(1.0 / 255.0);\n"
					       "}");

static const char four_samples[] = FRAGMENT_SHADER("uniform sampler2D noise;\n"
						   "void main() {\n"
						   "  vec4 sum = texture2D(noise, at);\n"
						   "  sum += texture2D(noise, at * 3.0);\n"
						   "  sum += texture2D(noise, at.yx * 5.0);\n"
						   "  sum += texture2D(noise, at.yx * 7.0);\n"
						   "  gl_FragColor = sum / 4.0;\n"
						   "}");

/* Each step needs the one before, so the compiler can drop none. */
static const char arithmetic[] = FRAGMENT_SHADER("void main() {\n"
						 "  vec4 v = vec4(at, 1.0 - at);\n"
						 "  for (int i = 0; i < 32; i++) {\n"
						 "    v = fract(v * v.yzwx + 0.37);\n"
						 "  }\n"
						 "  gl_FragColor = v;\n"
						 "}");

static const struct scene scenes[] = {
	{ "triangles", "plain triangles", gradient },
	{ "indexed", "the same through an index buffer", gradient, .indexed = true },
	{ "overdraw", "depth-tested, back to front: every draw passes", gradient, BACK_TO_FRONT },
	{ "occluded", "depth-tested, front to back: only the first passes", gradient,
	  FRONT_TO_BACK },
	{ "textured", "four bilinear samples for each fragment", four_samples, .textured = true },
	{ "alu", "a long chain of arithmetic for each fragment", arithmetic },
	{ "blended", "each draw adds 1 to every colour channel", one_step, .blended = true },
};

#define NR_SCENES (sizeof(scenes) / sizeof(*scenes))

static GLuint programs[NR_SCENES];
static GLint depth_uniform;

const struct scene *scene__at(size_t index)
{
	return index < NR_SCENES ? &scenes[index] : NULL;
}

static int attach_shader(GLuint program, GLenum type, const char *source)
{
	GLuint shader = glCreateShader(type);
	char log[512] = "";
	GLint compiled;

	glShaderSource(shader, 1, &source, NULL);
	glCompileShader(shader);
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	glGetShaderInfoLog(shader, sizeof(log), NULL, log);
	glAttachShader(program, shader);
	glDeleteShader(shader);
	return compiled ? 0 : draw_error("a shader does not compile: %s", log);
}

static GLuint link_program(const struct scene *scene)
{
	GLuint program = glCreateProgram();
	char log[512] = "";
	GLint linked;

	if (attach_shader(program, GL_VERTEX_SHADER, vertex_shader) ||
	    attach_shader(program, GL_FRAGMENT_SHADER, scene->fragment_shader))
		return 0;

	glBindAttribLocation(program, 0, "corner");
	glLinkProgram(program);
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	if (linked)
		return program;

	glGetProgramInfoLog(program, sizeof(log), NULL, log);
	(void)draw_error("the shaders do not link: %s", log);
	return 0;
}

static void bind_noise(void)
{
	static GLuint texels[TEXTURE_SIZE * TEXTURE_SIZE];
	static GLuint texture;

	if (texture)
		return;
	for (size_t i = 0; i < sizeof(texels) / sizeof(*texels); i++)
		texels[i] = i * 2654435761U;

	glGenTextures(1, &texture);
	glBindTexture(GL_TEXTURE_2D, texture);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, TEXTURE_SIZE, TEXTURE_SIZE, 0, GL_RGBA,
		     GL_UNSIGNED_BYTE, texels);
}

static void switch_to(GLenum capability, bool on)
{
	if (on)
		glEnable(capability);
	else
		glDisable(capability);
}

static int check_gl(void)
{
	GLenum error = glGetError();

	return error ? draw_error("GL error 0x%x", error) : 0;
}

int scene__prepare(const struct work *work)
{
	const struct scene *scene = work->scene;
	GLuint *program = &programs[scene - scenes];

	if (!*program)
		*program = link_program(scene);
	if (!*program || mesh__bind(work->vertices, scene->indexed))
		return -1;

	glUseProgram(*program);
	depth_uniform = glGetUniformLocation(*program, "depth");
	if (scene->textured)
		bind_noise();
	switch_to(GL_DEPTH_TEST, scene->depth != DEPTH_OFF);
	switch_to(GL_BLEND, scene->blended);
	glBlendFunc(GL_ONE, GL_ONE);
	glDisable(GL_DITHER);
	return check_gl();
}

int scene__draw_frame(const struct work *work)
{
	const struct scene *scene = work->scene;

	/* Starting with a clear spares a tiler from loading the frame before. */
	glClear(GL_COLOR_BUFFER_BIT | (scene->depth == DEPTH_OFF ? 0 : GL_DEPTH_BUFFER_BIT));

	for (unsigned int i = 0; i < work->draws; i++) {
		GLfloat depth = 2.0F * (i + 1) / (work->draws + 1) - 1;

		if (scene->depth != DEPTH_OFF)
			glUniform1f(depth_uniform, scene->depth == BACK_TO_FRONT ? -depth : depth);
		if (scene->indexed)
			glDrawElements(GL_TRIANGLES, work->vertices, GL_UNSIGNED_SHORT, NULL);
		else
			glDrawArrays(GL_TRIANGLES, 0, work->vertices);
	}
	glFinish();
	return check_gl();
}
