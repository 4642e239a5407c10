// SPDX-License-Identifier: GPL-2.0
/* The shader programs. They share one vertex shader. */
#include "draw.h"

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

static struct {
	const char *name;
	const char *source;
	GLuint program;
} shaders[] = {
	[SHADER_GRADIENT] = { "gradient", gradient },
	[SHADER_ONE_STEP] = { "one_step", one_step },
	[SHADER_FOUR_SAMPLES] = { "four_samples", four_samples },
	[SHADER_ARITHMETIC] = { "arithmetic", arithmetic },
};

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

static GLuint link_program(const char *fragment_shader)
{
	GLuint program = glCreateProgram();
	char log[512] = "";
	GLint linked;

	if (attach_shader(program, GL_VERTEX_SHADER, vertex_shader) ||
	    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader))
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

GLuint shader__use(enum shader shader)
{
	GLuint *program = &shaders[shader].program;

	if (!*program) {
		*program = link_program(shaders[shader].source);
		if (*program)
			debug__label_program(*program, shaders[shader].name);
	}
	glUseProgram(*program);
	return *program;
}
