// SPDX-License-Identifier: GPL-2.0
/*
 * Stands in front of EGL and GL functions, whether the program links to them or
 * looks them up. Each wrapper makes the program's own call first, unchanged.
 */
#include <dlfcn.h>
#include <string.h>

#include "preload/channel.h"
#include "preload/context.h"
#include "preload/symbols.h"

/* Every ABI passes an integer or a pointer as one of these, so their number is all that differs. */
typedef uintptr_t word;

#define PARAMETERS_0 void
#define PARAMETERS_1 word a
#define PARAMETERS_2 PARAMETERS_1, word b
#define PARAMETERS_3 PARAMETERS_2, word c
#define PARAMETERS_4 PARAMETERS_3, word d
#define PARAMETERS_5 PARAMETERS_4, word e
#define PARAMETERS_6 PARAMETERS_5, word f
#define PARAMETERS_7 PARAMETERS_6, word g
#define PARAMETERS_10 PARAMETERS_7, word h, word i, word j
#define PARAMETERS_FI PARAMETERS_2, float c, word d

#define ARGUMENTS_0
#define ARGUMENTS_1 a
#define ARGUMENTS_2 ARGUMENTS_1, b
#define ARGUMENTS_3 ARGUMENTS_2, c
#define ARGUMENTS_4 ARGUMENTS_3, d
#define ARGUMENTS_5 ARGUMENTS_4, e
#define ARGUMENTS_6 ARGUMENTS_5, f
#define ARGUMENTS_7 ARGUMENTS_6, g
#define ARGUMENTS_10 ARGUMENTS_7, h, i, j
#define ARGUMENTS_FI ARGUMENTS_4

#define DRAW context__drew(CALL_DRAW)
#define CLEAR context__drew(CALL_CLEAR)
#define IF_TRUE(action) ((u32)result ? (action) : (void)0)

/* The name, the parameters, and what follows the call. */
#define HOOKS(X)                                                                              \
	X(eglGetProcAddress, 1, result = (word)wrap((const char *)a, (void *)result))         \
	X(eglMakeCurrent, 4, IF_TRUE(context__make_current((void *)a, (void *)b, (void *)d))) \
	X(eglReleaseThread, 0, IF_TRUE(context__make_current(NULL, NULL, NULL)))              \
	X(eglDestroyContext, 2, IF_TRUE(context__destroy((void *)a, (void *)b)))              \
	X(eglTerminate, 1, IF_TRUE(context__destroy((void *)a, NULL)))                        \
	X(eglSwapBuffers, 2, IF_TRUE(context__swapped()))                                     \
	X(eglSwapBuffersWithDamage, 4, IF_TRUE(context__swapped()))                           \
	X(glFinish, 0, context__finished())                                                   \
	X(glEnable, 1, context__enabled(a))                                                   \
	X(glPushDebugGroup, 4, context__push_group(a, c, (const char *)d))                    \
	X(glPopDebugGroup, 0, context__pop_group())                                           \
	X(glBegin, 1, context__set_mode(MODE_BEGIN_END, true))                                \
	X(glEnd, 0, (context__set_mode(MODE_BEGIN_END, false), DRAW))                         \
	X(glNewList, 2, context__set_mode(MODE_LIST, true))                                   \
	X(glEndList, 0, context__set_mode(MODE_LIST, false))                                  \
	X(glCallList, 1, DRAW)                                                                \
	X(glCallLists, 3, DRAW)                                                               \
	X(glClear, 1, CLEAR)                                                                  \
	X(glClearBufferfi, FI, CLEAR)                                                         \
	X(glClearBufferfv, 3, CLEAR)                                                          \
	X(glClearBufferiv, 3, CLEAR)                                                          \
	X(glClearBufferuiv, 3, CLEAR)                                                         \
	X(glBlitFramebuffer, 10, context__drew(CALL_OTHER))                                   \
	X(glDispatchCompute, 3, DRAW)                                                         \
	X(glDispatchComputeIndirect, 1, DRAW)                                                 \
	X(glDrawArrays, 3, DRAW)                                                              \
	X(glDrawArraysIndirect, 2, DRAW)                                                      \
	X(glDrawArraysInstanced, 4, DRAW)                                                     \
	X(glDrawArraysInstancedBaseInstance, 5, DRAW)                                         \
	X(glDrawElements, 4, DRAW)                                                            \
	X(glDrawElementsBaseVertex, 5, DRAW)                                                  \
	X(glDrawElementsIndirect, 3, DRAW)                                                    \
	X(glDrawElementsInstanced, 5, DRAW)                                                   \
	X(glDrawElementsInstancedBaseInstance, 6, DRAW)                                       \
	X(glDrawElementsInstancedBaseVertex, 6, DRAW)                                         \
	X(glDrawElementsInstancedBaseVertexBaseInstance, 7, DRAW)                             \
	X(glDrawRangeElements, 6, DRAW)                                                       \
	X(glDrawRangeElementsBaseVertex, 7, DRAW)                                             \
	X(glDrawTransformFeedback, 2, DRAW)                                                   \
	X(glMultiDrawArrays, 4, DRAW)                                                         \
	X(glMultiDrawArraysIndirect, 4, DRAW)                                                 \
	X(glMultiDrawElements, 5, DRAW)                                                       \
	X(glMultiDrawElementsBaseVertex, 6, DRAW)                                             \
	X(glMultiDrawElementsIndirect, 5, DRAW)

/*
 * One name can stand for several functions: an extension's alias, another library's,
 * another tracer's. Each gets a slot, whose wrapper calls just that function.
 * Slot 0 is for programs that link to the name.
 */
#define NR_SLOTS 7

struct hook {
	const char *name;
	void *wrappers[NR_SLOTS];
	void *functions[NR_SLOTS];
};

#define HOOK_ID(name, parameters, action) HOOK_##name,
enum {
	HOOKS(HOOK_ID) NR_HOOKS
};

static struct hook hooks[NR_HOOKS];
/* A call that GL or another tracer makes on behalf of the program's is not a second one. */
static __thread unsigned int nesting;

static void *wrap(const char *name, void *function);

static void *function_in(struct hook *hook, int slot)
{
	void *function = __atomic_load_n(&hook->functions[slot], __ATOMIC_ACQUIRE);

	if (function)
		return function;
	function = symbols__linked(hook->name) ?: symbols__from_egl(hook->name);
	if (function == hook->wrappers[0])
		return NULL;
	__atomic_store_n(&hook->functions[slot], function, __ATOMIC_RELEASE);
	return function;
}

/* clang-format off */
#define WRAPPER(name, parameters, action, slot) \
	word name##_##slot(PARAMETERS_##parameters) \
	{ \
		typeof(name##_##slot) *function; \
		word result; \
\
		nesting++; \
		function = function_in(&hooks[HOOK_##name], slot); \
		result = function ? function(ARGUMENTS_##parameters) : 0; \
		if (nesting == 1 && channel) \
			(action); \
		nesting--; \
		return result; \
	}

#define WRAPPERS(name, parameters, action) \
	word name##_0(PARAMETERS_##parameters) EXPORT_AS(#name); \
	WRAPPER(name, parameters, action, 0) \
	static WRAPPER(name, parameters, action, 1) \
	static WRAPPER(name, parameters, action, 2) \
	static WRAPPER(name, parameters, action, 3) \
	static WRAPPER(name, parameters, action, 4) \
	static WRAPPER(name, parameters, action, 5) \
	static WRAPPER(name, parameters, action, 6)
/* clang-format on */

HOOKS(WRAPPERS)

#define HOOK(name, parameters, action) \
	{ #name, { name##_0, name##_1, name##_2, name##_3, name##_4, name##_5, name##_6 } },

static struct hook hooks[NR_HOOKS] = { HOOKS(HOOK) };

static struct hook *find_hook(const char *name)
{
	static const char *const suffixes[] = { "", "ARB", "EXT", "KHR", "OES", "NV", "ANGLE" };

	if (!name || (strncmp(name, "gl", 2) && strncmp(name, "egl", 3)))
		return NULL;

	for (struct hook *hook = hooks; hook < hooks + NR_HOOKS; hook++) {
		size_t len = strlen(hook->name);

		if (strncmp(name, hook->name, len))
			continue;
		for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++)
			if (!strcmp(name + len, suffixes[i]))
				return hook;
	}
	return NULL;
}

static void *wrap(const char *name, void *function)
{
	struct hook *hook = function ? find_hook(name) : NULL;

	for (int slot = 0; hook && slot < NR_SLOTS; slot++) {
		void *taken = NULL;

		if (function == hook->wrappers[slot])
			break;
		if (slot &&
		    (__atomic_compare_exchange_n(&hook->functions[slot], &taken, function, false,
						 __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE) ||
		     taken == function))
			return hook->wrappers[slot];
	}
	return function;
}

typedef void *(*dlsym_t)(void *handle, const char *name);

static __attribute__((noinline)) void *look_up_hooked(dlsym_t next, void *handle, const char *name)
{
	const struct hook *hook = find_hook(name);
	void *function = next(handle, name);

	/* A program that asks whether it has GL must not find ours. */
	if (function == hook->wrappers[0] && !symbols__linked(name))
		function = next(RTLD_NEXT, name);
	return channel && !nesting ? wrap(name, function) : function;
}

/*
 * dlsym() searches from the library that called it, which it knows by the return
 * address. So the last call must be a jump, and this file is always optimised.
 */
static void *look_up(dlsym_t next, void *handle, const char *name)
{
	if (handle != RTLD_NEXT && find_hook(name))
		return look_up_hooked(next, handle, name);
	return next(handle, name);
}

void *wrap_dlsym(void *handle, const char *name) EXPORT_AS("dlsym");
void *wrap_dlsym(void *handle, const char *name)
{
	static void *next;

	return look_up(symbols__next(&next, "dlsym"), handle, name);
}

#if UINTPTR_MAX == UINT32_MAX
/* musl's name for it, where time_t has grown. */
void *wrap_dlsym_time64(void *handle, const char *name) EXPORT_AS("__dlsym_time64");
void *wrap_dlsym_time64(void *handle, const char *name)
{
	static void *next;

	return look_up(symbols__next(&next, "__dlsym_time64"), handle, name);
}
#endif
